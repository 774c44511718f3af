"""Confirmed changes on the table."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Arrived:
    reader: str
    uid: str
    # None for a tag that has not been enrolled.
    piece: str | None
    # When the reader first heard it, which may be well before it was believed.
    since: int = field(default=0, compare=False)
    # It may have been lying there since before the latest entry by hand, or a pause.
    stale: bool = False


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
