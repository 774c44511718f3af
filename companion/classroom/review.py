"""A review, as the screen and the printed page both show it: a table and a few remarks a game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from companion.core.game import Game, Header, State
from companion.games.catalogue import Part


class Cell(NamedTuple):
    part: int
    whole: int
    label: str


class Column(NamedTuple):
    title: str
    # For a column that is one turn: who played it, and what the game's screen draws for it.
    seat: int | None = None
    figure: object = None
    # Marks a turn that mattered, and says why.
    note: str = ""


class Chapter(NamedTuple):
    title: str
    caption: str
    columns: tuple[Column, ...]
    # A row for each seat. None where there is nothing to show.
    rows: tuple[tuple[Cell | None, ...], ...]
    # Whether a full cell is bad news.
    risk: bool
    remarks: tuple[str, ...]


class Review(NamedTuple):
    game: Game
    names: tuple[str, ...]
    chapters: tuple[Chapter, ...]


# From a state and the names. A game that is still being played gets no chapter: it has secrets.
REVIEWS = Part[Callable[[Any, Sequence[str]], Iterable[Chapter]]]("review")


def review_of(header: Header, state: State) -> Review:
    names = state.company.names
    return Review(header.game, names, tuple(REVIEWS[header.game](state, names)))
