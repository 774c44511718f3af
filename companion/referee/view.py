"""What a referee publishes. Nothing here is a secret, so anything may be drawn or sent."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from companion.core.clock import SECOND
from companion.core.game import Player
from companion.games.durian.view import DurianView
from companion.games.monkeyland.view import MonkeylandView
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
    # The wired buttons that race the bell. They skip the screen, to keep their order.
    buttons: frozenset[Button] = frozenset()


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


class RepairStep(NamedTuple):
    """Move one monkey. No source: it is out of sight. No target: it goes back in the box."""

    source: int | None
    target: int | None


@dataclass(frozen=True, slots=True)
class MonkeylandBoard:
    game: MonkeylandView
    # The lianas, 1 to 9, that have a monkey on them as far as the table can tell.
    occupied: frozenset[int]
    # The homes of monkeys that have been in the air for a while: they want to jump.
    eager: frozenset[int]
    # The fruit of the monkey that made `game.last_leap`, for a moment after it.
    shown_fruit: str | None
    # Once all are seated: the fruits whose tokens stay in the box.
    boxed_fruits: tuple[str, ...]
    # During the seating: the monkeys that could be entered by hand. All of them, to hide the rest.
    monkeys: tuple[str, ...]
    repair: RepairStep | None


@dataclass(frozen=True, slots=True)
class DurianBoard:
    game: DurianView
    # What left, right and OK point at: an order during a flip, a seat during "Who rang?".
    cursor: int | None
    # The turn ran out with no card held: the next card places itself.
    overdue: bool


@dataclass(frozen=True, slots=True)
class MatchView(Generic[B]):
    game: str
    players: tuple[Player, ...]
    options: Mapping[str, str]
    lesson: bool
    # How many records the match has. It grows with every action and every undo.
    records: int
    # Whether the latest change was an undo or a reopening, and so is nothing to celebrate.
    rewound: bool
    prompt: Prompt
    # What `prompt.waiting_for` is, or will be again after the pause.
    phase: str
    paused: bool
    turn: int | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    notice: str | None
    turn_limit: int | None
    turn_time: Stopwatch
    played: Stopwatch
    board: B

    def seconds_left(self, now: int) -> int | None:
        """Of this turn, rounded up. None with no clock running."""
        if self.turn_limit is None or self.turn_time.running_since is None:
            return None
        return max(0, -((self.turn_time.read(now) - self.turn_limit) // SECOND))
