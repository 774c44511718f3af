"""The exact chance, as one seat sees it, that the orders exceed the stock."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from companion.games.durian.rules.cards import (
    FRUITS,
    NO_BANANAS,
    NO_TRIPLES,
    Card,
    Half,
    card_named,
)
from companion.games.durian.rules.check import Check, Order, Tally, canceller, weigh
from companion.games.durian.rules.moods import Mood

# Fruits that are counted together, and how many of them the seat's own card must have.
_Shortfall = tuple[tuple[tuple[str, ...], int], ...]


class Odds(NamedTuple):
    """A seat's own card is one of `unseen` cards. With `unsafe` of them, the stock runs short."""

    unsafe: int
    unseen: int

    @property
    def chance(self) -> float:
        return self.unsafe / self.unseen


class Outlook:
    """What one seat knows. Its own card is equally likely to be any that it has not seen."""

    def __init__(
        self,
        deck: tuple[str, ...],
        others: Sequence[Card],
        drawn: Iterable[Card],
        played: Iterable[Card],
        mood: Mood,
    ) -> None:
        """Any gorilla among `played` has its effect."""
        # From face to copies.
        self.unseen = unseen = _faces(deck).copy()
        for card in (*others, *drawn):
            if unseen[card.face]:  # A correction may have named the wrong face.
                unseen[card.face] -= 1
        # Those in the stock that this seat can see.
        self.cards = [*others] + [card for card in played if not card.halves]
        self._gorillas = frozenset([card.face for card in self.cards if not card.halves])
        self._stock, group_of = _empty_stock(mood).copy(), _groups(mood)
        for card in others:
            for fruit, amount in card.halves:
                self._stock[group_of[fruit]] += amount
        self._deck, self._mood = deck, mood

    def unsafe(self, orders: Iterable[Order]) -> frozenset[str]:
        """The faces with which the orders would exceed the stock."""
        halves = [card.halves[side] for card, side, _seat, _flipper in orders]
        if not (shortfall := self._shortfall(halves, self._gorillas)):
            return frozenset()
        unsafe, fruits = _faces_short_of(shortfall, self._deck), shortfall[0][0]
        for gorilla in (NO_BANANAS, NO_TRIPLES):
            may_help = self.unseen.get(gorilla) and not _cancels((gorilla,), fruits).isdisjoint(
                halves
            )
            if may_help and not self._shortfall(halves, self._gorillas | {gorilla}):
                unsafe -= {gorilla}
        return unsafe

    def odds(self, orders: Iterable[Order]) -> Odds:
        unsafe = sum(map(self.unseen.__getitem__, self.unsafe(orders)))
        return Odds(unsafe, sum(self.unseen.values()))

    def tally(self, orders: Sequence[Order], own: Card | None) -> Tally:
        """The check, if that were the seat's card. With None, it goes by the other cards alone."""
        return weigh(filter(None, (*self.cards, own)), orders, self._mood)

    def _shortfall(self, orders: Iterable[Half], gorillas: frozenset[str]) -> _Shortfall:
        stock, group_of = self._stock, _groups(self._mood)
        left, cancelled = stock.copy(), _cancels(gorillas, FRUITS)
        for order in orders:
            if order not in cancelled:
                left[group_of[order.fruit]] -= order.amount
        # Spoiled fruit can leave a stock under none, but that is no lack until some is ordered.
        return tuple([(group, -n) for group, n in left.items() if n < 0 and n != stock[group]])


@cache
def _empty_stock(mood: Mood) -> dict[tuple[str, ...], int]:
    return dict.fromkeys(mood.groups, mood.extra)


@cache
def _groups(mood: Mood) -> dict[str, tuple[str, ...]]:
    return {fruit: group for group in mood.groups for fruit in group}


@cache
def _cancels(gorillas: Collection[str], fruits: tuple[str, ...]) -> frozenset[Half]:
    halves = (Half(fruit, amount) for fruit in fruits for amount in (1, 2, 3))
    return frozenset(half for half in halves if canceller(half, gorillas))


@lru_cache(maxsize=8)
def _faces(deck: tuple[str, ...]) -> dict[str, int]:
    return dict(Counter(card_named(name).face for name in deck))


@lru_cache(maxsize=1024)
def _faces_short_of(shortfall: _Shortfall, deck: tuple[str, ...]) -> frozenset[str]:
    stocks = {face: dict(card_named(face).halves) for face in _faces(deck)}
    return frozenset(
        face
        for face, stock in stocks.items()
        if any(sum(stock.get(f, 0) for f in fruits) < needed for fruits, needed in shortfall)
    )


def others_than(seat: int, holders: Sequence[int], inventory: Iterable[Card | None]) -> list[Card]:
    own = holders.index(seat) if seat in holders else None
    return [card for place, card in enumerate(inventory) if card and place != own]


def odds_at_check(deck: tuple[str, ...], check: Check, seat: int) -> Odds:
    others = others_than(seat, check.holders, check.inventory)
    known = Outlook(deck, others, check.drawn + check.aside, check.gorillas, check.tally.mood)
    return known.odds(check.orders)
