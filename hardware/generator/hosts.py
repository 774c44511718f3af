"""The 40 pins of a Raspberry Pi and of a Pico, by their positions."""

from typing import NamedTuple

from companion.devices.pinout import PI, PICO, Pinout


class Host(NamedTuple):
    name: str
    pinout: Pinout
    prefix: str
    labels: tuple[str, ...]
    # The positions in the left and right columns, from the top, as `seen`.
    columns: tuple[range, range]
    seen: str
    five_volts: int
    three_volts: int
    power_ground: int
    bus_ground: int
    button_ground: int
    light_ground: int
    # The GPIO that selects a second reader, where there is no gate board.
    second_select: int

    @property
    def light_pins(self) -> dict[str, int]:
        return dict(self.pinout.light_pins)

    def label(self, position: int) -> str:
        label = self.labels[position - 1]
        return self.prefix + label if label.isdigit() else label

    def position(self, gpio: int) -> int:
        return self.labels.index(str(gpio)) + 1

    def bus_position(self, job: str) -> int:
        return next(self.position(pin) for pin, its in self.pinout.first_bus.items() if its == job)


_PI_PINS = """
    3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
    9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21
"""
_PICO_PINS = """
    0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15
    16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 VREF 3V3 3V3_EN GND VSYS VBUS
"""

# By the table file's `wiring`.
HOSTS = {
    "spi": Host(
        name="Raspberry Pi",
        pinout=PI,
        prefix="GPIO ",
        labels=tuple(_PI_PINS.split()),
        columns=(range(1, 41, 2), range(2, 41, 2)),
        seen="from above, with the SD card at the top and the header on the right",
        five_volts=2,
        three_volts=17,
        power_ground=6,
        bus_ground=20,
        button_ground=9,
        light_ground=39,
        second_select=7,
    ),
    "hub": Host(
        name="Pico",
        pinout=PICO,
        prefix="GP",
        labels=tuple(_PICO_PINS.split()),
        columns=(range(1, 21), range(40, 20, -1)),
        seen="from above, with the USB socket at the top",
        five_volts=40,
        three_volts=36,
        power_ground=38,
        bus_ground=23,
        button_ground=28,
        light_ground=18,
        second_select=15,
    ),
}
