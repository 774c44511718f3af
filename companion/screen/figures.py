"""Figures that games put together, and the pages of a picture guide: a row of them, and words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.art.colours import GOLD
from companion.screen import Box, Frame
from companion.screen.motion import part, pop
from companion.screen.widgets import crowned

# A picture's name, or a function that paints.
Figure = str | Callable[[Frame, Box], None]
THEN = "then"
# An arrow's width, as a share of a picture's.
_ARROW = 0.4


class Page(NamedTuple):
    words: str
    figures: tuple[Figure, ...]


def paint(frame: Frame, figure: Figure, box: Box) -> None:
    if isinstance(figure, str):
        frame.canvas.picture(figure, box)
    else:
        figure(frame, box)


def paint_row(frame: Frame, figures: Sequence[Figure], area: Box, share: float) -> None:
    """They arrive one by one, as `share` goes from 0 to 1."""
    widths = [_ARROW if figure == THEN else 1 for figure in figures]
    row = area.shaped(sum(widths))
    for place, (figure, width) in enumerate(zip(figures, widths, strict=True)):
        box, row = row.cut_left(width * row.h)
        arrived = part(share * len(figures), place, place + 1)
        if arrived and figure == THEN:
            frame.canvas.arrow(box.at(0.1, 0.5), box.at(0.9, 0.5), GOLD, box.w / 4)
        elif arrived:
            with frame.canvas.zoomed(box, pop(arrived)):
                paint(frame, figure, box.scaled(0.94))


def over(ground: Figure, figure: Figure, at: tuple[float, float], size: float) -> Figure:
    def both(frame: Frame, box: Box) -> None:
        paint(frame, ground, box)
        paint(frame, figure, Box.around(box.at(*at), box.w * size))

    return both


def beside(figure: Figure, thing: Figure) -> Figure:
    return over(figure, thing, (0.74, 0.78), 0.52)


def winner(frame: Frame, box: Box) -> None:
    crowned(frame, "tiger", box.scaled(0.7).moved(0, box.h * 0.12))
