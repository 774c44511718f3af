"""Teaching a family's first match as it goes: a strip of pictures, and the voice."""

from collections.abc import Callable
from typing import TypeVar

from companion.art.colours import LIME
from companion.screen import Box
from companion.screen.figures import Page, paint_row
from companion.screen.play import Play

B = TypeVar("B")
_STRIP = 132


def coach(play: Play[B], tip: Callable[[Play[B]], Page | None], area: Box) -> Box:
    """Show the tip at the foot of `area`, and return the room above. Its words are only spoken."""
    frame = play.frame
    if not frame.view.coached or (page := tip(play)) is None:
        return area
    if page.figures:
        strip, area = area.cut_bottom(_STRIP, 8)
        frame.canvas.plaque(strip, LIME)
        paint_row(frame, page.figures, strip.inset(8), 1)
    if page.words and play.prompt:
        frame.lines.append(page.words)
    return area
