"""The exact chance, as one seat sees it, that the orders exceed the stock."""

from collections import Counter
from collections.abc import Iterable, Sequence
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
from companion.games.durian.rules.check import Check, Order, canceller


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
    ) -> None:
        """Any gorilla among `played` has its effect."""
        # From face to copies.
        self.unseen = _faces(deck).copy()
        for card in (*others, *drawn):
            if self.unseen[card.face]:  # A correction may have named the wrong face.
                self.unseen[card.face] -= 1
        self._gorillas = {card.face for card in (*others, *played) if not card.halves}
        self._stock = dict.fromkeys(FRUITS, 0)
        for card in others:
            for fruit, amount in card.halves:
                self._stock[fruit] += amount
        self._deck = deck

    def unsafe(self, orders: Iterable[Order]) -> frozenset[str]:
        """The faces with which the orders would exceed the stock."""
        halves = [card.halves[side] for card, side, _seat, _flipper in orders]
        if not (shortfall := self._shortfall(halves, self._gorillas)):
            return frozenset()
        unsafe, fruit = _faces_short_of(shortfall, self._deck), shortfall[0][0]
        for gorilla in (NO_BANANAS, NO_TRIPLES):
            may_help = self.unseen.get(gorilla) and _cancels(gorilla, fruit).intersection(halves)
            if may_help and not self._shortfall(halves, {*self._gorillas, gorilla}):
                unsafe -= {gorilla}
        return unsafe

    def odds(self, orders: Iterable[Order]) -> Odds:
        unsafe = sum(map(self.unseen.__getitem__, self.unsafe(orders)))
        return Odds(unsafe, sum(self.unseen.values()))

    def _shortfall(self, orders: Iterable[Half], gorillas: set[str]) -> tuple[tuple[str, int], ...]:
        left = self._stock.copy()
        for order in orders:
            if not (gorillas and canceller(order, gorillas)):
                left[order.fruit] -= order.amount
        return tuple([(fruit, -count) for fruit, count in left.items() if count < 0])


@cache
def _cancels(gorilla: str, fruit: str) -> frozenset[Half]:
    halves = (Half(fruit, amount) for amount in (1, 2, 3))
    return frozenset(half for half in halves if canceller(half, (gorilla,)))


@lru_cache(maxsize=8)
def _faces(deck: tuple[str, ...]) -> dict[str, int]:
    return dict(Counter(card_named(name).face for name in deck))


@lru_cache(maxsize=1024)
def _faces_short_of(
    shortfall: tuple[tuple[str, int], ...], deck: tuple[str, ...]
) -> frozenset[str]:
    stocks = {face: dict(card_named(face).halves) for face in _faces(deck)}
    return frozenset(
        face
        for face, stock in stocks.items()
        if any(stock.get(fruit, 0) < needed for fruit, needed in shortfall)
    )


def others_than(seat: int, holders: Sequence[int], inventory: Iterable[Card | None]) -> list[Card]:
    own = holders.index(seat) if seat in holders else None
    return [card for place, card in enumerate(inventory) if card and place != own]


def odds_at_check(deck: tuple[str, ...], check: Check, seat: int) -> Odds:
    others = others_than(seat, check.holders, check.inventory)
    return Outlook(deck, others, check.drawn + check.aside, check.gorillas).odds(check.orders)
