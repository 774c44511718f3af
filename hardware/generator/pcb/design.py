"""What is on the board, and where. Millimetres from its back left corner, seen from above.

From back to front: the hosts, a channel, the sockets, the pull-ups, a channel and the gates.
Lanes from the hosts and gates lie on a 1.27 mm grid, and those from between them lie halfway, so
they cannot meet, whichever pins the table files choose.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hardware.generator.builds import CHIP_GROUND, CHIP_SUPPLY, LEAD_COLOURS, Build
from hardware.generator.layout import Area, Point
from hardware.generator.pcb import footprints
from hardware.generator.pcb.footprints import PITCH, SOCKET_PITCH, Footprint
from hardware.generator.pcb.routing import FIVE_VOLTS, GROUND, THREE_VOLTS, Channel, Pad, Router

OUTLINE = Area(0, 0, 137, 98)
PI_HEADER, PICO_SOCKETS = "Raspberry Pi", "Pico"

_HOST_GROUND, _HOST_FIVE_VOLTS = Channel(24.2), Channel(26)
_HOST_SIGNALS = Channel(27.6, rows=18)
_SOCKET_PINS = {pin: 46 + row * SOCKET_PITCH for row, pin in enumerate(LEAD_COLOURS)}
_SOCKET_GROUND = Channel(_SOCKET_PINS["GND"])
_SOCKET_SUPPLY = Channel(63.5)
_GATE_SIGNALS = Channel(75.6, rows=11)
_REGULATOR_IN = Channel(80)
_GATE_SUPPLY, _GATE_GROUND = Channel(88.9), Channel(91.44)

_FIRST_BUTTON, _FIRST_READER, _COLUMN = 10.16, 57.15, 7.62
_FIRST_CHIP, _CHIP_PITCH = 58.42, 27.94
_BUTTON_COLUMNS, _READER_COLUMNS = 5, 10
_BETWEEN_PINS, _BESIDE_SOCKET = PITCH / 2, 0.75 * PITCH


class Placed(NamedTuple):
    reference: str
    value: str
    footprint: Footprint
    at: Point
    # In the order of the pins. One that is joined to nothing has the net "".
    pads: tuple[Pad, ...]
    label: str


class Words(NamedTuple):
    text: str
    at: Point
    size: float = 1.3


class Board:
    """One board for both builds: it takes the Pi's ribbon, or a Pico."""

    def __init__(self, pi: Build, pico: Build) -> None:
        readers, buttons = pi.table.readers, list(pi.table.button_pins)
        if readers != pico.table.readers or set(buttons) != set(pico.table.button_pins):
            raise ValueError(
                f"{pi.folder} and {pico.folder} share the circuit board,"
                " so their table files must name the same readers and buttons."
            )
        if not pi.gates or len(readers) > _READER_COLUMNS or len(buttons) > _BUTTON_COLUMNS:
            raise ValueError(
                f"The circuit board takes 2 to {_READER_COLUMNS} readers,"
                f" and up to {_BUTTON_COLUMNS} buttons."
            )
        self.parts: list[Placed] = []
        self.words = [
            Words("Jungle Companion", (42, 29), 3),
            Words("A Pi OR a Pico. Never both.", (42, 19), 2),
            Words("pin 1", (75, 5.08)),
            Words("USB", (126.5, 12.7)),
            *(Words(pin, (132, y), 1.1) for pin, y in _SOCKET_PINS.items()),
        ]
        self.sockets: dict[str, Point] = {}
        self._counts: Counter[str] = Counter()
        self._router = Router()
        self._gates(pi)
        self._regulator()
        self._host(pi, PI_HEADER, footprints.box_header(pi.host.columns), (66.04, 5.08))
        self._host(pico, PICO_SOCKETS, footprints.pico(pico.host.columns), (134.62, 3.81))
        for column, reader in enumerate(readers):
            self._reader(reader, _FIRST_READER + column * _COLUMN)
        for column, button in enumerate(buttons):
            self._button(button, _FIRST_BUTTON + column * _COLUMN)
        self._bus()
        self.tracks, self.vias = self._router.route({p for part in self.parts for p in part.pads})

    def _place(
        self, kind: str, value: str, footprint: Footprint, at: Point, nets: Sequence[str]
    ) -> tuple[Pad, ...]:
        self._counts[kind] += 1
        reference = f"{kind}{self._counts[kind]}"
        pads = tuple(
            Pad(net, round(at[0] + x, 3), round(at[1] + y, 3))
            for net, (x, y) in zip(nets, footprint.pins, strict=True)
        )
        label = reference if value == footprint.name else f"{reference} {value}"
        self.parts.append(Placed(reference, value, footprint, at, pads, label))
        return pads

    def _host(self, build: Build, name: str, footprint: Footprint, at: Point) -> None:
        host, table = build.host, build.table
        supplies = {"GND": GROUND, host.label(host.five_volts): FIVE_VOLTS}
        nets = [supplies.get(label, "") for label in host.labels]
        signals = {
            host.bus_position("SCK"): "host SCK",
            host.bus_position("MOSI"): "host MOSI",
            host.bus_position("MISO"): "MISO",
            **{host.position(pin): f"{r} select" for r, pin in table.select_pins.items()},
            **{host.position(pin): f"{b} button" for b, pin in table.button_pins.items()},
        }
        for position, net in signals.items():
            nets[position - 1] = net
        channels = {GROUND: _HOST_GROUND, FIVE_VOLTS: _HOST_FIVE_VOLTS}
        for pad in self._place("J", name, footprint, at, nets):
            if pad.net:
                aside = -_BETWEEN_PINS if pad.y == at[1] else 0
                self._router.join(pad, channels.get(pad.net, _HOST_SIGNALS), aside=aside)

    def _socket(self, name: str, at: Point, nets: Sequence[str]) -> tuple[Pad, ...]:
        footprint = footprints.keyed_socket(len(nets))
        self.words.append(Words(name.removeprefix("liana-"), (at[0] - 0.5, at[1] - 4.2), 1.6))
        self.sockets[name] = at[0], at[1] + footprint.outline.centre[1]
        return self._place("J", footprint.name, footprint, at, nets)

    def _reader(self, reader: str, x: float) -> None:
        own = {"SDA": f"{reader} select", "MISO": f"{reader} MISO"}
        nets = [own.get(pin, pin) for pin in _SOCKET_PINS]
        select, clock, mosi, miso, ground, supply = self._socket(
            reader, (x, _SOCKET_PINS["SDA"]), nets
        )
        self._router.join(select, _HOST_SIGNALS, _GATE_SIGNALS, aside=-_BESIDE_SOCKET)
        self._router.join(miso, _GATE_SIGNALS, aside=_BESIDE_SOCKET)
        for pad in (clock, mosi, ground):
            self._router.join(pad, Channel(pad.y))
        self._router.join(supply, _SOCKET_SUPPLY)
        self._pull_up(select.net, x, _GATE_SIGNALS)
        self._pull_up(miso.net, x + _COLUMN / 2, _GATE_SIGNALS)

    def _button(self, button: str, x: float) -> None:
        at = x, _SOCKET_GROUND.top - SOCKET_PITCH
        contact, ground = self._socket(button, at, (f"{button} button", GROUND))
        self._router.join(contact, _HOST_SIGNALS, aside=-_BESIDE_SOCKET)
        self._router.join(ground, _SOCKET_GROUND)

    def _pull_up(self, net: str, x: float, *channels: Channel) -> None:
        at = x, _SOCKET_SUPPLY.top
        supply, signal = self._place("R", "10k", footprints.RESISTOR, at, (THREE_VOLTS, net))
        self._router.join(supply, _SOCKET_SUPPLY)
        self._router.join(signal, *channels, aside=-_BESIDE_SOCKET)

    def _bus(self) -> None:
        self._pull_up("MISO", _FIRST_READER - _COLUMN / 2, _HOST_SIGNALS, _GATE_SIGNALS)
        for net, x in (("SCK", 46.355), ("MOSI", 50.165)):
            at = x, _SOCKET_PINS[net]
            rail, host = self._place("R", "47R", footprints.RESISTOR, at, (net, f"host {net}"))
            self._router.join(rail, Channel(rail.y))
            self._router.join(host, _HOST_SIGNALS, aside=-PITCH)

    def _gates(self, build: Build) -> None:
        rails = {THREE_VOLTS: _GATE_SUPPLY, GROUND: _GATE_GROUND}
        for index, (_, gates) in enumerate(groupby(build.gates, lambda gate: gate.chip)):
            nets = {CHIP_GROUND: GROUND, CHIP_SUPPLY: THREE_VOLTS}
            for _, enable, gate_input, output, reader in gates:
                nets[enable] = f"{reader} select" if reader else THREE_VOLTS
                nets[gate_input] = f"{reader} MISO" if reader else GROUND
                nets[output] = "MISO" if reader else ""
            x, y = _FIRST_CHIP + index * _CHIP_PITCH, _GATE_GROUND.top + PITCH
            in_order = [nets[pin] for pin in sorted(nets)]
            for pad in self._place("U", "74HC125", footprints.DIP_14, (x, y), in_order):
                if pad.net in rails:
                    self._router.join(pad, rails[pad.net])
                elif pad.net:
                    aside = _BETWEEN_PINS if pad.y > _GATE_GROUND.top else 0
                    self._router.join(pad, _GATE_SIGNALS, aside=aside)
            self._capacitor("100n", footprints.CERAMIC, x - 4.2, THREE_VOLTS, _GATE_SUPPLY)

    def _capacitor(self, value: str, shape: Footprint, x: float, net: str, rail: Channel) -> None:
        plus, minus = self._place("C", value, shape, (x, rail.top), (net, GROUND))
        self._router.join(plus, rail)
        self._router.join(minus, _GATE_GROUND)
        if shape is footprints.TANTALUM:
            self.words.append(Words("+", (x - 4, rail.top)))

    def _regulator(self) -> None:
        nets = (GROUND, THREE_VOLTS, FIVE_VOLTS)
        ground, output, supply = self._place("U", "LM1117T-3.3", footprints.TO_220, (22, 76), nets)
        self._router.join(ground, _GATE_GROUND)
        self._router.join(output, _SOCKET_SUPPLY, _GATE_SUPPLY)
        self._router.join(supply, _REGULATOR_IN)
        self._capacitor("10u", footprints.TANTALUM, 14, FIVE_VOLTS, _REGULATOR_IN)
        self._capacitor("10u", footprints.TANTALUM, 30, THREE_VOLTS, _GATE_SUPPLY)
        self._router.link(FIVE_VOLTS, 2.54, _HOST_FIVE_VOLTS, _REGULATOR_IN)
        self._router.link(GROUND, 5.08, _HOST_GROUND, _SOCKET_GROUND, _GATE_GROUND)
