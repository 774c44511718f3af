"""Where everything lies in the box, and how long the leads must then be.

Millimetres from liana 5, seen from above: x runs to the right and y towards the front.
"""

import math
import re
from typing import NamedTuple

from companion.sensing.signals import LIANA_PADS, LIANAS, SLOT
from hardware.generator.builds import HARDWARE

Point = tuple[float, float]


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def gap_to(self, other: "Area") -> float:
        across = max(self.left - other.left - other.width, other.left - self.left - self.width)
        along = max(self.top - other.top - other.height, other.top - self.top - self.height)
        return math.hypot(max(across, 0), max(along, 0))


def around(centre: Point, width: float, height: float) -> Area:
    return Area(centre[0] - width / 2, centre[1] - height / 2, width, height)


_SCAD = (HARDWARE / "parts" / "sizes.scad").read_text(encoding="utf-8")
SIZES = {name: float(size) for name, size in re.findall(r"^(\w+) = ([\d.]+);", _SCAD, re.M)}

PITCH = 90
LEAD_LIMIT = 300
LONE_LEAD = 200
BOX = Area(-180, -145, 360, 380)
BOX_DEPTH = 60
GATE_BOARD = around((0, 25), 90, 70)
HOST = Area(-42, -72, 85, 56)
BUTTONS: dict[str, Point] = {
    "undo": (-150, 200),
    "left": (-100, 200),
    "right": (100, 200),
    "ok": (150, 200),
}
KEPT_AWAY = {"bell": Area(195, 130, 85, 85), "pile, orders, tokens": Area(195, -145, 85, 250)}

_FARTHEST_HOST_PIN = (26, -37)
_PLUG_AND_BEND = 30
# A lead drops to the gate board's top face and runs along the floor, away from the antennas.
_DROP = BOX_DEPTH - 10
_SLACK = 15


def _cut(length: float) -> int:
    return math.ceil(length / 10) * 10


TRUNK = _cut(math.dist(_FARTHEST_HOST_PIN, GATE_BOARD.centre) + _PLUG_AND_BEND)
_FACINGS = {"front": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Place(NamedTuple):
    antenna: Point
    pins_face: str

    def _along(self, distance: float) -> Point:
        dx, dy = _FACINGS[self.pins_face]
        return self.antenna[0] + dx * distance, self.antenna[1] + dy * distance

    @property
    def pins(self) -> Point:
        return self._along(SIZES["board_length"] - SIZES["antenna_inset"])

    def outline(self, margin: float = 0) -> Area:
        sides = SIZES["board_length"] + 2 * margin, SIZES["board_width"] + 2 * margin
        width, height = sides if self.pins_face in ("left", "right") else sides[::-1]
        centre = self._along(SIZES["board_length"] / 2 - SIZES["antenna_inset"])
        return around(centre, width, height)

    @property
    def lead(self) -> int:
        """Measured to the gate board's middle, to count the wiring on that board too."""
        return _cut(_DROP + math.dist(self.pins, GATE_BOARD.centre) + _SLACK)


# Each board turns its pins to the gate board, but for liana 8, whose lead would meet liana 5's.
_LIANA_FACINGS = ("front", "front", "front", "right", "front", "left", "back", "right", "back")
PLACES = {SLOT: Place((0, 2 * PITCH), "back")} | {
    liana: Place(((index % 3 - 1) * PITCH, (index // 3 - 1) * PITCH), facing)
    for index, (liana, facing) in enumerate(zip(LIANAS, _LIANA_FACINGS, strict=True))
}


def _light(reader: str) -> Point:
    """Beside the card, or in a front corner of the liana: for a pad, under its printed mark."""
    x, y = PLACES[reader].antenna
    right, front = {SLOT: (48, 0), LIANA_PADS[0]: (-31, 31)}.get(reader, (31, 31))
    return x + right, y + front


LIGHTS = {reader: _light(reader) for reader in PLACES}


class Lid(NamedTuple):
    box: Area
    depth: int
    places: dict[str, Place]
    buttons: dict[str, Point]
    host: Area
    lights: tuple[Point, ...] = ()


BUTTON_HOLE, LIGHT_HOLE = 30, 14
FULL_LID = Lid(BOX, BOX_DEPTH, PLACES, BUTTONS, HOST, tuple(LIGHTS.values()))
# Measured from the slot. A button's terminals reach nearly to the floor, so the host lies apart.
STARTER_LID = Lid(
    Area(-80, -145, 300, 200),
    50,
    {SLOT: Place((0, 0), "back"), "pad-right": Place((PITCH, 0), "back")},
    {"undo": (150, -30), "ok": (195, -30), "left": (150, 20), "right": (195, 20)},
    HOST._replace(left=-20, top=-135),
)
