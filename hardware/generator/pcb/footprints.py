"""The holes and outline of each kind of part, as it lies on the board. Pin 1 is the origin."""

from typing import NamedTuple

from hardware.generator.layout import Area, Point, around

PITCH = 2.54
PAD = 1.6
RESISTOR_LENGTH = 4 * PITCH
SOCKET_PITCH = 2.5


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

    @property
    def courtyard(self) -> Area:
        """The room that it takes, which no other part may share."""
        areas = [self.outline, *(around(pin, PAD, PAD) for pin in self.pins)]
        left, top = min(a.left for a in areas), min(a.top for a in areas)
        right, foot = max(a.left + a.width for a in areas), max(a.top + a.height for a in areas)
        return Area(left - 0.25, top - 0.25, right - left + 0.5, foot - top + 0.5)


def _two_rows(back: range, front: range, gap: float) -> tuple[Point, ...]:
    """A host's columns, turned a quarter clockwise: pin 1 is at the back, on the right."""
    places = {
        pin: (-step * PITCH, y)
        for row, y in ((back, 0), (front, gap))
        for step, pin in enumerate(row)
    }
    return tuple(places[pin] for pin in sorted(places))


def box_header(columns: tuple[range, range]) -> Footprint:
    """The mark is the gap in its wall, on the side of the odd pins."""
    middle = -9.5 * PITCH
    return Footprint(
        "Box header 2x20 2.54 mm",
        _two_rows(*columns, PITCH),
        1.0,
        around((middle, PITCH / 2), 58.6, 9.1),
        (around((middle, -2.4), 4.5, 1.76),),
        label=(middle, 7.5),
    )


def pico(columns: tuple[range, range]) -> Footprint:
    """The mark is its USB socket."""
    middle = (-9.5 * PITCH, 3.5 * PITCH)
    return Footprint(
        "Two sockets 1x20 2.54 mm",
        _two_rows(*columns, 7 * PITCH),
        1.0,
        around(middle, 51, 21),
        (Area(-4, middle[1] - 4, 5.37, 8),),
        label=middle,
    )


def keyed_socket(pins: int) -> Footprint:
    """A JST XH. The marks are the two slots for the plug's ribs."""
    length = (pins - 1) * SOCKET_PITCH
    return Footprint(
        f"JST XH 1x{pins} 2.5 mm",
        tuple((0, pin * SOCKET_PITCH) for pin in range(pins)),
        1.0,
        Area(-3.4, -2.45, 5.75, length + 4.9),
        tuple(around((1.85, y), 1, 1.5) for y in (0, length)),
        label=(-2.1, length / 2),
        upright=True,
    )


# The mark is the notch.
DIP_14 = Footprint(
    "DIP-14 7.62 mm",
    (
        *((step * PITCH, 0) for step in range(7)),
        *((step * PITCH, -3 * PITCH) for step in reversed(range(7))),
    ),
    0.8,
    around((3 * PITCH, -1.5 * PITCH), 19.4, 10.2),
    (Area(-2.08, -4.81, 1.6, 2),),
    label=(3 * PITCH, -1.5 * PITCH),
)
# It stands, with its printed face to the front. The mark is the metal tab.
TO_220 = Footprint(
    "TO-220 upright",
    ((0, 0), (PITCH, 0), (2 * PITCH, 0)),
    1.1,
    Area(PITCH - 5.2, -3.2, 10.4, 4.8),
    (Area(PITCH - 5.2, -3.2, 10.4, 1.3),),
    label=(PITCH, -4.6),
)
RESISTOR = Footprint(
    "Axial 10.16 mm",
    ((0, 0), (0, RESISTOR_LENGTH)),
    0.8,
    around((0, RESISTOR_LENGTH / 2), 2.5, 7.8),
    label=(0, RESISTOR_LENGTH / 2),
    upright=True,
)
CERAMIC = Footprint(
    "Ceramic 2.54 mm",
    ((0, 0), (0, PITCH)),
    0.8,
    around((0, PITCH / 2), 2.8, 5.2),
    label=(-2.5, PITCH / 2),
    upright=True,
)
# Pin 1 is +.
TANTALUM = Footprint(
    "Radial 5 mm, legs 2.5 mm",
    ((0, 0), (0, PITCH)),
    0.8,
    around((0, PITCH / 2), 5.6, 6),
    label=(0, 5.6),
)
