"""What everybody has been shown in Monkeyland, and a robot that remembers some of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.core.game import Action
from companion.games.monkeyland.actions import Jump
from companion.games.monkeyland.pieces import liking
from companion.games.monkeyland.rules import Monkeyland
from companion.games.monkeyland.view import MonkeylandView


class Sighting(NamedTuple):
    """One jump, at which the monkey's base was shown to all."""

    seat: int
    source: int
    target: int
    fruit: str
    treat: str | None


def sighting(before: Monkeyland, jump: Jump) -> Sighting:
    source = before.liana_of(jump.monkey)
    return Sighting(before.turn, source, before.free_liana, liking(jump.monkey), before.treat)


def sightings(steps: Iterable[tuple[Monkeyland, Action]]) -> list[Sighting]:
    return [sighting(before, action) for before, action in steps if isinstance(action, Jump)]


class Recall(NamedTuple):
    """A try at a treat whose monkey had last been seen so many moves ago."""

    seat: int
    moves_ago: int
    hit: bool


def recalls(seen: Iterable[Sighting]) -> Iterator[Recall]:
    last_shown: dict[str | None, int] = {}
    for move, (seat, _, _, fruit, treat) in enumerate(seen):
        if treat in last_shown:
            yield Recall(seat, move - last_shown[treat], fruit == treat)
        last_shown[fruit] = move


@dataclass(frozen=True)
class Rememberer:
    # The chance that a memory outlasts each move.
    retention: float

    def choose(self, view: MonkeylandView, seen: Sequence[Sighting], random: Random) -> int:
        """The liana to jump from."""
        shown: dict[int, tuple[str, int]] = {}
        for move, jump in enumerate(seen):
            shown.pop(jump.source, None)
            shown[jump.target] = jump.fruit, len(seen) - move
        known = {n: f for n, (f, ago) in shown.items() if random.random() < self.retention**ago}
        barred = (view.free_liana, view.barred_liana)
        lianas = [liana for liana in range(1, view.lianas + 1) if liana not in barred]
        right = [liana for liana in lianas if known.get(liana) == view.treat]
        return random.choice(right or [liana for liana in lianas if liana not in known] or lianas)
