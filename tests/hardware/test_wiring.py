"""The wiring would work, as far as paper can tell."""

import re

import pytest
from gpiozero.pins.pi import PiBoardInfo

from companion.devices.table_file import load_table_file
from hardware.generator.builds import HARDWARE, load_builds
from hardware.generator.gate_board import pin_jobs
from hardware.generator.hosts import HOSTS
from hardware.generator.pages import lights_ma, supplies, wiring_page
from hardware.generator.shopping import parts

BUILDS = {build.folder: build for build in load_builds(HARDWARE)}
each_build = pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)
HC125 = "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC"


def test_the_pis_header_is_the_one_that_gpiozero_knows():
    pins = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins
    ours = {n: HOSTS["spi"].label(n).replace(" ", "") for n in range(1, 41)}
    assert ours == {n: pin.name for n, pin in pins.items()}


def test_the_picos_header_has_each_gpio_in_order_between_its_grounds():
    labels = HOSTS["hub"].labels
    assert [int(label) for label in labels if label.isdigit()] == sorted(HOSTS["hub"].pinout.pins)
    assert [n for n, label in enumerate(labels, 1) if "GND" in label] == list(range(3, 41, 5))


@each_build
def test_no_header_pin_takes_two_wires(build):
    positions = [wire.position for wire, _ in build.wires]
    assert len(positions) == len(set(positions))


@each_build
def test_supplies_and_grounds_come_from_the_right_pins(build):
    sources = {wire.to: build.host.label(wire.position) for wire, _ in build.wires}
    assert sources["GND"] == sources["common"] == "GND"
    if build.gates:
        assert sources["regulator IN"] in ("5V", "VBUS")
        assert sources["regulator GND"] == "GND"
        assert "3V3" not in sources.values()
    else:
        assert sources["3.3V"] == "3V3"
        assert not {"5V", "VBUS"} & set(sources.values())


@each_build
def test_the_second_bus_and_the_pis_console_stay_free(build):
    kept = {*build.host.pinout.second_bus, *((14, 15) if build.table.wiring == "spi" else ())}
    assert not kept & {*build.table.select_pins.values(), *build.table.button_pins.values()}


@each_build
def test_each_supply_has_a_third_to_spare(build):
    assert all(needs <= allowed * 2 / 3 for _, _, needs, allowed in supplies(build))


@pytest.mark.parametrize("build", [BUILDS["full"], BUILDS["hub"]], ids=["full", "hub"])
def test_each_reader_has_a_gate_that_its_own_select_opens(build):
    selects = {wire.to: wire.position for wire in build.harnesses["selects"]}
    gated = []
    for chip in ("U1", "U2", "U3"):
        number = {name: pin for pin, name in enumerate(HC125.split(), 1)}
        jobs = pin_jobs([gate for gate in build.gates if gate.chip == chip])
        assert (jobs[number["VCC"]], jobs[number["GND"]]) == ("3.3 V", "GND")
        for gate in "1234":
            joined = [jobs[number[gate + pin]] for pin in ("OE", "A", "Y")]
            if joined != ["3.3 V", "GND", "leave open"]:
                reader = joined[0].split()[0]
                assert joined == [f"{reader} select", f"{reader} MISO", "MISO rail"]
                position = selects[f"{chip} pin {number[gate + 'OE']} ({reader})"]
                assert build.host.labels[position - 1] == str(build.table.select_pins[reader])
                gated.append(reader)
    assert sorted(gated) == sorted(build.table.select_pins)


@pytest.mark.parametrize("build", [BUILDS["full"], BUILDS["hub"]], ids=["full", "hub"])
def test_the_lights_fit_beside_all_else(build, tmp_path):
    page, table = wiring_page(build), tmp_path / "table.toml"
    [lines] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    table.write_text((HARDWARE / build.folder / "table.toml").read_text() + lines)
    pins = load_table_file(table).light_pins
    joins = dict(re.findall(r"^\| (\d+) \| (.*) \|$", page.partition("## Lights")[2], re.M))
    chip = {name: joins.get(str(pin)) for pin, name in enumerate(HC125.split(), 1)}
    for gate, wire, far_end in (("1", "data", "DI"), ("2", "clock", "CI")):
        assert f"({build.host.prefix}{pins[wire]})" in chip[f"{gate}A"]
        assert chip[f"{gate}Y"].endswith(far_end)
    assert "(GND)" in chip["GND"]


@each_build
def test_each_wire_that_the_lights_need_is_among_the_pins_and_in_the_parts_list(build):
    page = wiring_page(build)
    pins = dict(re.findall(r"^\| (\d+) \|.*\| (.*) \|$", page.split("\n## ")[1], re.M))
    [jumpers] = [part for part in parts(build) if part.name.startswith("Jumper wire")]
    assert jumpers.quantity == len(pins)
    joins = re.findall(r"^\| (\d+) \| Header position (\d+)", page, re.M)
    assert len(joins) == (3 if build.gates else 0)
    for chip_pin, position in joins:
        assert pins[position].startswith(f"lights: 74AHCT125 pin {chip_pin} ")


def test_a_usb_port_can_feed_the_hubs_lights():
    _, _, needs, allowed = supplies(BUILDS["hub"])[-1]
    assert needs + lights_ma(BUILDS["hub"]) <= allowed
