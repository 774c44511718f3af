"""The crocodile's river. Each slip brings him one lily pad nearer to the basket."""

from math import pi, sin

from companion.art.colours import CREAM, INK, RED, WATER
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.screen.presenting import FLIGHT
from companion.screen import ROUND, Box
from companion.screen.motion import ease, part
from companion.screen.play import Play
from companion.screen.widgets import number

# With so few slips left, he opens his mouth.
_NEAR = 2
# More pads than this would run together, so the number must do.
_MOST_PADS = 24


def draw_river(play: Play[MonkeylandBoard], area: Box, limit: int, left: int) -> None:
    frame, leap = play.frame, play.match.board.game.last_leap
    frame.canvas.panel(area, WATER, INK, ROUND, 3)
    basket, way = area.inset(16, 0).cut_right(area.h)
    lair, way = way.cut_left(area.h * 1.3)
    # He sets off when the monkey has landed, and not before.
    swum = part(play.situation.progress["leap"], FLIGHT, 1) if leap and leap.slip else 1
    slips = limit - left - 1 + ease(swum)
    pads = way.columns(min(limit, _MOST_PADS))
    nose = way.at(slips / limit, 0.5)
    for pad in pads:
        if pad.centre[0] > nose[0]:
            frame.canvas.picture("lily-pad", Box.around(pad.centre, min(pad.w, 64)))
    frame.canvas.picture("basket", basket.scaled(0.92))
    body = Box.around(nose, lair.w).moved(-lair.w / 2, -6 - 12 * sin(pi * swum))
    to_go = left if swum else left + 1
    frame.canvas.picture("crocodile-snap" if to_go <= _NEAR else "crocodile", body)
    colours = (RED, CREAM) if to_go <= _NEAR else ()
    number(frame, to_go, Box.around(basket.at(0.9, 0.74), 46), *colours)
