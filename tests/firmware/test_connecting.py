"""Connect a reader, with the firmware under a real MicroPython."""

import sys
from contextlib import closing

from companion.devices import finder
from companion.devices.finder import ReaderFinder
from companion.devices.table_file import TableFile, load_table_file
from companion.sensing.signals import LIANAS
from tests.firmware.pretend_pico import until


def test_a_tap_finds_a_hub_with_one_reader(pico, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "smartcard", None)
    monkeypatch.setattr(finder, "find_port", str)
    monkeypatch.setattr(finder, "HUB", pico.table)
    for liana in LIANAS:
        pico.world.spots[liana].unplug()
    pico.world.put("DEADBEEF", "slot")
    with closing(ReaderFinder(tmp_path / "table.toml", TableFile())) as search:
        search.search(False)
        until(lambda: search.found)
        search.connect()
    table = load_table_file(tmp_path / "table.toml")
    assert (table.wiring, table.readers, len(table.button_pins)) == ("hub", ("slot",), 5)
