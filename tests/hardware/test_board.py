"""The committed circuit board, read as text, against the table files and the makers' pinouts."""

import csv
import math
import re
import shutil
import tomllib
from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple
from zipfile import ZipFile

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.generator.builds import HARDWARE
from hardware.generator.layout import GATE_BOARD, PLACES
from hardware.generator.outputs import circuit_board, is_drawn

# Each from pin 1. The 74HC125's is table 2 of NXP's datasheet, rev. 5.
HC125 = "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC"
LD1117 = "GND OUT IN"
PICO = """GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 EN GND VSYS VBUS"""
PI = " ".join(
    p.name for _, p in sorted(PiBoardInfo.from_revision(0xC03111).headers["J8"].pins.items())
)
READER = "SDA SCK MOSI MISO IRQ GND RST 3.3V"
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


def read(name):
    return (HARDWARE / "board" / name).read_text(encoding="utf-8")


TEXT = read("board.kicad_pcb")


class Part(NamedTuple):
    reference: str
    value: str
    at: tuple
    numbers: list
    nets: list
    holes: list

    def pins(self, names):
        return dict(zip(names.split(), self.nets, strict=True))

    @property
    def places(self):
        return [(self.at[0] + x, self.at[1] + y) for x, y in self.holes]


def read_part(text):
    pads = re.findall(r'\(pad "(\d+)" .*?\(at (\S+) (\S+)\).*?(?:\(net \d+ "(.*)"\))?\)\n', text)
    return Part(
        *re.findall(r'fp_text (?:reference|value) "(.*?)"', text),
        tuple(map(float, re.search(r"\(at (\S+) (\S+)\)", text).groups())),
        [int(number) for number, *_ in pads],
        [net for *_, net in pads],
        [(float(x), float(y)) for _, x, y, _ in pads],
    )


PARTS = [read_part(text) for text in TEXT.split("(footprint ")[1:] if "board_only" not in text]
FITTED = [part for part in PARTS if not part.reference.startswith("TP")]


def parts(value):
    return [part for part in PARTS if part.value.startswith(value)]


def table(build):
    return tomllib.loads((HARDWARE / build / "table.toml").read_text(encoding="utf-8"))


def added_by_the_readme(build):
    """The lines that a builder is told to add to the table file."""
    row = re.search(rf"(?m)^\| \[{build}\]\(.*", read("README.md"))[0]
    return tomllib.loads("\n".join(re.findall("`(.*?)`", row)))


def socket_marked(name):
    """Found as a builder finds it: by the word printed beside it."""
    at = re.search(rf'gr_text "{name.removeprefix("liana-")}" \(at (\S+) (\S+)', TEXT).groups()
    word = tuple(map(float, at))
    return min(parts("JST XH"), key=lambda s: min(math.dist(word, hole) for hole in s.places))


def gates(value):
    chips = [chip.pins(HC125) for chip in parts(value)]
    return sorted((c[f"{n}OE"], c[f"{n}A"], c[f"{n}Y"]) for c in chips for n in "1234")


def reset_guard():
    [guard] = [part for part in FITTED if part.reference[0] == "R" and "RST" in part.nets]
    return guard


READERS = list(table("full")["select_pins"])


@pytest.mark.parametrize("build", HOSTS)
def test_each_host_pin_reaches_the_socket_that_its_table_file_names_and_no_other(build):
    value, names, prefix, fixed = HOSTS[build]
    file = table(build) | added_by_the_readme(build)
    pins = file["select_pins"] | file["button_pins"]
    wanted = {pin: socket_marked(name).nets[0] for name, pin in pins.items()}
    [guard] = [part for part in parts("1k") if wanted[pins["bell"]] in part.nets]
    wanted[pins["bell"]] = guard.nets[1]
    wanted[file["reset_pin"]] = reset_guard().nets[0]
    drivers = {output: gate_input for _, gate_input, output in gates("74AHCT125")}
    lights = socket_marked("lights").pins("5V data clock GND")
    wanted |= {pin: drivers[lights[job]] for job, pin in file["light_pins"].items()}
    assert len(set(wanted.values())) == 18
    by_name = {f"{prefix}{pin}": net for pin, net in wanted.items()} | fixed | {"GND": "GND"}
    assert [number for part in parts(value) for number in part.numbers] == list(range(1, 41))
    nets = [net for part in parts(value) for net in part.nets]
    assert nets == [by_name.get(name, "") for name in names.split()]


def test_each_reader_has_the_bus_and_a_gate_that_its_own_select_opens():
    chips = [chip.pins(HC125) for chip in parts("74HC125")]
    assert [(chip["VCC"], chip["GND"]) for chip in chips] == 3 * [("3.3V", "GND")]
    wanted = 2 * [("3.3V", "GND", "")]
    for reader in READERS:
        pins = socket_marked(reader).pins(READER)
        assert all(pins[name] == name for name in ("SCK", "MOSI", "GND", "RST", "3.3V"))
        assert (pins["MISO"], pins["IRQ"]) == (f"{reader} MISO", "")
        wanted.append((pins["SDA"], pins["MISO"], "MISO"))
    assert gates("74HC125") == sorted(wanted)


def test_the_lights_have_five_volts_and_two_gates_that_are_always_open():
    chip = parts("74AHCT125")[0].pins(HC125)
    assert (chip["VCC"], chip["GND"]) == ("5V", "GND")
    assert socket_marked("lights").nets == ["5V", "lights data", "lights clock", "GND"]
    driven = [("GND", f"host lights {job}", f"lights {job}") for job in ("clock", "data")]
    assert gates("74AHCT125") == 2 * [("5V", "GND", "")] + driven


def test_the_supply_resistors_and_buttons():
    assert parts("LD1117")[0].pins(LD1117) == {"GND": "GND", "OUT": "3.3V", "IN": "5V"}
    assert {part.value for part in FITTED if "5V" in part.nets} == {
        *("Raspberry Pi", "Pico", "LD1117V33", "10u"),
        *("74AHCT125", "100n", "JST XH 1x4 2.5 mm"),
    }
    assert [part.nets for part in parts("10u")] == [["5V", "GND"], ["3.3V", "GND"]]
    assert [part.nets for part in parts("100u")] == [["3.3V", "GND"]]
    assert [part.nets for part in parts("100n")] == 3 * [["3.3V", "GND"]] + [["5V", "GND"]]
    assert [part.nets for part in parts("47R")] == [["host SCK", "SCK"], ["host MOSI", "MOSI"]]
    pulled_up = ["MISO", "host RST", *(f"{r} {job}" for r in READERS for job in ("select", "MISO"))]
    pulls = [["3.3V", net] for net in pulled_up]
    pulls += [[f"host lights {job}", "GND"] for job in ("data", "clock")]
    assert sorted(part.nets for part in parts("10k")) == sorted(pulls)
    assert [part.nets[1] for part in parts("JST XH 1x2")] == 5 * ["GND"]
    lamp = parts("Power")[0].pins("cathode anode")
    assert lamp["cathode"] == "GND"
    assert ["3.3V", lamp["anode"]] in [part.nets for part in parts("1k")]


def test_the_reset_guard_survives_a_bridged_reader_and_still_resets_ten():
    guard = reset_guard()
    assert guard.nets == ["host RST", "RST"]
    ohms = int(guard.value.removesuffix("R"))
    assert f"{guard.reference}, of {ohms} Ω" in read("README.md")
    # The worst case for each: 5% resistors, a high supply, and a pin of 0 or of 100 ohms.
    assert 3.4 / (0.95 * ohms) < 0.016
    pin, readers = 100, 10_000 / len(READERS)
    chain = 1.05 * ohms + readers
    at_the_pin = pin / (pin + 1 / (1 / chain + 1 / 10_000))
    assert 1 - (1 - at_the_pin) * readers / chain < 0.3


def test_each_test_point_is_on_the_net_printed_beside_it():
    points = {part.value: part.nets for part in PARTS if part not in FITTED}
    assert points == {net: [net] for net in ("5V", "3.3V", "GND", "SCK", "MOSI", "MISO", "RST")}


@pytest.mark.parametrize(
    ("value", "holes"),
    [
        ("74HC125", {7: (15.24, 0), 8: (15.24, -7.62), 14: (0, -7.62)}),
        ("74AHCT125", {7: (15.24, 0), 8: (15.24, -7.62), 14: (0, -7.62)}),
        ("Pico", {20: (-48.26, 0), 21: (-48.26, 17.78), 40: (0, 17.78)}),
        ("Raspberry Pi", {2: (0, 2.54), 39: (-48.26, 0)}),
        ("LD1117", {2: (2.54, 0), 3: (5.08, 0)}),
    ],
)
def test_no_part_is_mirrored(value, holes):
    places = [place for part in parts(value) for place in part.places]
    for pin, (x, y) in holes.items():
        assert places[pin - 1] == pytest.approx((places[0][0] + x, places[0][1] + y))


def drawn_pins(sheet):
    """Where each pin of the schematic ends, by its part and number."""
    library = dict(re.findall(r'(?s)\(symbol "(\w+)_1"\n(.*?)\n    \)', sheet))
    placed = re.findall(r'lib_id "board:(\w+)"\) \(at (\S+) (\S+) 0\) \(unit (\d)', sheet)
    for reference, x, y, unit in placed:
        symbol = library[f"{reference}_{unit}"]
        for dx, dy, number in re.findall(r'\(pin .*?\(at (\S+) (\S+) .*number "(\d+)"', symbol):
            yield (reference, int(number)), spot(float(x) + float(dx), float(y) - float(dy))


def spot(x, y):
    return round(float(x), 2), round(float(y), 2)


def test_the_schematics_wires_and_labels_give_every_pin_the_net_that_it_has_on_the_board():
    sheet = read("board.kicad_sch")
    joined = {}
    for ends in re.findall(r"\(wire \(pts \(xy (\S+) (\S+)\) \(xy (\S+) ([\d.]+)", sheet):
        a, b = spot(*ends[:2]), spot(*ends[2:])
        wire = joined.get(a, {a}) | joined.get(b, {b})
        joined |= dict.fromkeys(wire, wire)
    names = defaultdict(set)
    for name, x, y in re.findall(r'\(label "(.*?)" \(at (\S+) (\S+)', sheet):
        for place in joined[spot(x, y)]:
            names[place].add(name)
    drawn = {pin: " and ".join(names[place]) for pin, place in drawn_pins(sheet)}
    assert drawn == {
        (part.reference, number): net
        for part in PARTS
        for number, net in zip(part.numbers, part.nets, strict=True)
    }


def rows(name):
    return list(csv.DictReader(read(name).splitlines()))


def test_the_parts_list_has_each_part_and_chip_socket_once_with_its_makers_number():
    listed = [(name, row) for row in rows("parts.csv") for name in row["Designator"].split(",")]
    wanted = [(part.reference, part.value) for part in FITTED]
    wanted += [(f"X{chip.reference}", "Chip socket") for chip in parts("74")]
    assert Counter((name, row["Comment"]) for name, row in listed) == Counter(wanted)
    assert all(row["Manufacturer"] and row["Manufacturer Part Number"] for _, row in listed)


def test_a_board_house_is_told_to_solder_everything_but_the_chips():
    notes = {n: row["Notes"] for row in rows("parts.csv") for n in row["Designator"].split(",")}
    chips = {chip.reference for chip in parts("74")}
    assert {name for name in notes if notes[name].startswith("Do not solder")} == chips
    placed = [row["Designator"] for row in rows("placement.csv")]
    assert sorted(placed) == sorted(notes.keys() - chips)


def test_the_placement_file_puts_each_part_over_its_holes_and_the_right_way_round():
    by_name = {part.reference: part for part in FITTED}
    for row in rows("placement.csv"):
        part = by_name[row["Designator"].removeprefix("X")]
        x, y = (float(row[axis].removesuffix("mm")) for axis in ("Mid X", "Mid Y"))
        assert math.dist((x, -y), [fmean(axis) for axis in zip(*part.places, strict=True)]) < 1
        # Unturned, a chip's or a header's first row runs to the front, and any other to the right.
        dx, dy = part.holes[2 if part.value == "Raspberry Pi" else 1]
        unturned = -90 if len(part.holes) >= 14 else 0
        assert int(row["Rotation"]) == round(math.degrees(math.atan2(-dy, dx)) - unturned) % 360


def drilled(drill_file):
    holes = re.findall(r"(?m)^X([\d.]+)Y-([\d.]+)", drill_file.decode())
    return [(float(x), float(y)) for x, y in holes]


def test_the_committed_order_drills_this_boards_holes():
    with ZipFile(HARDWARE / "board/gerbers.zip") as order:
        kinds = sorted(name.rpartition(".")[2] for name in order.namelist())
        plated, screws = (drilled(order.read(f"board-{kind}.drl")) for kind in ("PTH", "NPTH"))
    assert kinds == ["drl", "drl", "gbl", "gbo", "gbs", "gm1", "gtl", "gto", "gts"]
    wanted = [place for part in PARTS for place in part.places]
    wanted += [(float(x), float(y)) for x, y in re.findall(r"\(via \(at (\S+) (\S+)\)", TEXT)]
    assert sorted(plated) == sorted((round(x, 3), round(y, 3)) for x, y in wanted)
    assert len(screws) == 4


@pytest.mark.parametrize("changed", ["board.kicad_pcb", "board.kicad_pro", "gerbers.zip"])
def test_gerbers_that_are_not_this_boards_are_noticed_with_no_tool(tmp_path, changed):
    folder = shutil.copytree(HARDWARE / "board", tmp_path / "board")
    assert is_drawn(folder / "board.kicad_pcb")
    (folder / changed).write_text("another")
    assert not is_drawn(folder / "board.kicad_pcb")


def test_it_is_100_mm_square():
    edge = re.search(r'gr_rect \(start (.*?)\) \(end (.*?)\) \(layer "Edge.Cuts"', TEXT).groups()
    (left, top), (right, foot) = (map(float, corner.split()) for corner in edge)
    assert (right - left, foot - top) == pytest.approx((100, 100))


@pytest.mark.parametrize(("pin", "job"), [(19, "host RST"), (21, "host lights clock")])
def test_a_table_file_may_not_take_a_pin_that_the_board_has_wired(tmp_path, pin, job):
    file = shutil.copytree(HARDWARE, tmp_path / "hardware") / "full/table.toml"
    file.write_text(file.read_text().replace("liana-9 = 26", f"liana-9 = {pin}"))
    with pytest.raises(ValueError, match=f"full: the circuit board needs pin {pin} for {job}"):
        circuit_board(tmp_path / "hardware")


def test_leads_of_200_mm_reach_with_the_sockets_where_the_perfboard_would_be():
    across = {reader: socket_marked(reader).at[0] for reader in PLACES}
    middle = fmean(across.values())
    x, y = GATE_BOARD.centre
    for reader, place in PLACES.items():
        drop_and_slack = place.lead - math.dist(place.pins, (x, y))
        assert drop_and_slack + math.dist(place.pins, (x + across[reader] - middle, y)) <= 200
