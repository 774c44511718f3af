"""The holes and outline of each kind of part, seen from above. Pin 1 is the origin.

Each lies as it does in KiCad's own library, so that the placement file's angles are the usual ones.
"""

from typing import NamedTuple

from hardware.generator.layout import Area, Point, around

PITCH = 2.54
PAD = 1.6
RESISTOR_LENGTH = 4 * PITCH
SOCKET_PITCH = 2.5
# Across the hole for an M3 screw, and across its head.
SCREW_HOLE, SCREW_HEAD = 3.2, 6


def _quarter_turn(point: Point) -> Point:
    return point[1], -point[0]


def _turned(area: Area) -> Area:
    return around(_quarter_turn(area.centre), area.height, area.width)


class Footprint(NamedTuple):
    name: str
    pins: tuple[Point, ...]
    drill: float
    # Printed on the board, with `marks` that show which way round the part goes.
    outline: Area
    marks: tuple[Area, ...] = ()
    # Where its name is printed, and whether that runs upwards.
    label: Point = (0, 0)
    upright: bool = False
    angle: int = 0
    first_pin: int = 1

    @property
    def courtyard(self) -> Area:
        """The room that it takes, which no other part may share."""
        areas = [self.outline, *(around(pin, PAD, PAD) for pin in self.pins)]
        left, top = min(a.left for a in areas), min(a.top for a in areas)
        right, foot = max(a.left + a.width for a in areas), max(a.top + a.height for a in areas)
        return Area(left - 0.25, top - 0.25, right - left + 0.5, foot - top + 0.5)

    def turned(self, degrees: int) -> "Footprint":
        """Anticlockwise, by a multiple of 90."""
        if not degrees:
            return self
        return self._replace(
            pins=tuple(map(_quarter_turn, self.pins)),
            outline=_turned(self.outline),
            marks=tuple(map(_turned, self.marks)),
            label=_quarter_turn(self.label),
            upright=not self.upright,
            angle=self.angle + 90,
        ).turned(degrees - 90)


def keyed_socket(pins: int) -> Footprint:
    """A JST XH. The marks are the two slots for the plug's ribs."""
    length = (pins - 1) * SOCKET_PITCH
    return Footprint(
        f"JST XH 1x{pins} 2.5 mm",
        tuple((pin * SOCKET_PITCH, 0) for pin in range(pins)),
        1.0,
        Area(-2.45, -2.35, length + 4.9, 5.75),
        tuple(around((x, -1.85), 1.5, 1) for x in (0, length)),
        label=(length / 2, 2.1),
    )


def _radial(width: float) -> Footprint:
    """A capacitor whose pin 1 is +. The marks draw that sign."""
    return Footprint(
        f"Radial {width:g} mm, legs 2.5 mm",
        ((0, 0), (PITCH, 0)),
        0.8,
        around((PITCH / 2, 0), width + 0.6, width + 0.6),
        (around((0, -1.8), 1, 0.05), around((0, -1.8), 0.05, 1)),
        label=(PITCH / 2, 1.8),
    )


TANTALUM, ELECTROLYTIC = _radial(5), _radial(6.3)
# The mark is the gap in its wall. The wall's ends reach 0.7 mm past this outline.
BOX_HEADER = Footprint(
    "Box header 2x20 2.54 mm",
    tuple((x, row * PITCH) for row in range(20) for x in (0, PITCH)),
    1.0,
    around((PITCH / 2, 9.5 * PITCH), 9.1, 57),
    (around((-2.4, 9.5 * PITCH), 1.76, 4.5),),
    label=(7, 15.5 * PITCH),
    upright=True,
)
SOCKET_STRIP = Footprint(
    "Socket strip 1x20 2.54 mm",
    tuple((0, row * PITCH) for row in range(20)),
    1.0,
    around((0, 9.5 * PITCH), PITCH, 50.4),
    label=(2.4, 9.5 * PITCH),
    upright=True,
)
# The mark is the notch.
DIP_14 = Footprint(
    "DIP-14 7.62 mm",
    (
        *((0, row * PITCH) for row in range(7)),
        *((3 * PITCH, row * PITCH) for row in reversed(range(7))),
    ),
    0.8,
    around((1.5 * PITCH, 3 * PITCH), 10.2, 19.4),
    (Area(2.81, -2.08, 2, 1.6),),
    label=(1.5 * PITCH, 3 * PITCH),
    upright=True,
)
# It stands, with its printed face to the front. The mark is the metal tab.
TO_220 = Footprint(
    "TO-220 upright",
    ((0, 0), (PITCH, 0), (2 * PITCH, 0)),
    1.1,
    Area(PITCH - 5.2, -3.2, 10.4, 4.8),
    (Area(PITCH - 5.2, -3.2, 10.4, 1.3),),
    label=(PITCH, 2.7),
)
RESISTOR = Footprint(
    "Axial 10.16 mm",
    ((0, 0), (RESISTOR_LENGTH, 0)),
    0.8,
    around((RESISTOR_LENGTH / 2, 0), 7.8, 2.5),
    label=(RESISTOR_LENGTH / 2, 0),
)
CERAMIC = Footprint(
    "Ceramic 2.54 mm",
    ((0, 0), (PITCH, 0)),
    0.8,
    around((PITCH / 2, 0), 5.2, 2.8),
    label=(-4.4, 0),
)
# Pin 1 is the cathode, which has the short leg. The mark is the flat on its rim.
LED = Footprint(
    "LED 3 mm",
    ((0, 0), (PITCH, 0)),
    0.9,
    around((PITCH / 2, 0), 5.4, 4),
    (Area(-1.43, -2, 0.3, 4),),
    label=(PITCH / 2, -3),
)
TEST_POINT = Footprint("Test hole", ((0, 0),), 1.0, around((0, 0), 2.2, 2.2), label=(0, -2))
