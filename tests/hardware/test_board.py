"""The committed circuit board, read as text, against the table files and the makers' pinouts."""

import csv
import math
import re
import tomllib
from collections import Counter
from typing import NamedTuple

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.generator.builds import HARDWARE
from hardware.generator.layout import GATE_BOARD, PLACES
from hardware.generator.outputs import circuit_board

# Each from pin 1. The 74HC125's is table 2 of NXP's datasheet, rev. 5.
HC125 = "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC"
LM1117 = "GND OUT IN"
PICO = """GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 EN GND VSYS VBUS"""
PI = " ".join(
    p.name for _, p in sorted(PiBoardInfo.from_revision(0xC03111).headers["J8"].pins.items())
)
# An RC522's own order, less IRQ and RST.
READER = "SDA SCK MOSI MISO GND 3.3V"
HOSTS = {
    "full": (
        "Raspberry Pi",
        PI,
        "GPIO",
        {"5V": "5V", "GPIO11": "host SCK", "GPIO10": "host MOSI", "GPIO9": "MISO"},
    ),
    "hub": (
        "Pico",
        PICO,
        "GP",
        {"VBUS": "5V", "GP18": "host SCK", "GP19": "host MOSI", "GP16": "MISO"},
    ),
}
TEXT = (HARDWARE / "board/board.kicad_pcb").read_text(encoding="utf-8")


class Part(NamedTuple):
    reference: str
    value: str
    x: float
    nets: list
    holes: list

    def pins(self, names):
        return dict(zip(names.split(), self.nets, strict=True))


def read_part(text):
    pads = re.findall(r'\(pad "(\d+)" .*?\(at (\S+) (\S+)\).*?(?:\(net \d+ "(.*)"\))?\)\n', text)
    assert [int(pad[0]) for pad in pads] == list(range(1, len(pads) + 1))
    return Part(
        *re.findall(r'fp_text (?:reference|value) "(.*?)"', text),
        float(re.search(r"\(at (\S+)", text)[1]),
        [net for *_, net in pads],
        [(float(x), float(y)) for _, x, y, _ in pads],
    )


PARTS = [read_part(text) for text in TEXT.split("(footprint ")[1:]]


def parts(value):
    return [part for part in PARTS if part.value.startswith(value)]


def table(build):
    return tomllib.loads((HARDWARE / build / "table.toml").read_text(encoding="utf-8"))


def socket_marked(name):
    """Found as a builder finds it: by the word printed behind it."""
    x = float(re.search(rf'gr_text "{name.removeprefix("liana-")}" \(at (\S+)', TEXT)[1])
    return min(parts("JST XH"), key=lambda socket: abs(socket.x - x))


READERS = list(table("full")["select_pins"])


@pytest.mark.parametrize("build", HOSTS)
def test_each_host_pin_reaches_the_socket_that_its_table_file_names_and_no_other(build):
    value, names, prefix, fixed = HOSTS[build]
    pins = table(build)["select_pins"] | table(build)["button_pins"]
    wanted = {f"{prefix}{pin}": socket_marked(name).nets[0] for name, pin in pins.items()}
    assert len(set(wanted.values())) == 15
    wanted |= fixed | {"GND": "GND"}
    [host] = parts(value)
    assert host.nets == [wanted.get(name, "") for name in names.split()]


def test_each_reader_has_the_bus_and_a_gate_that_its_own_select_opens():
    chips = [chip.pins(HC125) for chip in parts("74HC125")]
    assert [(chip["VCC"], chip["GND"]) for chip in chips] == 3 * [("3.3V", "GND")]
    wanted = 2 * [("3.3V", "GND", "")]
    for reader in READERS:
        pins = socket_marked(reader).pins(READER)
        assert all(pins[name] == name for name in ("SCK", "MOSI", "GND", "3.3V"))
        assert pins["MISO"] == f"{reader} MISO"
        wanted.append((pins["SDA"], pins["MISO"], "MISO"))
    gates = [(chip[f"{n}OE"], chip[f"{n}A"], chip[f"{n}Y"]) for chip in chips for n in "1234"]
    assert sorted(gates) == sorted(wanted)


def test_the_supply_resistors_and_buttons():
    assert parts("LM1117")[0].pins(LM1117) == {"GND": "GND", "OUT": "3.3V", "IN": "5V"}
    assert {part.value for part in PARTS if "5V" in part.nets} == {
        "Raspberry Pi",
        "Pico",
        "LM1117T-3.3",
        "10u",
    }
    assert [part.nets for part in parts("10u")] == [["5V", "GND"], ["3.3V", "GND"]]
    assert [part.nets for part in parts("100n")] == 3 * [["3.3V", "GND"]]
    assert [part.nets for part in parts("47R")] == [["SCK", "host SCK"], ["MOSI", "host MOSI"]]
    pulled = ["MISO", *(f"{reader} {job}" for reader in READERS for job in ("select", "MISO"))]
    assert sorted(part.nets for part in parts("10k")) == sorted(["3.3V", net] for net in pulled)
    assert [part.nets[1] for part in parts("JST XH 1x2")] == 5 * ["GND"]


@pytest.mark.parametrize(
    ("value", "holes"),
    [
        ("74HC125", {7: (15.24, 0), 8: (15.24, -7.62), 14: (0, -7.62)}),
        ("Pico", {20: (-48.26, 0), 21: (-48.26, 17.78), 40: (0, 17.78)}),
        ("Raspberry Pi", {2: (0, 2.54), 39: (-48.26, 0)}),
        ("LM1117", {2: (2.54, 0), 3: (5.08, 0)}),
    ],
)
def test_no_part_is_mirrored(value, holes):
    assert {pin: parts(value)[0].holes[pin - 1] for pin in holes} == holes


def test_the_parts_list_has_each_part_once():
    with (HARDWARE / "board/parts.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    listed = Counter(
        (name, row["Comment"]) for row in rows for name in row["Designator"].split(",")
    )
    assert listed == Counter((part.reference, part.value) for part in PARTS)


def test_leads_of_200_mm_reach_with_the_sockets_where_the_perfboard_would_be():
    sockets = circuit_board(HARDWARE).sockets
    middle = sum(sockets[reader][0] for reader in PLACES) / len(PLACES)
    x, y = GATE_BOARD.centre
    for reader, place in PLACES.items():
        drop_and_slack = place.lead - math.dist(place.pins, (x, y))
        assert drop_and_slack + math.dist(place.pins, (x + sockets[reader][0] - middle, y)) <= 200
