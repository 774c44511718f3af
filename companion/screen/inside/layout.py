"""How the game and the Inside view share the screen."""

from typing import NamedTuple

from companion.screen.frame import Frame
from companion.screen.inside.controls import draw_controls
from companion.screen.inside.pipeline import draw_pipeline
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import SHARED_SCREEN, SMALLEST_SAFE_AREA
from companion.session.inside.view import InsideView

_TALLEST = 1300


class Places(NamedTuple):
    game: Box
    desk: Box
    pipeline: Box


def divide(whole: Box) -> Places:
    room = Box.around(whole.centre, SHARED_SCREEN[0], min(whole.h, _TALLEST))
    left, pipeline = room.cut_left(SMALLEST_SAFE_AREA[0])
    desk, game = left.cut_bottom(420)
    return Places(game.inset(18, 16), desk.inset(12), pipeline.inset(12))


def draw_inside(frame: Frame, inside: InsideView) -> None:
    places = divide(frame.canvas.whole)
    draw_pipeline(frame.canvas, inside.moment, frame.view.readers, places.pipeline)
    draw_controls(frame, inside, places.desk)
