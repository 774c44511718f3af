"""Confirmed changes on the table."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Arrived:
    reader: str
    uid: str
    # None for a tag that has not been enrolled.
    piece: str | None


@dataclass(frozen=True, slots=True)
class Left:
    reader: str


@dataclass(frozen=True, slots=True)
class Crowded:
    """Two or more tags lie on one reader."""

    reader: str


@dataclass(frozen=True, slots=True)
class HealthChanged:
    """A reader has gone down, come back, or begun or ceased to misbehave."""

    reader: str


Event = Arrived | Left | Crowded | HealthChanged
