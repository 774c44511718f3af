"""A lid at full size, spread over pages that are taped together."""

import math
from functools import partial
from itertools import product

from companion.kit.document import to_pdf
from companion.kit.pen import DASHED, Pen
from companion.kit.sheet import Grid, Sheet
from hardware.generator.layout import BUTTON_HOLE, LIGHT_HOLE, Lid, Point

_ROOM_ACROSS, _ROOM_DOWN = 250, 180
_INK, _READER = "#222222", "#1d4f91"
_HINT = "Cut along the frame, and tape the pages edge to edge. Lay them on top of the lid."


def template(lid: Lid) -> bytes:
    """The lid lies on its side, with its back to the left, which takes the fewest pages."""
    columns = math.ceil(lid.box.height / _ROOM_ACROSS)
    rows = math.ceil(lid.box.width / _ROOM_DOWN)
    grid = Grid(columns, rows, lid.box.height / columns, lid.box.width / rows)
    pages = [
        Sheet(
            f"The lid: row {row + 1}, column {column + 1}",
            _HINT,
            partial(_tile, lid, grid, grid.middle(column, row)),
        )
        for row, column in product(range(rows), range(columns))
    ]
    return to_pdf(pages, "a4")


def _tile(lid: Lid, grid: Grid, middle: Point, pen: Pen) -> None:
    pen.panel(grid.width, grid.height, edge=_INK)
    frame = pen.canvas.beginPath()
    frame.rect(-grid.width / 2, -grid.height / 2, grid.width, grid.height)
    pen.canvas.clipPath(frame, stroke=0)
    x, y = lid.box.centre
    with pen.moved((-middle[0], -middle[1]), turn=90), pen.moved((-x, y)):
        _lid(lid, pen)


def _on_paper(point: Point) -> Point:
    """The layout's y runs to the front, and the pen's to the back."""
    return point[0], -point[1]


def _cross(pen: Pen) -> None:
    pen.line((-6, 0), (6, 0))
    pen.line((0, -6), (0, 6))


def _lid(lid: Lid, pen: Pen) -> None:
    box = lid.box
    for words, y in (("BACK", box.top + 6), ("FRONT", box.top + box.height - 6)):
        pen.text(words, 5, _on_paper((box.left + 20, y)))
    for reader, place in lid.places.items():
        board = place.outline()
        pen.panel(board.width, board.height, _on_paper(board.centre), edge=_READER, line=0.4)
        pen.disc(3, _on_paper(place.pins), fill=_READER)
        with pen.moved(_on_paper(place.antenna)):
            _cross(pen)
            pen.disc(34, edge=_READER, dashes=DASHED)
            pen.text(reader, 4, (0, 10), colour=_READER)
            pen.text("pinhole only", 3, (0, -10), colour=_READER)
    for centre in lid.lights:
        with pen.moved(_on_paper(centre)):
            pen.disc(LIGHT_HOLE, edge=_INK, dashes=DASHED)
            pen.text("light,", 2.5, (0, 1.5))
            pen.text("if any", 2.5, (0, -1.5))
    for button, centre in lid.buttons.items():
        with pen.moved(_on_paper(centre)):
            _cross(pen)
            pen.disc(BUTTON_HOLE, edge=_INK, line=0.4)
            pen.text(button, 4, (0, 9))
            pen.text("cut out", 3, (0, -9))
