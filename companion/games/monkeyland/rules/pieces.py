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


def liking(monkey: str) -> str:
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


def treat_question(fruit: str) -> str:
    """With a blank for the player's name. Each fruit has its own article and case."""
    return {
        "banana": _("{name}, which monkey likes the banana?"),
        "coconut": _("{name}, which monkey likes the coconut?"),
        "grape": _("{name}, which monkey likes the grape?"),
        "mango": _("{name}, which monkey likes the mango?"),
        "orange": _("{name}, which monkey likes the orange?"),
        "pineapple": _("{name}, which monkey likes the pineapple?"),
        "strawberry": _("{name}, which monkey likes the strawberry?"),
        "watermelon": _("{name}, which monkey likes the watermelon?"),
    }.get(fruit, _("{name}, which monkey likes the {treat}?"))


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
