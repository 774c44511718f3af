"""A match is a header and a list of records. Its state is their replay."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar, cast

from companion.games import GAMES
from companion.games.base import Action, Header, IllegalAction, State
from companion.words import _

S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Undo(Action):
    """Takes back the latest action, with any minor ones that followed it."""


class Record(NamedTuple):
    action: Action
    # Microseconds of play before it, pauses aside.
    played: int = 0


class Step(NamedTuple, Generic[S]):
    before: S
    action: Action


class Match(Generic[S]):
    def __init__(self, header: Header, records: Iterable[Record] = ()) -> None:
        self.header = header
        self.state = cast(S, GAMES[header.game].start(header))
        self.records: list[Record] = []
        # The actions that still stand, oldest first.
        self.steps: list[Step[S]] = []
        for record in records:
            self.apply(*record)

    def apply(self, action: Action, played: int = 0) -> None:
        """Raises IllegalAction, and then changes nothing."""
        if isinstance(action, Undo):
            self._take_back()
        else:
            before, self.state = self.state, self.state.apply(action)
            self.steps.append(Step(before, action))
        self.records.append(Record(action, played))

    def _take_back(self) -> None:
        if not self.steps:
            raise IllegalAction(_("There is nothing to undo."))
        while self.steps[-1].action.minor:
            self.steps.pop()
        self.state = self.steps.pop().before

    def story(self) -> list[str]:
        """One line for each record, with no secrets."""
        replay: Match[S] = Match(self.header)
        return [replay._tell_and_apply(record.action) for record in self.records]

    def _tell_and_apply(self, action: Action) -> str:
        names = self.header.names
        if isinstance(action, Undo):
            taken_back = next(step for step in reversed(self.steps) if not step.action.minor)
            line = f"Taken back: {taken_back.before.tell(taken_back.action, names)}"
        else:
            line = self.state.tell(action, names)
        self.apply(action)
        return line
