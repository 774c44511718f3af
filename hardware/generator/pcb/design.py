"""What is on the board, and where. Millimetres, seen from above: x runs right and y to the front.

From back to front: the hosts, a channel, the sockets, the pull-ups, a channel, the chips, and a
strip for the lights and the power light. Lanes from the hosts and chips lie on a 1.27 mm grid, and
those from between them lie halfway, so they do not meet when the table files choose other pins.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hardware.generator.builds import CHIP_GROUND, CHIP_SUPPLY, GATE_PINS, RC522_PINS, Build
from hardware.generator.layout import Area, Point
from hardware.generator.pcb import footprints
from hardware.generator.pcb.footprints import PITCH, SOCKET_PITCH, Footprint
from hardware.generator.pcb.routing import FIVE_VOLTS, GROUND, THREE_VOLTS, Channel, Pad, Router

TITLE, REVISION = "Jungle Companion", "2"
# The hosts' pins fill the width, and this centres them with the grid at 0.
OUTLINE = Area(0.41, 0, 100, 100)
# The Pico takes the fourth corner.
SCREWS: tuple[Point, ...] = ((3.91, 3.5), (96.91, 31), (3.91, 96.5), (96.91, 96.5))
PI_HEADER, PICO_SOCKETS = "Raspberry Pi", "Pico"
READER_GATES, LIGHT_GATES, REGULATOR, POWER_LIGHT = "74HC125", "74AHCT125", "LD1117V33", "Power"
LIGHTS = "lights"
# By the table file's `wiring`. The perfboard ties RST high, so its table files name no such pin.
RESET_PINS = {"spi": 19, "hub": 13}
# In series with that pin. The board's README says why, and how it was chosen.
RESET_GUARD = "270R"

_HOST_FIVE_VOLTS, _HOST_GROUND = Channel(17.3), Channel(23.2)
_HOST_SIGNALS = Channel(24.6, rows=21)
_SOCKET_RAILS = {pin: Channel(42 + row * SOCKET_PITCH) for row, pin in enumerate(RC522_PINS)}
_SOCKET_SUPPLY = Channel(63.5)
_REGULATOR_GROUND, _REGULATOR_IN = Channel(66.04), Channel(70.9)
_CHIP_SIGNALS = Channel(75.2, rows=9)
_CHIP_SUPPLY, _CHIP_GROUND = Channel(84.3), Channel(86.84)
_FRONT_SUPPLY, _FRONT_SIGNALS = Channel(91.3), Channel(92.5, rows=2)
_FRONT_PARTS, _FRONT_GROUND = Channel(95), Channel(98)

_FIRST_BUTTON, _FIRST_READER, _COLUMN = 5.08, 36.83, 6.35
_FIRST_CHIP, _CHIP_PITCH = 8.89, 24.13
_BUTTON_COLUMNS, _READER_COLUMNS = 5, 10
_OFF_GRID, _BETWEEN_PINS, _BESIDE_SOCKET = PITCH / 4, PITCH / 2, 0.75 * PITCH
# Turns that make a part's pins run to the front, and to the left.
_TO_THE_FRONT, _TO_THE_LEFT = 270, 180


class Placed(NamedTuple):
    reference: str
    value: str
    footprint: Footprint
    at: Point
    # In the order of the pins. One that is joined to nothing has the net "".
    pads: tuple[Pad, ...]

    @property
    def nets(self) -> tuple[str, ...]:
        return tuple(pad.net for pad in self.pads)

    @property
    def centre(self) -> Point:
        x, y = self.footprint.outline.centre
        return self.at[0] + x, self.at[1] + y

    @property
    def label(self) -> str:
        if self.footprint is footprints.TEST_POINT:
            return self.value
        if self.value == self.footprint.name:
            return self.reference
        return f"{self.reference} {self.value}"


class Words(NamedTuple):
    text: str
    at: Point
    size: float = 1.2


def _host_nets(build: Build) -> list[str]:
    """The net on each of its 40 pins."""
    host, table = build.host, build.table
    supplies = {"GND": GROUND, host.label(host.five_volts): FIVE_VOLTS}
    nets = [supplies.get(label, "") for label in host.labels]
    for job, net in (("SCK", "host SCK"), ("MOSI", "host MOSI"), ("MISO", "MISO")):
        nets[host.bus_position(job) - 1] = net
    signals = [
        (RESET_PINS[table.wiring], "host RST"),
        *((pin, f"host {LIGHTS} {job}") for job, pin in host.light_pins.items()),
        *((pin, f"{reader} select") for reader, pin in table.select_pins.items()),
        *((pin, f"{button} button") for button, pin in table.button_pins.items()),
    ]
    for pin, net in signals:
        if taken := nets[host.position(pin) - 1]:
            raise ValueError(f"{build.folder}: the circuit board needs pin {pin} for {taken}.")
        nets[host.position(pin) - 1] = net
    return nets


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
        self.hosts = {PI_HEADER: pi.host, PICO_SOCKETS: pico.host}
        self.readers, self.buttons = readers, buttons
        self.parts: list[Placed] = []
        self.words = [Words(TITLE, (28, 3.4), 2.6), Words(f"Revision {REVISION}", (28, 20.3), 2)]
        # By the name that is printed beside each.
        self.sockets: dict[str, Placed] = {}
        self._counts: Counter[str] = Counter()
        self._router = Router()
        self._hosts(pi, pico)
        self._gates(pi)
        for column, reader in enumerate(readers):
            self._reader(reader, _FIRST_READER + column * _COLUMN)
        for column, button in enumerate(sorted(buttons, key=lambda name: name != "bell")):
            self._button(button, _FIRST_BUTTON + column * _COLUMN)
        self._bus()
        self._reset()
        self._lights()
        self._regulator()
        self._power_light()
        self._test_points()
        self.tracks, self.vias = self._router.route({p for part in self.parts for p in part.pads})

    def _place(
        self, kind: str, value: str, footprint: Footprint, at: Point, nets: Sequence[str]
    ) -> tuple[Pad, ...]:
        self._counts[kind] += 1
        pads = tuple(
            Pad(net, round(at[0] + x, 3), round(at[1] + y, 3))
            for net, (x, y) in zip(nets, footprint.pins, strict=True)
        )
        self.parts.append(Placed(f"{kind}{self._counts[kind]}", value, footprint, at, pads))
        return pads

    def _hosts(self, pi: Build, pico: Build) -> None:
        """The Pi's header ends between the Pico's sockets, so its plug keeps a Pico out."""
        header, strip = footprints.BOX_HEADER.turned(270), footprints.SOCKET_STRIP
        pico_nets = _host_nets(pico)
        pi_pads = self._place("J", PI_HEADER, header, (53.34, 10.16), _host_nets(pi))
        back = self._place("J", PICO_SOCKETS, strip.turned(270), (99.06, 2.54), pico_nets[:20])
        front_strip = strip.turned(90)._replace(first_pin=21)
        front = self._place("J", PICO_SOCKETS, front_strip, (50.8, 20.32), pico_nets[20:])
        channels = {GROUND: _HOST_GROUND, FIVE_VOLTS: _HOST_FIVE_VOLTS}
        rows = (pi_pads[::2], -_BETWEEN_PINS), (back, _BETWEEN_PINS), (pi_pads[1::2] + front, 0)
        for pads, aside in rows:
            for pad in pads:
                if pad.net:
                    self._router.join(pad, channels.get(pad.net, _HOST_SIGNALS), aside=aside)
        self.words += [
            Words("pin 1", (60.7, 10.16)),
            Words("A Pi OR a Pico", (78, 11.43), 1.8),
            Words("USB >", (95.5, 11.43), 1.5),
            Words("Readers, from the square pad: " + " ".join(RC522_PINS), (65, 34.8)),
        ]

    def _socket(self, name: str, at: Point, nets: Sequence[str], turn: int) -> tuple[Pad, ...]:
        footprint = footprints.keyed_socket(len(nets)).turned(turn)
        pads = self._place("J", footprint.name, footprint, at, nets)
        self.sockets[name] = self.parts[-1]
        return pads

    def _resistor(self, value: str, at: Point, *nets: str, turn: int = 0) -> tuple[Pad, ...]:
        return self._place("R", value, footprints.RESISTOR.turned(turn), at, nets)

    def _pull_up(self, net: str, x: float, *channels: Channel, lane: float) -> None:
        at = x, _SOCKET_SUPPLY.top
        supply, signal = self._resistor("10k", at, THREE_VOLTS, net, turn=_TO_THE_FRONT)
        self._router.join(supply, _SOCKET_SUPPLY)
        self._router.join(signal, *channels, aside=lane - x)

    def _reader(self, reader: str, x: float) -> None:
        own = {"SDA": f"{reader} select", "MISO": f"{reader} MISO", "IRQ": ""}
        nets = [own.get(pin, pin) for pin in RC522_PINS]
        pads = self._socket(reader, (x, _SOCKET_RAILS["SDA"].top), nets, _TO_THE_FRONT)
        pins = dict(zip(RC522_PINS, pads, strict=True))
        self.words.append(Words(reader.removeprefix("liana-"), (x - 0.5, 37.8), 1.6))
        self._router.join(pins["SDA"], _HOST_SIGNALS, _CHIP_SIGNALS, aside=-_BESIDE_SOCKET)
        self._router.join(pins["MISO"], _CHIP_SIGNALS, aside=_BESIDE_SOCKET)
        for shared in ("SCK", "MOSI", "GND", "RST"):
            self._router.join(pins[shared], _SOCKET_RAILS[shared])
        self._router.join(pins["3.3V"], _SOCKET_SUPPLY)
        self._pull_up(own["SDA"], x, _CHIP_SIGNALS, lane=x - _BESIDE_SOCKET)
        self._pull_up(own["MISO"], x + _COLUMN / 2, _CHIP_SIGNALS, lane=x + _BESIDE_SOCKET)

    def _button(self, button: str, x: float) -> None:
        rail, net = _SOCKET_RAILS["GND"], f"{button} button"
        nets = ("bell contact" if button == "bell" else net, GROUND)
        to_host, ground = self._socket(button, (x, rail.top - SOCKET_PITCH), nets, _TO_THE_FRONT)
        self.words.append(Words(button, (x - 0.5, 57.9)))
        self._router.join(ground, rail)
        if button == "bell":
            contact = to_host
            guarded, to_host = self._resistor("1k", (x, 42), contact.net, net)
            self._router.connect(contact, guarded)
        self._router.join(to_host, _HOST_SIGNALS, aside=_OFF_GRID)

    def _bus(self) -> None:
        self._pull_up("MISO", _FIRST_READER - _COLUMN, _HOST_SIGNALS, _CHIP_SIGNALS, lane=27.305)
        for net, at in (("SCK", (19.685, 42)), ("MOSI", (13.335, 47))):
            host, rail = self._resistor("47R", at, f"host {net}", net)
            self._router.join(host, _HOST_SIGNALS)
            self._router.join(rail, _SOCKET_RAILS[net])

    def _reset(self) -> None:
        """The pull-up is on the host's side, where it adds nothing to the guard's voltage drop."""
        lane = 32.385
        self._pull_up("host RST", _FIRST_READER - _COLUMN / 2, _HOST_SIGNALS, lane=lane)
        host, rail = self._resistor(
            RESET_GUARD, (31.75, 60.15), "host RST", "RST", turn=_TO_THE_LEFT
        )
        self._router.join(host, _HOST_SIGNALS, aside=lane - host.x)
        self._router.join(rail, _SOCKET_RAILS["RST"])

    def _chip(
        self, value: str, column: int, supply: str, gates: Sequence[Sequence[str] | None]
    ) -> dict[str, Pad]:
        """Each gate is its enable, input and output, or spare. Gives the signals' pads, by net."""
        nets = {CHIP_GROUND: GROUND, CHIP_SUPPLY: supply}
        for pins, gate in zip(GATE_PINS, gates, strict=True):
            nets.update(zip(pins, gate or (supply, GROUND, ""), strict=True))
        x, y = _FIRST_CHIP + column * _CHIP_PITCH, _CHIP_GROUND.top + PITCH
        in_order = [nets[pin] for pin in sorted(nets)]
        pads = self._place("U", value, footprints.DIP_14.turned(90), (x, y), in_order)
        ceramic = footprints.CERAMIC.turned(_TO_THE_FRONT)
        pads += self._place("C", "100n", ceramic, (x - 4.2, _CHIP_SUPPLY.top), (supply, GROUND))
        rails = {supply: _CHIP_SUPPLY, GROUND: _CHIP_GROUND}
        for pad in pads:
            if pad.net in rails:
                self._router.join(pad, rails[pad.net])
            elif pad.net.startswith(LIGHTS):
                self._router.join(pad, _FRONT_SIGNALS)
            elif pad.net:
                aside = _BETWEEN_PINS if pad.y > _CHIP_GROUND.top else 0
                self._router.join(pad, _CHIP_SIGNALS, aside=aside)
        return {pad.net: pad for pad in pads}

    def _gates(self, build: Build) -> None:
        for column, (_, chip) in enumerate(groupby(build.gates, lambda gate: gate.chip), 1):
            readers = [gate.reader for gate in chip]
            gates = [(f"{r} select", f"{r} MISO", "MISO") if r else None for r in readers]
            self._chip(READER_GATES, column, THREE_VOLTS, gates)

    def _lights(self) -> None:
        lanes = {"data": 8.255, "clock": 9.525}
        gates = [(GROUND, f"host {LIGHTS} {job}", f"{LIGHTS} {job}") for job in lanes]
        chip = self._chip(LIGHT_GATES, 0, FIVE_VOLTS, [*gates, None, None])
        for (job, x), row in zip(lanes.items(), (_FRONT_PARTS, _FRONT_GROUND), strict=True):
            gate_input = chip[f"host {LIGHTS} {job}"]
            self._router.link(gate_input.net, x, _HOST_SIGNALS, _CHIP_SIGNALS)
            signal, ground = self._resistor("10k", (gate_input.x, row.top), gate_input.net, GROUND)
            self._router.connect(gate_input, signal)
            self._router.join(ground, _FRONT_GROUND)
        nets = (FIVE_VOLTS, *(output for *_, output in gates), GROUND)
        channels = (_FRONT_SUPPLY, _FRONT_SIGNALS, _FRONT_SIGNALS, _FRONT_GROUND)
        for pad, channel in zip(self._socket(LIGHTS, (35, 95), nets, 0), channels, strict=True):
            self._router.join(pad, channel)
        self.words += [
            Words(LIGHTS, (28.8, 94.6)),
            *(
                Words(name, (35 + pin * SOCKET_PITCH, 91.6), 0.8)
                for pin, name in enumerate(("5V", "DI", "CI", "GND"))
            ),
        ]

    def _regulator(self) -> None:
        rails = {GROUND: _REGULATOR_GROUND, THREE_VOLTS: _SOCKET_SUPPLY, FIVE_VOLTS: _REGULATOR_IN}
        for pad in self._place("U", REGULATOR, footprints.TO_220, (12.7, 68), list(rails)):
            self._router.join(pad, rails[pad.net])
        self.words += [Words("LIVE TAB", (15.3, 61.6)), Words("3.3 V", (15.3, 63.5))]
        for value, shape, x, net in (
            ("10u", footprints.TANTALUM, 23.9, FIVE_VOLTS),
            ("10u", footprints.TANTALUM, 23.9, THREE_VOLTS),
            ("100u", footprints.ELECTROLYTIC, 6, THREE_VOLTS),
        ):
            at = x, rails[net].top
            plus, minus = self._place("C", value, shape.turned(_TO_THE_FRONT), at, (net, GROUND))
            self._router.join(plus, rails[net])
            aside = _BESIDE_SOCKET if net == FIVE_VOLTS else 0
            self._router.join(minus, _REGULATOR_GROUND, aside=aside)
        link = self._router.link
        link(FIVE_VOLTS, 1.5, _HOST_FIVE_VOLTS, _REGULATOR_IN, _CHIP_SUPPLY, _FRONT_SUPPLY)
        link(THREE_VOLTS, 99.2, _SOCKET_SUPPLY, _CHIP_SUPPLY, _FRONT_SUPPLY)
        link(GROUND, 2.9, _HOST_GROUND, _SOCKET_RAILS["GND"], _REGULATOR_GROUND, _CHIP_GROUND)
        link(GROUND, 48.26, _CHIP_GROUND, _FRONT_GROUND)

    def _power_light(self) -> None:
        net, y = "power light", _FRONT_PARTS.top
        supply, resistor = self._resistor("1k", (69, y), THREE_VOLTS, net)
        lamp = footprints.LED.turned(_TO_THE_LEFT)
        cathode, anode = self._place("D", POWER_LIGHT, lamp, (86, y), (GROUND, net))
        self._router.join(supply, _FRONT_SUPPLY)
        self._router.connect(resistor, anode)
        self._router.join(cathode, _FRONT_GROUND)

    def _test_points(self) -> None:
        places: dict[str, tuple[Point, Channel]] = {
            FIVE_VOLTS: ((52, 95), _FRONT_SUPPLY),
            GROUND: ((57.5, 95), _FRONT_GROUND),
            THREE_VOLTS: ((63, 95), _FRONT_SUPPLY),
            "SCK": ((98.4, 44.5), _SOCKET_RAILS["SCK"]),
            "MOSI": ((98.4, 50), _SOCKET_RAILS["MOSI"]),
            "RST": ((98.4, 57), _SOCKET_RAILS["RST"]),
            "MISO": ((27.305, 38.9), _HOST_SIGNALS),
        }
        for net, (at, channel) in places.items():
            [pad] = self._place("TP", net, footprints.TEST_POINT, at, [net])
            self._router.join(pad, channel)
