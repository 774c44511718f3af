"""What Monkeyland's referee publishes."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.core.offers import Gesture
from companion.games.monkeyland.rules.view import MonkeylandView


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
    # During the seating: every monkey, to enter by hand. A shorter list would give some away.
    # With dealt tastes, only a stand-in for the next thing.
    monkeys: tuple[str, ...]
    repair: RepairStep | None
    # The liana on which a monkey has touched down, until it is sure to stay.
    landing: int | None = None
    # The lianas that the monkey entered by hand may be on, while the players are asked which.
    seat_choices: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Mix(Gesture):
    """On the simulated table: mix the monkeys and seat them afresh."""
