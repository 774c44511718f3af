"""The manager's check: stock against orders."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import gt
from typing import NamedTuple, Self

from companion.core.errors import IllegalAction
from companion.core.words import _
from companion.games.durian.rules.cards import FRUITS, NO_BANANAS, NO_TRIPLES, Card, Half
from companion.games.durian.rules.moods import Mood


class Order(NamedTuple):
    card: Card
    # The side that counts now.
    side: int
    seat: int
    flipped_by: int | None = None

    @classmethod
    def of(cls, card: Card, side: int, seat: int) -> Self:
        if side not in (0, 1):
            raise IllegalAction(_("A card has a left side and a right side."))
        return cls(card, side, seat)

    @property
    def other_way(self) -> Self:
        return self._replace(side=1 - self.side)

    @property
    def half(self) -> Half:
        return self.card.halves[self.side]


class Turn(NamedTuple):
    """A finished turn: who drew what, and how the orders lay after it."""

    seat: int
    card: Card
    orders: tuple[Order, ...]


class Tally(NamedTuple):
    # With what the mood adds or takes away.
    stock: dict[str, int]
    # After the gorillas' effects.
    ordered: dict[str, int]
    # For each order, the gorilla that cancels it, if any does.
    cancelled_by: tuple[str | None, ...]
    mood: Mood

    def totals(self, fruits: Sequence[str]) -> tuple[int, int]:
        """The orders and the stock of those fruits together."""
        return sum(map(self.ordered.__getitem__, fruits)), sum(map(self.stock.__getitem__, fruits))

    @property
    def exceeded(self) -> list[str]:
        short = (group for group in self.mood.groups if gt(*self.totals(group)))
        return sorted(fruit for group in short for fruit in group)


def canceller(order: Half, faces: Container[str]) -> str | None:
    if order.fruit == "banana" and NO_BANANAS in faces:
        return NO_BANANAS
    return NO_TRIPLES if order.amount == 3 and NO_TRIPLES in faces else None


def weigh(inventory: Iterable[Card], orders: Sequence[Order], mood: Mood) -> Tally:
    stock, ordered = dict.fromkeys(FRUITS, mood.extra), dict.fromkeys(FRUITS, 0)
    faces = set()
    for card in inventory:
        faces.add(card.face)
        for fruit, amount in card.halves:
            stock[fruit] += amount
    cancelled_by = tuple(canceller(order.half, faces) for order in orders)
    for order, gorilla in zip(orders, cancelled_by, strict=True):
        if gorilla is None:
            ordered[order.half.fruit] += order.half.amount
    stock = {fruit: max(0, count) for fruit, count in stock.items()}
    return Tally(stock, ordered, cancelled_by, mood)


class Reason(StrEnum):
    LAST_ORDER = "last-order"
    HOLDING = "holding"
    FALSE_ALARM = "false-alarm"
    ALL_WELL = "all-well"
    # The token would go to somebody who has left.
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class Check:
    """Everything here is public, as the inventories have been turned over."""

    # The seats that were dealt a card, and those among them that had left by the bell.
    holders: tuple[int, ...]
    gone: frozenset[int]
    # In the holders' order, the dummy's last.
    inventory: tuple[Card, ...]
    # The drawn gorillas whose effect applies.
    gorillas: tuple[Card, ...]
    orders: tuple[Order, ...]
    turns: tuple[Turn, ...]
    held: Card | None
    # Every card drawn in the game, whatever became of it.
    drawn: tuple[Card, ...]
    # Known to be out of the game: lost, or fallen over.
    aside: tuple[Card, ...]
    pile_ran_out: bool
    tally: Tally
    reason: Reason
    ringer: int | None
    # Both None where nobody takes a token, and while the ringer is not yet named.
    penalised: int | None
    token: int | None
