"""Which pins a table may use: BCM numbers on a Pi, GP numbers on the hub's Pico."""

from collections.abc import Mapping
from typing import NamedTuple

# CE0 and CE1, with the spidev device that each belongs to.
KERNEL_SELECTS = {8: 0, 7: 1}


class Pinout(NamedTuple):
    pins: frozenset[int]
    description: str
    lone_select: int
    first_bus: Mapping[int, str]
    second_bus: Mapping[int, str]
    # Where our builds have the lights. Any two free pins will do.
    light_pins: Mapping[str, int]


PI = Pinout(
    pins=frozenset(range(2, 28)),
    description="a BCM number from 2 to 27 (not a position on the header)",
    lone_select=8,
    first_bus={7: "CE1", 8: "CE0", 9: "MISO", 10: "MOSI", 11: "SCK"},
    second_bus={18: "CE0", 19: "MISO", 20: "MOSI", 21: "SCK"},
    light_pins={"data": 20, "clock": 21},
)
PICO = Pinout(
    pins=frozenset((*range(23), 26, 27, 28)),
    description="a Pico's GP number, from 0 to 22 or 26 to 28",
    lone_select=17,
    first_bus={16: "MISO", 18: "SCK", 19: "MOSI"},
    second_bus={10: "SCK", 11: "MOSI", 12: "MISO"},
    light_pins={"data": 15, "clock": 14},
)
