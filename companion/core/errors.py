"""The errors that users see."""

import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches


class CompanionError(Exception):
    """Something the user can put right. The message names the cause and needs no traceback."""


class IllegalAction(CompanionError):
    """The rules forbid this now. The message says why, and gives no secret away."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or a short list of them all."""
    choices = list(known)
    word = word.casefold()[:80]
    # A card's name with its halves the wrong way round looks more like some other card's.
    reordered = [each for each in choices if sorted(each.split("-")) == sorted(word.split("-"))]
    if nearest := reordered or get_close_matches(word, choices, n=1):
        return f"Did you mean '{nearest[0]}'?"
    more = ", …" if len(choices) > 12 else "."
    return f"Choose from: {', '.join(choices[:12])}{more}"


def one_of(word: str, known: Collection[str], kind: str) -> str:
    """The known spelling of a word typed in any case."""
    spelling = unicodedata.normalize("NFC", word.casefold())
    if spelling not in known:
        raise CompanionError(f"There is no {kind} '{word[:40]}'. {suggest(word, known)}")
    return spelling
