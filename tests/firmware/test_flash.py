"""`companion flash`, with the real mpremote and a real MicroPython."""

import os
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from companion.devices.flashing import lay_out
from companion.devices.hub import HubBackend

ROOT = Path(__file__).parents[2]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.py")}


@pytest.fixture
def firmware(tmp_path):
    lay_out(tmp_path / "firmware")
    return contents(tmp_path / "firmware")


def test_a_wheel_flashes_a_pico_and_keeps_its_owners_program(blank_pico, firmware, tmp_path):
    (blank_pico.files / "main.py").write_text("mine = True")
    blank_pico.plug()
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    done = subprocess.run(
        [sys.executable, "-m", "companion", "flash", "--port", blank_pico.port],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "The hub answers" in done.stdout
    assert contents(blank_pico.files) == firmware
    assert (blank_pico.files / "main.py.bak").read_text() == "mine = True"


def test_running_firmware_is_replaced_while_a_timer_feeds_its_watchdog(companion, pico, firmware):
    with closing(HubBackend(pico.table)) as backend:
        backend.start(lambda signal: None)
    (pico.files / "companion/portable/reader.py").write_text("out_of_date = True")
    status, _, complaint = companion("flash", "--port", pico.port)
    assert (status, complaint) == (0, "")
    assert contents(pico.files) == firmware
    assert not (pico.files / "main.py.bak").exists()
    assert pico.notes[-3:] == [("watchdog", 8000), ("timer", 500), ("fed",)]


def test_an_owners_program_is_kept_however_often_it_comes_back(companion, pico):
    (pico.files / "main.py.bak").write_text("first = True")
    (pico.files / "main.py").write_text("second = True")
    assert companion("flash", "--port", pico.port)[0] == 0
    backups = sorted(pico.files.glob("main.py.bak*"))
    assert [backup.read_text() for backup in backups] == ["first = True", "second = True"]


def test_a_refusal_by_the_pico_is_passed_on(companion, blank_pico):
    old = "import sys\nclass old: version = (1, 19, 1)\nsys.implementation = old"
    (blank_pico.files / "main.py").write_text(old)
    blank_pico.plug()
    status, _, complaint = companion("flash", "--port", blank_pico.port)
    assert status == 2
    assert "MicroPython 1.23 or newer is needed" in complaint
    assert [path.name for path in blank_pico.files.iterdir()] == ["main.py"]


def test_with_no_pico_it_says_how_to_install_micropython(companion, monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    status, _, complaint = companion("flash")
    assert status == 2
    assert "BOOTSEL" in complaint
