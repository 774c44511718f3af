"""What a game must say about its pieces, to be played on the simulated table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple

from companion.core.clock import MILLISECOND
from companion.core.match import Match, S
from companion.core.offers import Gesture
from companion.core.registry import Part
from companion.referee.match_view import MatchView
from companion.session.commands import Command
from companion.simulator.simulation import Simulation

CHORE_DELAY = 300 * MILLISECOND


class Chore(NamedTuple):
    gesture: Gesture
    delay: int = CHORE_DELAY


class Dealer(ABC, Generic[S]):
    """One match's pieces. It only moves them: the referee hears of that from the readers."""

    # In a demo, for each phase that waits for a person: what to send, and after how long.
    hosting: ClassVar[Mapping[StrEnum, tuple[Command, int]]] = {}

    def __init__(self, simulation: Simulation, match: Match[S], tap: Callable[[str], None]) -> None:
        self.simulation, self.match, self.tap = simulation, match, tap

    @abstractmethod
    def next_piece(self) -> str | None:
        """The piece that `TurnOver` lays on the slot. None if the dealer has done otherwise."""

    def lay_out(self) -> None:
        """Set the table for this match. The lianas are empty."""

    def chore(self, view: MatchView[Any]) -> Chore | None:
        """What the hands should do now without being asked, such as dealing."""
        return None

    def perform(self, gesture: Gesture, view: MatchView[Any]) -> None:
        """Move the pieces for any gesture other than `TurnOver`."""


DEALERS = Part[type[Dealer[Any]]]("dealer")
