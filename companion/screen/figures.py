"""Figures that games put together, and the pages of a picture guide: a row of them, and words."""

from collections.abc import Callable
from typing import NamedTuple

from companion.screen import Box, Frame
from companion.screen.widgets import crowned

# A picture's name, or a function that paints.
Figure = str | Callable[[Frame, Box], None]
THEN = "then"


class Page(NamedTuple):
    words: str
    figures: tuple[Figure, ...]


def paint(frame: Frame, figure: Figure, box: Box) -> None:
    if isinstance(figure, str):
        frame.canvas.picture(figure, box)
    else:
        figure(frame, box)


def over(ground: Figure, figure: Figure, at: tuple[float, float], size: float) -> Figure:
    def both(frame: Frame, box: Box) -> None:
        paint(frame, ground, box)
        paint(frame, figure, Box.around(box.at(*at), box.w * size))

    return both


def beside(figure: Figure, thing: Figure) -> Figure:
    return over(figure, thing, (0.74, 0.78), 0.52)


def winner(frame: Frame, box: Box) -> None:
    crowned(frame, "tiger", box.scaled(0.7).moved(0, box.h * 0.12))
