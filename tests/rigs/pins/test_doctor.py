"""`companion doctor` on the real lgpio, rpi-lgpio, spidev and gpiozero."""

import json
import time
from importlib.metadata import version

import pytest

from tests.rigs.kms.screen import Screen
from tests.rigs.pins.table import WITH_LIGHTS

ONE_READER = 'wiring = "spi"\n'
STICKER = "04A1B2C3D4E5F6"


def examine(table):
    doctor = table.run("doctor", "--json")
    assert (doctor.returncode, doctor.stderr) == (0, "")
    checkup = json.loads(doctor.stdout)
    return {name: reader["uid"] for name, reader in checkup["readers"].items()}, checkup["findings"]


@pytest.mark.parametrize("header", [0, 4, 15])
def test_every_tag_is_read_whichever_gpiochip_the_header_is(build_table, header):
    assert version("gpiozero") == "2.0.1"
    table = build_table(header=header)
    tags = {reader: f"04A1B2C3D4E5{n:02X}" for n, reader in enumerate(table.board.chips)}
    tags |= {"liana-1": "DEADBEEF", "liana-2": "04112233445566778899"}
    for reader, uid in tags.items():
        table.put(uid, reader)
    assert len(tags) == 10
    assert examine(table) == (tags, [])


def test_a_reader_wired_as_in_the_tutorials_works_once_the_advice_is_taken(build_table):
    table = build_table(ONE_READER, reset_pin=25)
    table.put(STICKER, "slot")
    seen, [finding] = examine(table)
    assert seen == {"slot": None}
    assert "write reset_pin = 25" in finding["advice"]
    table.file.write_text(ONE_READER + "reset_pin = 25")
    assert examine(table) == ({"slot": STICKER}, [])


def test_the_report_names_the_board_and_its_drivers(build_table):
    table = build_table(ONE_READER, header=15)
    table.env = Screen(table.folder / "screen").plugged_into(table.env)
    table.put(STICKER, "slot")
    assert table.run("doctor", "--report", "report.txt").returncode == 0
    report = (table.folder / "report.txt").read_text()
    for fact in ("Raspberry Pi 5", "is gpiochip15", "gpiozero 2.0.1", "KMSDRM, 800 x 480", STICKER):
        assert fact in report


def test_a_bell_that_is_closed_at_rest_is_a_finding(build_table):
    table = build_table()
    with table.pi.lock:
        table.pi.pins[table.buttons["bell"]].hold(0, time.monotonic_ns())
    doctor = table.run("doctor")
    assert (doctor.returncode, doctor.stdout.count("CLOSED")) == (1, 1)
    assert "The contact of the bell is closed" in doctor.stdout


def test_the_doctor_shows_its_pattern_on_the_lights_and_leaves_them_dark(build_table):
    table = build_table(WITH_LIGHTS)
    doctor = table.run("doctor")
    assert "Lights: data on GPIO 20, clock on GPIO 21." in doctor.stdout
    assert table.lights.has_shown("blue", {"liana-7", "liana-8", "liana-9"})
    assert table.lights.lit == {}


def test_the_lights_go_dark_when_the_service_is_stopped(build_table):
    table = build_table(WITH_LIGHTS)
    table.start("doctor", "--walk")
    table.wait_for("the walk", lambda: table.lights.lit.keys() == {"slot"})
    table.stop()
    assert table.lights.lit == {}
