"""Durian's cards. A card's name says what is on it, so a deck is just a list of names."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.core.errors import CompanionError, IllegalAction
from companion.core.game import ANY_COPY, copies
from companion.core.words import _, ngettext

FRUITS = ("strawberry", "banana", "grape", "durian")
NO_BANANAS, NO_TRIPLES, DO_NOTHING = GORILLAS = ("no-bananas", "no-triples", "do-nothing")

# The copies of each right half, by the left half's fruit in the order of FRUITS.
_FRUIT_CARDS = {
    "strawberry2": (0, 3, 3, 1),
    "strawberry3": (0, 1, 1, 1),
    "banana2": (3, 0, 2, 1),
    "banana3": (1, 0, 0, 0),
    "grape2": (3, 2, 0, 1),
    "grape3": (1, 0, 0, 0),
    "durian2": (1, 1, 1, 0),
    "durian3": (1, 0, 0, 0),
}

_FRUIT = "|".join(FRUITS)
_NAME = re.compile(rf"(({_FRUIT})1-({_FRUIT})([23])|{'|'.join(GORILLAS)})(?:-[b-z]|{ANY_COPY})?")


class Half(NamedTuple):
    fruit: str
    amount: int


class Card(NamedTuple):
    name: str
    # The name that all its copies share.
    face: str
    # Left and right. A gorilla has none.
    halves: tuple[Half, ...]
    # False for a card that was entered by its face alone.
    known_copy: bool

    @property
    def is_gorilla(self) -> bool:
        return not self.halves

    def may_be(self, other: "Card") -> bool:
        """A card entered by its face alone may be any copy."""
        both_known = self.known_copy and other.known_copy
        return self == other if both_known else self.face == other.face


def is_card(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


@lru_cache(maxsize=1024)
def card_named(name: str) -> Card:
    if not (parts := _NAME.fullmatch(name)):
        raise IllegalAction(_("That is not a Durian card."))
    face, left, right, amount = parts.groups()
    halves = (Half(left, 1), Half(right, int(amount))) if left else ()
    return Card(name, face, halves, known_copy=not name.endswith(ANY_COPY))


def build_deck(counts: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(name for face, count in counts.items() for name in copies(face, count))


DECK = build_deck(
    {
        f"{left}1-{right}": count
        for right, counts in _FRUIT_CARDS.items()
        for left, count in zip(FRUITS, counts, strict=True)
    }
    | dict.fromkeys(GORILLAS, 1)
)


def check_deck(deck: tuple[str, ...], players: int) -> None:
    """A card to deal to everybody, and one for everybody to draw."""
    if len(deck) < (least := 2 * players):
        words = ngettext(
            "This deck is too small: so many players need at least {count} card.",
            "This deck is too small: so many players need at least {count} cards.",
            least,
        )
        raise CompanionError(words.format(count=least))
