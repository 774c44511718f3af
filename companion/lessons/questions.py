"""A worksheet's questions. Each holds its answers, which are printed only on the teacher's copy.

Sizes are in millimetres.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from itertools import cycle, pairwise
from typing import NamedTuple

from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Preformatted, Spacer

from companion.art.colours import CREAM, FADED, INK, RED, SAND, WHITE
from companion.kit.pen import BOLD, REGULAR, Pen, Point

# It fits both A4 and Letter.
WIDTH = 170
PROSE = ParagraphStyle("prose", fontName=REGULAR, fontSize=12, leading=15, textColor=HexColor(INK))
_LABEL = ParagraphStyle("label", PROSE, fontSize=11, leading=13)
_CELL = ParagraphStyle("cell", _LABEL, alignment=TA_CENTER)
_ANSWER = ParagraphStyle("answer", _LABEL, fontName=BOLD, textColor=HexColor(RED))
_CELL_ANSWER = ParagraphStyle("cell answer", _ANSWER, alignment=TA_CENTER)
_CODE = ParagraphStyle("code", PROSE, fontName="Courier", fontSize=10.5, leading=13)
_ROOM_TO_WRITE = 9


class Drawing(Flowable):
    """`paint` draws round the middle."""

    def __init__(self, width: float, height: float, paint: Callable[[Pen], None]) -> None:
        super().__init__()
        self.width, self.height, self._paint = width * mm, height * mm, paint

    def draw(self) -> None:
        pen = Pen(self.canv)
        with pen.moved((self.width / 2, self.height / 2), scale=mm):
            self._paint(pen)


def pictures(*names: str, size: float = 9) -> Drawing:
    """In a row."""

    def paint(pen: Pen) -> None:
        for place, name in enumerate(names):
            pen.art(name, size, ((place - (len(names) - 1) / 2) * size, 0))

    return Drawing(size * len(names), size, paint)


class Gap(NamedTuple):
    """A cell to fill in. It has no answer where each pupil's is different."""

    answer: str | Drawing = ""


def tick_if(right: bool) -> Gap:
    return Gap(pictures("tick", size=6) if right else "")


Cell = str | Drawing | Gap


class Table(NamedTuple):
    rows: Sequence[Sequence[Cell]]
    # Of the first column, which has the labels. With None, all columns are alike.
    first_width: float | None = 45

    def printed(self, solved: bool) -> Flowable:
        others = len(self.rows[0]) - 1
        first = self.first_width or WIDTH / (1 + others)
        widths = [first, *[(WIDTH - first) / others] * others]
        labelled = self.first_width is not None
        table = platypus.Table(
            [
                [_cell(cell, labelled and n == 0, solved) for n, cell in enumerate(row)]
                for row in self.rows
            ],
            [width * mm for width in widths],
            minRowHeights=[_ROOM_TO_WRITE * mm] * len(self.rows),
            cornerRadii=[2 * mm] * 4,
        )
        table.setStyle(
            [
                ("GRID", (0, 0), (-1, -1), 0.6, FADED),
                ("ALIGN", (0, 0), (-1, -1), "CENTER"),
                ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
                ("LEFTPADDING", (1, 0), (-1, -1), 2),
                ("RIGHTPADDING", (1, 0), (-1, -1), 2),
            ]
        )
        for y, row in enumerate(self.rows):
            given = [(x, y) for x, cell in enumerate(row) if not isinstance(cell, Gap)]
            table.setStyle([("BACKGROUND", at, at, CREAM) for at in given])
        return table


def _cell(cell: Cell, is_label: bool, solved: bool) -> Flowable:
    style = _LABEL if is_label else _CELL
    if isinstance(cell, Gap):
        if not solved:  # With as much room as its answer takes.
            return Spacer(0, cell.answer.height if isinstance(cell.answer, Drawing) else 0)
        cell, style = cell.answer, _CELL_ANSWER
    return Paragraph(escape(cell), style) if isinstance(cell, str) else cell


class Lines(NamedTuple):
    answer: str
    number: int = 2

    def printed(self, solved: bool) -> Flowable:
        if solved:
            return Paragraph(escape(self.answer), _ANSWER)
        return platypus.Table(
            [[""]] * self.number,
            WIDTH * mm,
            _ROOM_TO_WRITE * mm,
            [("LINEBELOW", (0, 0), (-1, -1), 0.6, FADED)],
        )


class Code(NamedTuple):
    source: str

    def printed(self, solved: bool) -> Flowable:
        return Preformatted(self.source, _CODE)


class Axis(NamedTuple):
    title: str
    marks: range

    def share(self, value: float) -> float:
        return (value - self.marks[0]) / (self.marks[-1] - self.marks[0])


@dataclass(frozen=True)
class Chart:
    """Axes to draw on."""

    across: Axis
    up: Axis
    # The answers: each line's points, by its name.
    lines: Mapping[str, Sequence[Point]] = field(default_factory=dict)

    _WIDTH, _HEIGHT, _MARGIN = 140, 65, 13

    def printed(self, solved: bool) -> Flowable:
        return Drawing(WIDTH, self._HEIGHT + self._MARGIN + 3, partial(self._paint, solved))

    def _paint(self, solved: bool, pen: Pen) -> None:
        with pen.moved((-self._WIDTH / 2, (self._MARGIN - 3 - self._HEIGHT) / 2)):
            self._axes(pen)
            if solved:
                self._answers(pen)

    def _at(self, point: Point) -> Point:
        return self.across.share(point[0]) * self._WIDTH, self.up.share(point[1]) * self._HEIGHT

    def _axes(self, pen: Pen) -> None:
        for mark in self.across.marks:
            x = self.across.share(mark) * self._WIDTH
            pen.line((x, -1), (x, self._HEIGHT), SAND, 0.3)
            pen.text(str(mark), 3.4, (x, -3.5), font=REGULAR)
        for mark in self.up.marks:
            y = self.up.share(mark) * self._HEIGHT
            pen.line((-1, y), (self._WIDTH, y), SAND, 0.3)
            pen.text(str(mark), 3.4, (-2.5, y), font=REGULAR, anchor=1)
        pen.line((0, 0), (self._WIDTH, 0), INK, 0.5)
        pen.line((0, 0), (0, self._HEIGHT), INK, 0.5)
        pen.text(self.across.title, 3.8, (self._WIDTH / 2, -9), room=self._WIDTH)
        with pen.moved((-11.5, self._HEIGHT / 2), turn=90):
            pen.text(self.up.title, 3.8, room=self._HEIGHT)

    def _answers(self, pen: Pen) -> None:
        for fill, (name, points) in zip(cycle((RED, WHITE)), self.lines.items()):
            spots = [*map(self._at, points)]
            for start, end in pairwise(spots):
                pen.line(start, end, RED, 0.5)
            for spot in spots:
                pen.disc(2, spot, fill=fill, edge=RED, line=0.4)
            x, y = spots[len(spots) // 2]
            pen.text(name, 3.6, (x + 3, y + 4), colour=RED, anchor=0)


class Question:
    def __init__(self, text: str, *parts: Table | Lines | Code | Chart) -> None:
        self.text, self.parts = text, parts
