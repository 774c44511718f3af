"""Connect a reader."""

import os
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from companion.devices import finder, pcsc, typing_readers
from companion.devices.finder import HUB, ReaderFinder
from companion.devices.table_file import TableFile, load_table_file
from companion.sensing.signals import READERS, ChipTest, Poll, Status
from companion.simulator.world import World
from tests.support.usb import Scard, input_events, plug_into_sockets, until


@pytest.fixture(autouse=True)
def scard(monkeypatch):
    """Nothing that is really plugged into this computer is touched."""
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    scard = Scard(world := World(), ["liana-1", "liana-2"])
    scard.world = world
    with scard.installed():
        yield scard


@pytest.fixture
def found(tmp_path):
    def found(wiring="simulated", *, pad=False, tap=lambda finder: None):
        path = tmp_path / "new folder" / "table.toml"
        with closing(ReaderFinder(path, TableFile(wiring))) as search:
            search.search(pad)
            until(lambda: tap(search) or search.found)
            search.connect()
        return load_table_file(path)

    return found


def test_a_reader_that_types(found):
    assert found(tap=ReaderFinder.hear_typing) == TableFile("keyboard", {})


def test_a_pcsc_reader_and_then_a_second(found, scard):
    scard.world.put("DEADBEEF", "liana-2")
    assert found() == TableFile("pcsc", {})

    def tap(search):
        if search._search._slot:
            scard.world.put("DEADBEEF", "liana-1")

    assert found("pcsc", pad=True, tap=tap).devices == {"pad-right": "liana-1"}


def test_a_second_pcsc_reader_is_known_by_its_socket(found, scard, tmp_path, monkeypatch):
    monkeypatch.setattr(pcsc, "USB_DEVICES", tmp_path)
    plug_into_sockets(tmp_path, {"1-1": 5, "1-2.4": 6})
    scard.addresses = {"liana-1": 5, "liana-2": 6}

    def tap(search):
        scard.world.put("DEADBEEF", "liana-2" if search._search._slot else "liana-1")

    assert found("pcsc", pad=True, tap=tap).devices == {"pad-right": "usb-1-2.4"}


def test_a_tap_is_offered_once_and_saves_nothing_by_itself(tmp_path, scard):
    with closing(ReaderFinder(tmp_path / "table.toml", TableFile())) as search:
        search.watch()
        scard.world.put("DEADBEEF", "liana-1")
        until(lambda: search.found)
        search.close()
        looks = Mock(wraps=scard.SCardListReaders)
        scard.SCardListReaders = looks
        search.watch()
        until(lambda: looks.call_count > 2)
        assert not search.found
        scard.world.put("DEADBEEF", "liana-2")
        until(lambda: search.found)
    assert not (search.connected or any(tmp_path.iterdir()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has input devices")
def test_a_second_reader_that_types_is_known_by_its_socket(found, tmp_path, monkeypatch):
    monkeypatch.setattr(typing_readers, "BY_SOCKET", tmp_path)
    for socket in "12":
        os.mkfifo(tmp_path / f"event{socket}")
        for bus in ("usb", "usbv2"):  # A newer udev gives both names.
            (tmp_path / f"{bus}-{socket}-event-kbd").symlink_to(f"event{socket}")

    def tap(search):
        search.hear_typing()
        os.write(right if search._search._slot else left, input_events("0012345678\n"))

    left, right = (os.open(path, os.O_RDWR) for path in sorted(tmp_path.glob("event?")))
    table = found("keyboard", pad=True, tap=tap)
    os.close(left)
    os.close(right)
    assert (table.devices, table.order_pads[0]) == ({"pad-right": "usb-2-event-kbd"}, "slot")


@pytest.mark.parametrize(("answering", "fitted"), [(1, 1), (3, 3), (9, 10)])
def test_a_hub_gets_the_readers_that_it_has(found, monkeypatch, answering, fitted):
    def start(self, report):
        for number, reader in enumerate([*READERS, "slot"]):
            report(ChipTest(0, reader, 0x92, number % len(READERS) < answering))
            report(Poll(0, "slot", Status.TAG, "DEADBEEF"))

    monkeypatch.setattr(finder, "find_port", str)
    monkeypatch.setattr(finder.HubBackend, "start", start)
    table = found()
    assert (table.wiring, table.readers) == ("hub", READERS[:fitted])
    assert table.button_pins == HUB.button_pins


def test_the_hub_is_looked_for_as_the_hub_build_is_wired():
    assert load_table_file(Path(__file__).parents[2] / "hardware/hub/table.toml") == HUB


def test_what_is_in_the_way_is_said(tmp_path, scard):
    scard.refusal = scard.SCARD_E_NO_SERVICE
    (tmp_path / "a file").touch()
    with closing(ReaderFinder(tmp_path / "a file" / "table.toml", TableFile())) as search:
        search.search(False)
        until(lambda: "pcscd" in search.advice)
        search.hear_typing()
        search.connect()
        assert ("cannot be written" in search.advice, search.connected) == (True, False)
