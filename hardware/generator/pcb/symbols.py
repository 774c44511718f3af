"""The schematic's symbols, in steps of its grid: x runs right and y down."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hardware.generator.builds import CHIP_GROUND, CHIP_SUPPLY, GATE_PINS
from hardware.generator.layout import Point

LEFT, RIGHT, UP, DOWN = (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)
Stroke = tuple[Point, ...]


class Pin(NamedTuple):
    """A line one step long, whose free end is `at`."""

    number: int
    at: Point
    faces: Point
    name: str = ""
    # What KiCad's electrical check takes it for.
    kind: str = "passive"

    def beyond(self, steps: float) -> Point:
        return self.at[0] + self.faces[0] * steps, self.at[1] + self.faces[1] * steps


class Symbol(NamedTuple):
    strokes: tuple[Stroke, ...]
    pins: tuple[Pin, ...]
    # Where its reference starts. The value goes under that.
    caption: Point
    # A chip is drawn in pieces: its gates, and then its supply.
    unit: int = 1
    numbered: bool = True


def _box(left: float, top: float, right: float, foot: float) -> Stroke:
    return (left, top), (right, top), (right, foot), (left, foot), (left, top)


def _ring(x: float, y: float, radius: float) -> Stroke:
    angles = (step * math.tau / 12 for step in range(13))
    return tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles)


def block(left: Sequence[tuple[int, str]], right: Sequence[tuple[int, str]], width: int) -> Symbol:
    """A box with numbered and named pins down its sides. The first of them are at y = 0."""
    pins = [Pin(number, (-1, y), LEFT, name) for y, (number, name) in enumerate(left)]
    pins += [Pin(number, (width + 1, y), RIGHT, name) for y, (number, name) in enumerate(right)]
    return Symbol((_box(0, -1, width, max(len(left), len(right))),), tuple(pins), (0, -2.4))


def socket(*names: str) -> Symbol:
    return block([], list(enumerate(names, 1)), 3)


def _upright(*strokes: Stroke, top: int = 1) -> Symbol:
    """A part with two legs, from y = 0 to 4. Pin `top` is the upper one."""
    pins = Pin(top, (0, 0), UP), Pin(3 - top, (0, 4), DOWN)
    return Symbol(strokes, pins, (1.2, 1.6), numbered=False)


def gate(index: int) -> Symbol:
    enable, gate_input, output = GATE_PINS[index]
    triangle = (1, -1.5), (4, 0), (1, 1.5), (1, -1.5)
    pins = (
        Pin(gate_input, (0, 0), LEFT, kind="input"),
        Pin(enable, (2, -3), UP, kind="input"),
        Pin(output, (5, 0), RIGHT, kind="tri_state"),
    )
    strokes = triangle, _ring(2, -1.3, 0.27), ((2, -1.57), (2, -2))
    return Symbol(strokes, pins, (2.6, 1.7), unit=index + 1)


CHIP_POWER = Symbol(
    (_box(-1, 1, 1, 3),),
    (Pin(CHIP_SUPPLY, (0, 0), UP), Pin(CHIP_GROUND, (0, 4), DOWN)),
    (1.5, 1.6),
    unit=len(GATE_PINS) + 1,
)
REGULATOR = Symbol(
    (_box(1, -1, 7, 3),),
    (Pin(3, (0, 0), LEFT, "IN"), Pin(2, (8, 0), RIGHT, "OUT"), Pin(1, (4, 4), DOWN, "GND")),
    (1, -2.4),
)
RESISTOR = _upright(_box(-0.4, 1, 0.4, 3))
RESISTOR_UPSIDE_DOWN = _upright(*RESISTOR.strokes, top=2)
RESISTOR_ACROSS = Symbol(
    (_box(1, -0.4, 3, 0.4),),
    (Pin(1, (0, 0), LEFT), Pin(2, (4, 0), RIGHT)),
    (1.2, -1.8),
    numbered=False,
)
CAPACITOR = _upright(
    ((0, 1), (0, 1.75)),
    ((-0.8, 1.75), (0.8, 1.75)),
    ((-0.8, 2.25), (0.8, 2.25)),
    ((0, 2.25), (0, 3)),
)
POLARISED = _upright(*CAPACITOR.strokes, ((-0.9, 1.2), (-0.4, 1.2)), ((-0.65, 0.95), (-0.65, 1.45)))
LED = _upright(
    ((0, 1), (0, 3)),
    ((-0.6, 1.5), (0.6, 1.5), (0, 2.5), (-0.6, 1.5)),
    ((-0.6, 2.5), (0.6, 2.5)),
    *(((-0.8, y), (-1.4, y + 0.4), (-1.2, y + 0.1)) for y in (1.7, 2.2)),
    top=2,
)
TEST_POINT = Symbol((_ring(0, -1.3, 0.3),), (Pin(1, (0, 0), DOWN),), (0.8, -1.8), numbered=False)
