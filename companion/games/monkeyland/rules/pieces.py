"""Monkeys and tokens, and their names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from companion.core.game import ANY_COPY, copies
from companion.core.words import _

FRUITS = ("banana", "coconut", "grape", "mango", "orange", "pineapple", "strawberry", "watermelon")
TOKENS_PER_FRUIT = 3
MONKEY = "monkey-"
TOKEN = "token-"
# With dealt tastes, a monkey is any thing with a tag, and goes by that tag's number.
THING = "uid:"
# For the simulated table, and for a thing that is seated by hand.
THINGS = tuple(f"{THING}7416000{n}" for n in range(len(FRUITS)))


def is_monkey(piece: str) -> bool:
    return piece.startswith((MONKEY, THING))


def liking(monkey: str) -> str:
    """The fruit that is printed under it."""
    return monkey.removeprefix(MONKEY)


def fruit_word(fruit: str) -> str:
    """An owner's own fruit goes by the name that it was given."""
    return {
        "banana": _("banana"),
        "coconut": _("coconut"),
        "grape": _("grape"),
        "mango": _("mango"),
        "orange": _("orange"),
        "pineapple": _("pineapple"),
        "strawberry": _("strawberry"),
        "watermelon": _("watermelon"),
    }.get(fruit, fruit.replace("-", " "))


def monogram(fruit: str, fruits: Sequence[str]) -> str:
    """For a fruit with no picture: its first letters, or its number if another begins alike."""
    letters = {name: normalize("NFC", name.capitalize())[:2] for name in (fruit, *fruits)}
    shared = fruit in fruits and list(letters.values()).count(letters[fruit]) > 1
    return str(fruits.index(fruit) + 1) if shared else letters[fruit]


def all_monkeys(fruits: Iterable[str]) -> tuple[str, ...]:
    return tuple(MONKEY + fruit for fruit in fruits)


def all_tokens(fruits: Iterable[str]) -> tuple[str, ...]:
    return tuple(token for fruit in fruits for token in copies(TOKEN + fruit, TOKENS_PER_FRUIT))


def all_pieces(fruits: tuple[str, ...]) -> tuple[str, ...]:
    return all_monkeys(fruits) + all_tokens(fruits)


def any_token(fruit: str) -> str:
    return TOKEN + fruit + ANY_COPY


@lru_cache(maxsize=8)
def token_fruits(fruits: tuple[str, ...]) -> dict[str, str]:
    """The fruit on each token."""
    return {token: fruit for fruit in fruits for token in (*all_tokens([fruit]), any_token(fruit))}
