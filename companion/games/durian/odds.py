"""The exact chance, as one seat sees it, that the orders exceed the stock."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.games.durian.cards import Card, card_named
from companion.games.durian.check import Check, weigh


def unseen(deck: Iterable[str], seen: Iterable[Card]) -> Counter[str]:
    """How many cards of each face a seat has not seen. Its own is equally likely to be any."""
    return Counter(card_named(name).face for name in deck) - Counter(card.face for card in seen)


def odds_at_check(deck: Sequence[str], check: Check, seat: int) -> float:
    others = [card for owner, card in enumerate(check.inventory) if owner != seat]
    candidates = unseen(deck, [*others, *check.drawn])
    unsafe = sum(
        count
        for face, count in candidates.items()
        if weigh([*others, *check.gorillas, card_named(face)], check.orders).exceeded
    )
    return unsafe / candidates.total()
