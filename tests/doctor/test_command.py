"""`companion doctor` through the real child process, with stand-in libraries."""

import json
import os
import sys
from types import SimpleNamespace

import pytest

from companion.devices.pi import PiBackend
from tests.devices.pretend_pi import STICKER, become_a_pi

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX"),
]

# Nothing is wired to GPIO 13.
TABLE = (
    "wiring = 'spi'\n[select_pins]\nslot = 5\nliana-1 = 6\nliana-3 = 13\n[button_pins]\nbell = 17"
)


@pytest.fixture
def doctor(companion, tmp_path, monkeypatch):
    become_a_pi(tmp_path, monkeypatch)
    (tmp_path / "table.toml").write_text(TABLE)
    return lambda *options: companion("doctor", "--table", tmp_path / "table.toml", *options)


def test_as_json(doctor):
    status, output, _ = doctor("--json")
    report = json.loads(output)
    assert status == 0
    assert {
        name: (r["status"], r["uid"], r["version"]) for name, r in report["readers"].items()
    } == {
        "slot": ("empty", None, 0x92),
        "liana-1": ("tag", STICKER, 0x92),
        "liana-3": ("fault", None, 0),
    }
    assert report["buttons"] == {"bell": {"pin": 17, "presses": 0}}
    assert [finding["kind"] for finding in report["findings"]] == ["dead-reader"]


def test_as_text(doctor):
    status, output, _ = doctor()
    assert status == 1
    assert f"liana-1  0x92   passed     0%      {STICKER}" in output
    assert "The reader of liana 3 does not answer." in output


@pytest.mark.parametrize(
    ("in_a_terminal", "options", "waits"),
    [(True, (), True), (False, (), False), (True, ("--json",), False)],
)
def test_a_person_is_told_of_the_lights_first_and_has_time_to_look(
    doctor, tmp_path, monkeypatch, capsys, in_a_terminal, options, waits
):
    (tmp_path / "table.toml").write_text(TABLE + "\n[light_pins]\ndata = 20\nclock = 21")
    sources, seen = [], []
    monkeypatch.setattr(PiBackend, "light", lambda _, colours_at: sources.append(colours_at))

    def press_enter():
        seen.append((capsys.readouterr().err, sources[0](0)))

    keyboard = SimpleNamespace(isatty=lambda: in_a_terminal, readline=press_enter)
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: in_a_terminal)
    doctor(*options)
    assert len(seen) == waits
    for told, colours in seen:
        assert told.index("should be red") < told.index("Press Enter")
        assert colours.hex(" ", 3) == "ffffff ff0000 ff0000"


def test_spi_turned_off(doctor, tmp_path):
    (tmp_path / "spi-off").touch()
    status, output, error = doctor("--json")
    assert status == 2
    assert error.startswith("SPI is turned off")
    assert "raspi-config" in json.loads(output)["findings"][0]["trouble"]


def test_simulated_readers_are_called_that(companion):
    status, output, _ = companion("doctor")
    assert status == 0
    assert output.startswith("These readers are simulated.")


def test_the_walk_asks_for_each_part_and_names_those_that_stay_silent(doctor, monkeypatch):
    monkeypatch.setattr("companion.doctor.walk.PATIENCE", 200_000)
    _, output, asked = doctor("--walk", "--json")
    assert [line.split()[0] for line in asked.splitlines()] == ["Put", "Put", "Press"]
    silent = [f["parts"] for f in json.loads(output)["findings"] if f["kind"] == "silent"]
    assert silent == [["slot"], ["liana-1"], ["bell"]]
