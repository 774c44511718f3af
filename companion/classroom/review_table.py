"""A review, as the screen and the printed page both show it: a table and a few remarks a game."""

from typing import NamedTuple

from companion.games.durian.cards import Half


class Cell(NamedTuple):
    part: int
    whole: int
    label: str


class Column(NamedTuple):
    title: str
    # In Durian: the seat that played this turn, and the order that it made.
    seat: int | None = None
    order: Half | None = None
    # The turn that first broke the stock.
    marked: bool = False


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
    title: str
    names: tuple[str, ...]
    chapters: tuple[Chapter, ...]
