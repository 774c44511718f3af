"""What a game gives the print kit."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion.core.registry import Part
from companion.core.sets import Sets
from companion.kit.sheet import Sheet


class Section(NamedTuple):
    """Its words, like a `GameKit`'s, are marked with `N_`."""

    picture: str
    heading: str
    paragraphs: Sequence[str]


class GameKit(NamedTuple):
    # For the cover. `{count}` is how many stickers the printed pieces take.
    stickers: str
    # For the rules page: a line under the title, a picture on either side, and three columns.
    tagline: str
    hosts: tuple[str, str]
    rules: Sequence[Sequence[Section]]
    sheets: Callable[[Sets], Iterable[Sheet]]
    # For the pieces that a game needs only if they have tags.
    tokens: Callable[[Sets], Iterable[Sheet]] = lambda sets: ()
    # What could not be printed as it should be.
    warnings: Callable[[Sets], Iterable[str]] = lambda sets: ()


KITS = Part[GameKit]("kit")
