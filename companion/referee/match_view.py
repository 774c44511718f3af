"""What a referee publishes. Nothing here is a secret, so anything may be drawn or sent."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

from companion.core.clock import SECOND
from companion.core.game import Game
from companion.core.offers import Action, Gesture, Offer
from companion.core.options import Options
from companion.core.roster import Player, Roster
from companion.referee.inputs import Input
from companion.sensing.signals import Button

B = TypeVar("B", covariant=True)


@dataclass(frozen=True, slots=True)
class Prompt:
    """What the referee wants next."""

    # As in the summary of a table script.
    waiting_for: str
    text: str
    # Where it expects a piece, so that those readers are polled more often.
    readers: frozenset[str] = frozenset()
    # The wired buttons that make a move. They skip the screen, to keep their order with the bell.
    buttons: frozenset[Button] = frozenset()
    # Those that would take the game's cursor round from one end of its choices to the other.
    wrapping: frozenset[Button] = frozenset()
    # A scan has been heard, and waits for the answer. The text is then the notice too.
    is_question: bool = False


class UnknownTag(NamedTuple):
    """The table would like to be told which piece this tag is on."""

    reader: str
    uid: str
    # Every piece that it may be, whatever has been dealt or played.
    pieces: tuple[str, ...]
    # Some of them have no tag yet, so play waits for the answer. If not, it is only an offer.
    expected: bool
    # For a piece that nobody may look at yet: how it is played with no name.
    face_down: Action | None = None


class Decision(Enum):
    ACCEPTED = auto()
    REFUSED = auto()
    NOTED = auto()


class Ruling(NamedTuple):
    """What the referee made of one input, and why."""

    decision: Decision
    rule: str


class Stopwatch(NamedTuple):
    """Microseconds counted. A view holds one of these so that it need not change every second."""

    counted: int = 0
    running_since: int | None = None

    def read(self, now: int) -> int:
        since = self.running_since
        return self.counted + (0 if since is None else max(0, now - since))

    def run(self, running: bool, now: int) -> "Stopwatch":
        if running == (self.running_since is not None):
            return self
        return Stopwatch(self.read(now), now if running else None)


@dataclass(frozen=True, slots=True)
class MatchView(Generic[B]):
    game: Game
    roster: Roster
    options: Options
    lesson: bool
    # How many records the match has, besides ballots. It grows with every action and every undo.
    records: int
    # Whether the latest change was an undo or a reopening, and so is nothing to celebrate.
    rewound: bool
    prompt: Prompt
    phase: StrEnum
    # What may be done now, or once a pause is over, and what to send to do it.
    offers: Mapping[Offer, Input | Gesture]
    paused: bool
    turn: int | None
    scores: tuple[int, ...]
    over: bool
    winners: tuple[int, ...]
    notice: str | None
    # Why the table has just done something that nobody asked for.
    remark: str | None
    turn_limit: int | None
    turn_time: Stopwatch
    played: Stopwatch
    board: B
    # Until then, left, right and OK do nothing.
    deaf_until: int = 0
    # Until then a show is on. Ask `View.until_reveal`, which knows if shows are wanted.
    reveal_at: int = 0
    # In a pause: whether the turn could be passed.
    may_pass: bool = False
    # The latest thing that happened, if it was an undo or a correction.
    change: Action | None = None
    # The turn's clock waits for an answer at the big screen.
    clock_held: bool = False
    unknown_tag: UnknownTag | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return self.roster.players

    def seconds_left(self, now: int) -> int | None:
        """Of this turn, rounded up. None with no clock running."""
        if self.turn_limit is None or self.turn_time.running_since is None:
            return None
        return max(0, -((self.turn_time.read(now) - self.turn_limit) // SECOND))
