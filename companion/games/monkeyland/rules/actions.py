"""Monkeyland's actions. Lianas count from 1; a seating has a monkey or None for each."""

from dataclasses import dataclass
from typing import ClassVar

from companion.core.corrections import SHARED_CORRECTIONS, Correction, SetHelp
from companion.core.offers import Action, Gesture

Seating = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Perch(Action):
    """Seat one monkey before the round, where no liana reader can tell."""

    monkey: str
    liana: int
    # In place of whichever monkey sat there, and from wherever this one sat.
    instead: bool = False


@dataclass(frozen=True, slots=True)
class Begin(Action):
    seating: Seating


@dataclass(frozen=True, slots=True)
class TurnToken(Action):
    token: str


@dataclass(frozen=True, slots=True)
class Jump(Action):
    monkey: str


@dataclass(frozen=True, slots=True)
class Reseat(Action):
    """The players accept the monkeys as they now sit."""

    minor: ClassVar[bool] = True
    seating: Seating


@dataclass(frozen=True, slots=True)
class AnswerCall(Action):
    """That monkey sits on the liana that is called. With None, the rest sit as they are shown."""

    minor: ClassVar[bool] = True
    monkey: str | None = None


@dataclass(frozen=True, slots=True)
class Swap(Action):
    """The storm has done its work."""

    minor: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class TimeUp(Action):
    pass


@dataclass(frozen=True, slots=True)
class FreeLiana(Correction):
    """That liana is the free one. Its monkey has jumped, and the table did not hear of it."""

    liana: int


@dataclass(frozen=True, slots=True)
class MoveToken(Correction):
    """The giver's newest."""

    giver: int
    taker: int


ACTIONS = (
    *(Perch, Begin, TurnToken, Jump, Reseat, AnswerCall, Swap, TimeUp),
    *(FreeLiana, MoveToken, SetHelp, *SHARED_CORRECTIONS),
)


@dataclass(frozen=True, slots=True)
class SeatMonkeys(Gesture):
    """Mix the monkeys, seat them and begin."""


@dataclass(frozen=True, slots=True)
class Carry(Gesture):
    """Take the monkey from one liana to another."""

    source: int
    target: int
