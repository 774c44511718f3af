"""Tracks in two directions: rows run across the top face, and lanes run down the underside.

Each pad has a lane to its net's row in a channel, and a via joins the two. So a row can cross any
lane, and the design has only to keep the lanes apart.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hardware.generator.layout import Point

GROUND, FIVE_VOLTS, THREE_VOLTS = "GND", "5V", "3.3V"
SUPPLIES = (GROUND, FIVE_VOLTS, THREE_VOLTS)
TOP, UNDERSIDE = "F.Cu", "B.Cu"
CLEARANCE, SIGNAL_WIDTH = 0.2, 0.25
# A supply's lane is as wide as fits between two pins.
_SUPPLY_WIDTHS = {TOP: 1.0, UNDERSIDE: 0.5}
_ROW_PITCH, _ROW_GAP = 0.65, 1.2


class Pad(NamedTuple):
    net: str
    x: float
    y: float


class Track(NamedTuple):
    net: str
    layer: str
    start: Point
    end: Point

    @property
    def width(self) -> float:
        return _SUPPLY_WIDTHS[self.layer] if self.net in SUPPLIES else SIGNAL_WIDTH


class Channel(NamedTuple):
    """Room for rows. With only one, it is a rail, and may run through the pads themselves."""

    top: float
    rows: int = 1


class Router:
    def __init__(self) -> None:
        self._lanes: dict[tuple[Channel, str], list[tuple[Pad, float]]] = defaultdict(list)

    def join(self, pad: Pad, *channels: Channel, aside: float = 0) -> None:
        """The lane runs `aside` of the pad, to pass the pads that are in line with it."""
        for channel in channels:
            self._lanes[channel, pad.net].append((pad, round(pad.x + aside, 3)))

    def link(self, net: str, x: float, *channels: Channel) -> None:
        """A lane from the first channel to the last, with no pad."""
        between = (channels[0].top + channels[-1].top) / 2
        self.join(Pad(net, x, round(between, 3)), *channels)

    def connect(self, pad: Pad, other: Pad) -> None:
        """A lane from the one, and then a row to the other."""
        for end in (pad, other):
            self.join(end, Channel(other.y))

    def route(self, pads: set[Pad]) -> tuple[list[Track], list[Pad]]:
        """The tracks and the vias."""
        tracks, corners = set(), set()
        lanes = defaultdict(list)
        for net, y, joins in self._rows():
            stops = sorted({x for _, x in joins})
            tracks |= {Track(net, TOP, (a, y), (b, y)) for a, b in pairwise(stops)}
            for pad, x in joins:
                corners.add(Pad(net, x, y))
                lanes[net, x].append(sorted((pad.y, y)))
                if x != pad.x:
                    tracks.add(Track(net, UNDERSIDE, (pad.x, pad.y), (x, pad.y)))
        for (net, x), spans in lanes.items():
            for a, b in pairwise(sorted({y for span in spans for y in span})):
                if any(start <= a and b <= end for start, end in spans):
                    tracks.add(Track(net, UNDERSIDE, (x, a), (x, b)))
        return sorted(tracks), sorted(corners - pads)

    def _rows(self) -> Iterator[tuple[str, float, list[tuple[Pad, float]]]]:
        """From right to left, each net takes the first row of its channel that is free."""
        free_to: dict[tuple[Channel, int], float] = defaultdict(lambda: math.inf)
        spans = {key: sorted(x for _, x in joins) for key, joins in self._lanes.items()}
        for (channel, net), span in sorted(spans.items(), key=lambda item: -item[1][-1]):
            free = [r for r in range(channel.rows) if span[-1] < free_to[channel, r]]
            if not free:
                raise ValueError(f"The circuit board has no room for the track of {net}.")
            free_to[channel, free[0]] = span[0] - _ROW_GAP
            yield net, round(channel.top + free[0] * _ROW_PITCH, 3), self._lanes[channel, net]
