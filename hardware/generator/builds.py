"""A build: its table file, and every wire that follows from it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from companion.devices.table_file import TableFile, load_table_file
from companion.sensing.signals import SLOT
from hardware.generator.hosts import HOSTS, Host

HARDWARE = Path(__file__).parent.parent
RC522_PINS = ("SDA", "SCK", "MOSI", "MISO", "IRQ", "GND", "RST", "3.3V")
LEAD_COLOURS = {
    "SDA": "yellow",
    "SCK": "orange",
    "MOSI": "blue",
    "MISO": "green",
    "GND": "black",
    "3.3V": "red",
}
# A 74HC125's four gates, each as its pins: enable (active low), input, output.
GATE_PINS = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))
CHIP_GROUND, CHIP_SUPPLY = 7, 14


class Wire(NamedTuple):
    position: int
    to: str
    colour: str


class Gate(NamedTuple):
    chip: str
    enable: int
    input: int
    output: int
    reader: str | None


@dataclass(frozen=True)
class Build:
    folder: str
    title: str
    table: TableFile

    def __post_init__(self) -> None:
        if self.table.second_bus:
            raise ValueError(f"{self.folder}: the diagrams cannot show a second_bus.")

    @property
    def host(self) -> Host:
        return HOSTS[self.table.wiring]

    @property
    def gates(self) -> list[Gate]:
        """Every gate on the gate board, spare ones too. A lone reader needs no such board."""
        readers = self.table.readers
        chips = -(-len(readers) // len(GATE_PINS)) if len(readers) > 1 else 0
        waiting = iter(readers)
        return [
            Gate(f"U{chip + 1}", *pins, next(waiting, None))
            for chip in range(chips)
            for pins in GATE_PINS
        ]

    @property
    def harnesses(self) -> dict[str, list[Wire]]:
        """The wires that leave the host, by the diagram that shows them."""
        host, table = self.host, self.table
        bus = [Wire(host.bus_position(j), j, LEAD_COLOURS[j]) for j in ("SCK", "MOSI", "MISO")]
        bus.append(Wire(host.bus_ground, "GND", "black"))
        buttons = [
            Wire(host.position(pin), name, "violet") for name, pin in table.button_pins.items()
        ]
        buttons.append(Wire(host.button_ground, "common", "black"))
        if not self.gates:
            select = Wire(host.position(table.select_pins[SLOT]), "SDA", LEAD_COLOURS["SDA"])
            supply = Wire(host.three_volts, "3.3V", LEAD_COLOURS["3.3V"])
            return {"reader": [select, *bus, supply], "buttons": buttons}
        power = [
            Wire(host.five_volts, "regulator IN", "brown"),
            Wire(host.power_ground, "regulator GND", "black"),
        ]
        selects = [
            Wire(
                host.position(table.select_pins[gate.reader]),
                f"{gate.chip} pin {gate.enable} ({gate.reader})",
                LEAD_COLOURS["SDA"],
            )
            for gate in self.gates
            if gate.reader
        ]
        lights = [
            Wire(host.position(host.light_pins["data"]), "74AHCT125 pin 2 (data)", "green"),
            Wire(host.position(host.light_pins["clock"]), "74AHCT125 pin 5 (clock)", "orange"),
            Wire(host.light_ground, f"74AHCT125 pin {CHIP_GROUND} (GND)", "black"),
        ]
        return {"bus": power + bus, "selects": selects, "buttons": buttons, "lights": lights}

    @property
    def wires(self) -> list[tuple[Wire, str]]:
        """Each wire, with its far end in full."""
        parts = {"reader": "reader: ", "buttons": "button: ", "lights": "lights: "}
        return sorted(
            (wire, parts.get(harness, "gate board: ") + wire.to)
            for harness, wires in self.harnesses.items()
            for wire in wires
        )


def load_builds(hardware: Path) -> list[Build]:
    builds = [
        Build(name, f"the {name} build", load_table_file(hardware / name / "table.toml"))
        for name in ("starter", "full", "hub")
    ]
    hub = builds[-1].table
    lone = replace(hub, select_pins={SLOT: hub.select_pins[SLOT]})
    return [*builds, Build("hub/one-reader", "the hub with one reader", lone)]
