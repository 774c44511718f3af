"""Finding the hub, and what is said when there is none."""

import os
from types import SimpleNamespace

import pytest

from companion.cli.tables import backend_for
from companion.core.errors import CompanionError
from companion.devices import hub
from companion.devices.hub_port import find_port, open_port
from companion.devices.table_file import TableFile
from companion.portable.hub_lines import seal

PICO, ARDUINO, BUILT_IN = (0x2E8A, 0x0005), (0x2341, 0x0043), (None, None)


@pytest.fixture
def plug_in(monkeypatch):
    def plug(**devices):
        ports = [SimpleNamespace(device=name, vid=v, pid=p) for name, (v, p) in devices.items()]
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)

    return plug


@pytest.fixture
def stranger():
    """The far end of a port with no hub on it, and the port's name."""
    tty = pytest.importorskip("tty")
    far, near = os.openpty()
    tty.setraw(near)
    os.set_blocking(far, False)
    yield far, os.ttyname(near)
    os.close(far)
    os.close(near)


def start(port=None):
    backend_for(TableFile("hub", {"slot": 17}, hub_port=port)).start(lambda signal: None)


def test_the_pico_is_picked_out_by_its_usb_id(plug_in):
    plug_in(COM1=BUILT_IN, COM3=ARDUINO, COM7=PICO)
    assert find_port(None) == "COM7"


@pytest.mark.parametrize(
    ("devices", "message"),
    [
        ({"COM3": ARDUINO}, "No hub is plugged in"),
        ({"COM3": PICO, "COM7": PICO}, "Several Picos are plugged in: COM3, COM7.*hub_port"),
    ],
)
def test_without_exactly_one_pico_it_does_not_start(plug_in, devices, message):
    plug_in(**devices)
    with pytest.raises(CompanionError, match=message):
        start()


def test_a_port_that_is_not_there(tmp_path):
    with pytest.raises(CompanionError, match="does not exist"):
        start(str(tmp_path / "port"))


def test_a_port_that_is_taken(stranger):
    with open_port(stranger[1]), pytest.raises(CompanionError, match="is in use"):
        start(stranger[1])


def test_nothing_is_written_to_a_port_until_a_hub_speaks(stranger, monkeypatch):
    monkeypatch.setattr(hub, "ANSWER_LIMIT", 100_000)
    with pytest.raises(CompanionError, match=r"No hub answers.*companion flash"):
        start(stranger[1])
    with pytest.raises(BlockingIOError):
        os.read(stranger[0], 1)


def test_another_version_is_explained(stranger, monkeypatch):
    def open_and_speak(name):
        port = open_port(name)
        os.write(stranger[0], seal(b"JC2 whatever comes next"))
        return port

    monkeypatch.setattr(hub, "open_port", open_and_speak)
    with pytest.raises(CompanionError, match=r"speaks version 2.*version 1.*companion flash"):
        start(stranger[1])
