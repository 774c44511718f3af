"""What all pages have in common: the heading, the ruler, and grids with cut marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.art.colours import JUNGLE
from companion.core.words import _
from companion.kit.pen import REGULAR, Pen, Point

T = TypeVar("T")

# Landscape. This leaves a quarter of an inch or more on every side of both A4 and Letter.
WIDTH, HEIGHT = 260, 197
_HEADING = 11
_RULER = 100
# A cut mark stops short of its piece, so that a crooked cut leaves no telltale ink on it.
_MARK_FROM, _MARK_TO = 0.8, 3


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    hint: str
    draw: Callable[[Pen], None]

    def print(self, pen: Pen, number: int) -> None:
        left, top = -WIDTH / 2, HEIGHT / 2
        pen.text(f"{number}  ·  {self.title}", 4.6, (left, top - 2.4), colour=JUNGLE, anchor=0)
        pen.text(self.hint, 3, (left, top - 7.2), font=REGULAR, anchor=0, room=WIDTH - _RULER - 5)
        with pen.moved((WIDTH / 2 - _RULER - 0.2, top - 0.2)):
            _ruler(pen)
        with pen.moved((0, -_HEADING / 2)):
            self.draw(pen)


def _ruler(pen: Pen) -> None:
    pen.line((0, 0), (_RULER, 0))
    for mark in range(_RULER + 1):
        length = {0: 4, 5: 2.6}.get(mark % 10, 1.5)
        pen.line((mark, 0), (mark, -length))
    words = _("At true size this ruler is {length} mm (3 15/16 in) long.").format(length=_RULER)
    pen.text(words, 3, (_RULER / 2, -7), font=REGULAR)


def numbered_batches(pieces: Sequence[T], size: int) -> Iterator[list[tuple[int, T]]]:
    numbered = list(enumerate(pieces, 1))
    return (numbered[start : start + size] for start in range(0, len(numbered), size))


@dataclass(frozen=True, slots=True)
class Grid:
    """Cells that touch, so that one cut serves two of them."""

    columns: int
    rows: int
    width: float
    height: float

    def middle(self, column: float, row: float) -> Point:
        x, y = column - (self.columns - 1) / 2, (self.rows - 1) / 2 - row
        return x * self.width, y * self.height

    def place(self, pen: Pen, pieces: Sequence[T]) -> Iterator[T]:
        """Each piece in reading order, with the pen moved to its cell."""
        for cell, piece in enumerate(pieces):
            with pen.moved(self.middle(cell % self.columns, cell // self.columns)):
                yield piece

    def mark_cuts(self, pen: Pen, folded: bool = False) -> None:
        """With `folded`, also a fold across the middle of each row."""
        right, top = self.columns * self.width / 2, self.rows * self.height / 2
        for side in (-1, 1):
            for column in range(self.columns + 1):
                x = column * self.width - right
                pen.line((x, side * (top + _MARK_FROM)), (x, side * (top + _MARK_TO)))
            for row in range(self.rows + 1):
                y = row * self.height - top
                pen.line((side * (right + _MARK_FROM), y), (side * (right + _MARK_TO), y))
            for row in range(self.rows if folded else 0):
                x, y = side * (right + 2.4), self.middle(0, row)[1]
                pen.fold_mark((x, y))
                with pen.moved((x, y + 4), turn=90):
                    pen.text(_("fold"), 2.8, font=REGULAR)
