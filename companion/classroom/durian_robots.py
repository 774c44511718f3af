"""Durian's robots. Each is given one seat's view and nothing else, and rings only on its turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import fsum, prod
from operator import itemgetter
from random import Random

from companion.core.game import Action
from companion.games.durian.actions import LEFT, RIGHT, Flip, Place, Ring
from companion.games.durian.cards import Card, card_named
from companion.games.durian.check import Order, Turn, weigh
from companion.games.durian.odds import Outlook, others_than
from companion.games.durian.view import DurianView

# The chance of a shortfall above which to ring. `./setup.sh bench tuning` finds these.
ODDS_THRESHOLD = 0.95
SHARP_THRESHOLD = 0.75
# How often the sharp robot thinks that others play against their own odds.
_SLIP = 0.1

_Risk = Callable[[Sequence[Order]], float]


def outlook(view: DurianView, seat: int, playing_held: bool = False) -> Outlook:
    """A held gorilla has its effect only once it has been played."""
    drawn = [turn.card for turn in view.turns]
    held = [view.held] if view.held else []
    played = drawn + held if playing_held else drawn
    return Outlook(
        view.deck, others_than(seat, view.inventory), drawn + held, () if view.boxed else played
    )


def choices(view: DurianView, seat: int) -> Iterator[tuple[Action, tuple[Order, ...]]]:
    """What can be done with the held card, and how the orders would then lie."""
    assert view.held
    orders = view.orders
    for side in (LEFT, RIGHT) if view.held.halves else ():
        yield Place(side), (*orders, Order(view.held, side, seat))
    for n in () if view.held.halves else view.flippable:
        yield Flip(n), (*orders[:n], orders[n]._replace(side=1 - orders[n].side), *orders[n + 1 :])


@dataclass(frozen=True)
class Beginner:
    """Orders at random, and gets nervous when the orders pass the stock that it can see."""

    threshold: float = 0.5

    def choose(self, view: DurianView, seat: int, random: Random) -> Action | None:
        """None is to draw."""
        if view.held:
            return random.choice([action for action, _ in choices(view, seat)])
        short = weigh(others_than(seat, view.inventory), view.orders).exceeded
        return Ring(seat) if view.may_ring and short and random.random() > self.threshold else None


@dataclass(frozen=True)
class Reckoner:
    """Works out its exact odds, and makes the safest order."""

    threshold: float = ODDS_THRESHOLD

    def choose(self, view: DurianView, seat: int, random: Random) -> Action | None:
        """None is to draw."""
        if not (view.held or (view.may_ring and view.orders)):
            return None
        risk = self._risk(view, seat)
        if view.held:
            return _safest(choices(view, seat), risk)
        return Ring(seat) if risk(view.orders) > self.threshold else None

    def _risk(self, view: DurianView, seat: int) -> _Risk:
        known = outlook(view, seat, playing_held=True)
        return lambda orders: known.odds(orders).chance


@dataclass(frozen=True)
class Sharp(Reckoner):
    """The others can see its card. So it asks which card would best explain what they did."""

    threshold: float = SHARP_THRESHOLD

    def _risk(self, view: DurianView, seat: int) -> _Risk:
        known = outlook(view, seat, playing_held=True)
        theirs = [n for n, turn in enumerate(view.turns) if turn.seat != seat]

        @cache
        def weight(face: str) -> float:
            fits = (_likelihood(view, seat, card_named(face), n) for n in theirs)
            return known.unseen[face] and known.unseen[face] * prod(fits)

        def risk(orders: Sequence[Order]) -> float:
            if not (unsafe := known.unsafe(orders)):
                return 0
            return fsum(map(weight, unsafe)) / fsum(map(weight, known.unseen))

        return risk


def _safest(options: Iterable[tuple[Action, Sequence[Order]]], risk: _Risk) -> Action:
    weighed = []
    for action, orders in options:
        if not (chance := risk(orders)):
            return action
        weighed.append((chance, action))
    return min(weighed, key=itemgetter(0))[1]


def _likelihood(view: DurianView, seat: int, own: Card, turn_number: int) -> float:
    """How well another seat's turn fits its odds, if `own` is what it could see at our seat."""
    earlier, turn = view.turns[:turn_number], view.turns[turn_number]
    drawn = [past.card for past in earlier]
    seen = [own, *others_than(turn.seat, view.inventory)]
    played = () if view.boxed else drawn
    before = earlier[-1].orders if earlier else ()
    should_have_rung = Outlook(view.deck, seen, drawn, played).odds(before).chance > ODDS_THRESHOLD
    holding = Outlook(view.deck, seen, [*drawn, turn.card], played)
    return (_SLIP if should_have_rung else 1) * (1 if _was_safest(holding, turn) else _SLIP)


def _was_safest(known: Outlook, turn: Turn) -> bool:
    if turn.card.is_gorilla:
        return True
    *before, order = turn.orders
    other_way = [*before, order._replace(side=1 - order.side)]
    return known.odds(turn.orders).unsafe <= known.odds(other_way).unsafe
