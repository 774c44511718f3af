"""A review, as the screen and the printed page both show it: a table and a few remarks a game."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from companion.core.game import Game, Header, State, seats_with
from companion.core.registry import Part
from companion.core.words import _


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


class Highlight(NamedTuple):
    """One picture of a child's review: who did the most of something, and how much."""

    picture: str
    title: str
    seats: tuple[int, ...]
    figure: int


class Chapter(NamedTuple):
    title: str
    caption: str
    columns: tuple[Column, ...]
    # A row for each seat. None where there is nothing to show.
    rows: tuple[tuple[Cell | None, ...], ...]
    # Whether a full cell is bad news.
    risk: bool
    remarks: tuple[str, ...]
    # Of the match up to the end of this game. Three fit the screen.
    highlights: tuple[Highlight, ...] = ()
    # A picture and a title for each row, if the rows are not the seats.
    row_heads: tuple[tuple[str, str], ...] = ()


class Review(NamedTuple):
    game: Game
    names: tuple[str, ...]
    chapters: tuple[Chapter, ...]


# From a state and the names. A game that is still being played gets no chapter: it has secrets.
REVIEWS = Part[Callable[[Any, Sequence[str]], Iterable[Chapter]]]("review", lambda state, names: ())


def review_of(header: Header, state: State) -> Review:
    names = state.roster.names
    return Review(header.game, names, tuple(REVIEWS[header.game](state, names)))


def share_of(outcomes: Sequence[bool]) -> Cell | None:
    label = _("{done} of {total}").format(done=sum(outcomes), total=len(outcomes))
    return Cell(sum(outcomes), len(outcomes), label) if outcomes else None


def highlights_of(*feats: tuple[str, str, Sequence[int]]) -> tuple[Highlight, ...]:
    """From a picture, a title and each seat's figure. What nobody did is left out."""
    return tuple(
        Highlight(picture, title, seats_with(max(figures), figures), max(figures))
        for picture, title, figures in feats
        if any(figures)
    )


def longest_run(successes: Iterable[bool]) -> int:
    return max((len([*run]) for success, run in groupby(successes) if success), default=0)
