"""The adventure's map. It shows the stickers that anybody has won, and opens the level after."""

from collections.abc import Callable
from itertools import pairwise
from math import dist

from companion.art.colours import CREAM, FADED, GOLD, INK, LIME, SAND, WATER, WOOD
from companion.core.options import Options
from companion.core.words import _
from companion.games.monkeyland.rules.adventure import LEVELS
from companion.games.monkeyland.rules.options import ADVENTURE
from companion.games.monkeyland.screen.teaching import TWIST_PICTURES
from companion.screen import ROUND, Box, Control, Frame, Go, Machine, Reaction, Scene
from companion.screen.paint.box import Point, between
from companion.screen.widgets import number, title_bar
from companion.session.album.pages import Browse, CloseAlbum, Section
from companion.session.view import View

# The trail winds up from the bottom left. Places are shares of the map's width and height.
_TRAIL = (
    *((0.11, 0.83), (0.34, 0.80), (0.57, 0.84), (0.80, 0.80)),
    *((0.89, 0.51), (0.66, 0.49), (0.43, 0.52), (0.20, 0.49)),
    *((0.13, 0.18), (0.37, 0.20), (0.61, 0.17), (0.86, 0.18)),
)
_SCENERY = (
    *(("leaf-1", 0.04, 0.62), ("leaf-2", 0.25, 0.08), ("leaf-3", 0.54, 0.36)),
    *(("leaf-2", 0.45, 0.92), ("leaf-1", 0.76, 0.35), ("pineapple", 0.33, 0.37)),
    *(("banana", 0.56, 0.65), ("coconut", 0.49, 0.08), ("leaf-3", 0.04, 0.36)),
)
_STOP = 132
_STRIDE = 30


class MapScene(Scene):
    def __init__(self, choose: Callable[[Options], Reaction]) -> None:
        self._choose = choose
        self._has_asked = False

    def follow(self, view: View, machine: Machine) -> Reaction:
        """The stickers are in the album."""
        has_asked, self._has_asked = self._has_asked, True
        return None if has_asked else Browse(Section.PLAYERS)

    def draw(self, frame: Frame, area: Box) -> None:
        words = _("Where shall we go?")
        frame.lines.append(words)
        land = title_bar(frame, area, words, (CloseAlbum(), Go.BACK))
        _landscape(frame, land)
        if (album := frame.view.album) is None:
            return
        stickers = {sticker for standing in album.standings for sticker in standing.stickers}
        won = {n for n, level in LEVELS.items() if level.sticker in stickers}
        reached = min(max(won, default=0) + 1, len(LEVELS))
        places = [land.at(*share) for share in _TRAIL]
        for level, (start, end) in enumerate(pairwise(places), start=2):
            _footprints(frame, start, end, WOOD if level <= reached else FADED)
        for level, place in zip(LEVELS, places, strict=True):
            disc = Box.around(place, _STOP)
            if level <= reached:
                go = CloseAlbum(), self._choose({ADVENTURE.key: str(level)})
                control = Control(f"level-{level}", disc, go, radius=ROUND)
                frame.add(control._replace(default=level == reached))
            _stop(frame, level, disc, level in won, level <= reached)


def _landscape(frame: Frame, land: Box) -> None:
    frame.canvas.plaque(land, LIME, 34)
    pond = Box.around(land.at(0.925, 0.88), 140, 90)
    frame.canvas.panel(pond, WATER, radius=ROUND)
    frame.canvas.picture("crocodile", Box.around(pond.at(0.5, 0.36), 104))
    for picture, across, down in _SCENERY:
        frame.canvas.picture(picture, Box.around(land.at(across, down), 70))


def _footprints(frame: Frame, start: Point, end: Point, colour: str) -> None:
    strides = round(dist(start, end) / _STRIDE)
    for stride in range(1, strides):
        spot = Box.around(between(start, end, stride / strides), 14)
        frame.canvas.panel(spot, colour, radius=ROUND)


def _stop(frame: Frame, level: int, disc: Box, is_won: bool, is_open: bool) -> None:
    canvas = frame.canvas
    canvas.panel(disc, GOLD if is_open else SAND, INK if is_open else FADED, ROUND, 3)
    if is_won:
        canvas.picture(LEVELS[level].sticker, disc.scaled(1.04))
    elif is_open:
        canvas.picture("monkey-happy", disc.scaled(0.86))
    else:
        canvas.picture(LEVELS[level].sticker, disc.scaled(0.9), opacity=0.25)
    number(frame, level, Box.around(disc.at(0.08, 0.12), 50), CREAM if is_open else SAND)
    for place, twist in enumerate(LEVELS[level].twists):
        spot = Box.around(disc.at(1, 0.86 - 0.36 * place), 54)
        canvas.picture(TWIST_PICTURES[twist], spot, opacity=1 if is_open else 0.5)
