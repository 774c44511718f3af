"""A match is a header and a list of records. Its state is their replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, NamedTuple, TypeVar, cast

from companion.core.ballots import Ballot
from companion.core.corrections import Retire
from companion.core.errors import IllegalAction
from companion.core.game import Header, State
from companion.core.offers import Action, Note
from companion.core.words import _

S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Undo(Action):
    """Takes back the latest action, with any minor ones that followed it."""


@dataclass(frozen=True, slots=True)
class Named(Note):
    """The players said which piece a new tag is on, and that piece has just been played."""

    told: ClassVar[str] = "The table learns a new tag."
    piece: str
    tag: str
    # The tag that the piece had until then, if any.
    earlier_tag: str | None
    # How many steps the match had before the piece was played.
    steps: int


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
        self.state = cast(S, header.game.start(header))
        # The pieces that were retired in this match.
        self.retired: tuple[str, ...] = ()
        # The namings whose move still stands, oldest first.
        self.named: tuple[Named, ...] = ()
        self.records: list[Record] = []
        # How many of them are not ballots. A class answers while the match stands still.
        self.revision = 0
        # The actions that still stand, oldest first.
        self.steps: list[Step[S]] = []
        for record in records:
            self.apply(*record)

    def apply(self, action: Action, played: int = 0) -> None:
        """Raises IllegalAction, and then changes nothing."""
        if isinstance(action, Undo):
            self._take_back()
        elif isinstance(action, Named):
            self.named += (action,)
        elif not isinstance(action, Note):
            before, self.state = self.state, self.state.apply(action)
            self.steps.append(Step(before, action))
        if isinstance(action, Retire | Undo):
            standing = (step.action for step in self.steps)
            self.retired = tuple(each.piece for each in standing if isinstance(each, Retire))
        self.records.append(Record(action, played))
        self.revision += not isinstance(action, Ballot)

    def rematch(self) -> Header:
        """For those who are still here or, if they are too few, for those who began."""
        header, roster = self.header, self.state.roster.with_seats_given_back()
        enough = len(roster.present) in roster.counts
        seats = roster.present if enough else range(len(header.players))
        return replace(
            header,
            players=tuple(roster.players[seat] for seat in seats),
            first=seats.index(self.state.next_first) if enough else header.first,
            options=header.game.ladder.climb(header.options, won=bool(self.state.winners)),
            seed=header.seed + 1,
        )

    def _take_back(self) -> None:
        if not self.steps:
            raise IllegalAction(_("There is nothing to undo."))
        while self.steps[-1].action.minor:
            self.steps.pop()
        self.state = self.steps.pop().before
        self.named = tuple(each for each in self.named if each.steps < len(self.steps))


class Narrator:
    """Tells a match as it grows: one line for each record but a ballot, with no secrets."""

    def __init__(self, header: Header) -> None:
        self._replay: Match[State] = Match(header)
        self._told = 0

    def catch_up(self, records: Sequence[Record]) -> list[str]:
        news, self._told = records[self._told :], len(records)
        return [self._tell(action) for action, _played in news if not isinstance(action, Ballot)]

    def _tell(self, action: Action) -> str:
        replay, names = self._replay, self._replay.state.roster.names
        if isinstance(action, Undo):
            undone = next(step for step in reversed(replay.steps) if not step.action.minor)
            line = f"Taken back: {undone.before.tell(undone.action, names)}"
        elif isinstance(action, Note):
            line = action.told
        else:
            line = replay.state.tell(action, names)
        replay.apply(action)
        return line
