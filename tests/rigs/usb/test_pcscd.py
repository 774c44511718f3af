"""The PC/SC back end on the real pyscard and pcscd."""

import json
from contextlib import closing
from unittest.mock import Mock

import pytest
from smartcard import scard

from companion.cli.tables import open_table
from companion.core.clock import MonotonicClock
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.devices import pcsc
from companion.devices.finder import ReaderFinder
from companion.devices.pcsc import PcscReaders, PcscService
from companion.devices.table_file import TableFile, load_table_file
from companion.games.durian.rules.cards import DECK
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.sensing.signals import SLOT, Button, Obstacle
from companion.session.commands import Start
from companion.simulator.simulation import tag_of
from tests.rigs.usb.pcscd import Pcscd
from tests.support.usb import SIM_ATR, plug_into_sockets, until


@pytest.fixture
def pcscd(run_folder, tmp_path):
    with closing(Pcscd(run_folder, tmp_path / "readers")) as pcscd:
        yield pcscd


@pytest.fixture
def service():
    with closing(PcscService(MonotonicClock())) as service:
        yield service


@pytest.fixture
def slot(service):
    """Gives what a table with one PC/SC reader sees on its slot."""
    readers = PcscReaders(TableFile("pcsc", {}), MonotonicClock(), service)
    return lambda: readers.look()[0][SLOT]


def test_a_sam_slot_is_no_reader_and_is_not_waited_for(pcscd, service, slot, monkeypatch):
    monkeypatch.setattr(
        scard, "SCardGetStatusChange", ask := Mock(wraps=scard.SCardGetStatusChange)
    )
    monkeypatch.setattr(scard, "SCardConnect", connect := Mock(wraps=scard.SCardConnect))
    pcscd.add_a_sam_slot()
    pcscd.start()
    until(lambda: slot() == "empty" and "SAM 00 00" in repr(ask.call_args_list))
    ask.reset_mock()
    pcscd.antennas[0].uid = "DEADBE01"
    until(lambda: slot() == "DEADBE01" and repr(connect.call_args_list).count("SAM") > 1)
    assert [*service.answers()] == ["Virtual 00 00", "Virtual 00 01"]
    assert "SAM" not in repr(ask.call_args_list)


@pytest.mark.parametrize("refusal", [b"\x6d\x00", b"\x63\x00", None], ids=["SIM", "odd", "key"])
def test_a_sim_or_a_security_key_is_no_tag(pcscd, slot, refusal):
    """Another program holds the key."""
    other, reader = pcscd.antennas
    other.atr, other.refusal, other.uid = SIM_ATR, refusal, "00"
    pcscd.start()
    context = until(lambda: (found := scard.SCardEstablishContext(0))[0] == 0 and found)[1]
    share = scard.SCARD_SHARE_SHARED if refusal else scard.SCARD_SHARE_EXCLUSIVE
    until(lambda: scard.SCardConnect(context, "Virtual 00 00", share, 3)[0] == 0)
    assert [slot(), slot()] == ["empty", "empty"]
    reader.uid = "DEADBE01"
    assert until(lambda: (seen := slot()) != "empty" and seen) == "DEADBE01"
    scard.SCardReleaseContext(context)


def test_a_swap_that_the_service_misses_is_seen(pcscd, slot):
    antenna = pcscd.antennas[0]
    antenna.notices_swaps, antenna.uid = False, "DEADBE01"
    pcscd.start()
    until(lambda: slot() == "DEADBE01")
    antenna.uid = "DEADBE02"
    assert until(lambda: (seen := slot()) != "DEADBE01" and seen) == "DEADBE02"


def test_an_empty_card_slot_does_not_hide_the_kernels_driver(pcscd, slot, tmp_path, monkeypatch):
    pcscd.start()
    until(lambda: slot() == "empty")
    monkeypatch.setattr(pcsc, "KERNEL_DRIVER", tmp_path)
    (tmp_path / "1-1:1.0").touch()
    assert slot() is Obstacle.KERNEL_DRIVER


def test_the_service_tells_which_socket_a_device_is_in(pcscd, service, slot, tmp_path, monkeypatch):
    monkeypatch.setattr(pcsc, "USB_DEVICES", tmp_path)
    plug_into_sockets(tmp_path, {"1-1": 6, "1-2.4": 7})
    pcscd.add_a_sam_slot()
    pcscd.start()
    until(lambda: slot() == "empty")
    assert [*map(service.socket_of, ("SAM 00 00", "Virtual 00 00"))] == ["usb-1-2.4", None]


def test_a_game_outlives_a_restart_of_the_daemon(pcscd):
    journal, antenna = Journal(), pcscd.antennas[0]
    journal.assign({card: tag_of(card) for card in DECK})
    pcscd.start()
    with open_table(TableFile("pcsc", {}), journal, Sets()) as session:

        def lay(card):
            antenna.uid = card and tag_of(card)
            until(lambda: session.sensor.piece_on(SLOT) == card)

        def press(button, phase):
            until(lambda: session.view.match.phase == phase)
            session.send(Press(button))

        players = [Player("Ana"), Player("Bo")]
        session.send(Start(make_header(GAMES["durian"], players, turn_seconds=None)))
        for card in ("banana1-strawberry2", "strawberry1-grape2", "durian1-grape2"):
            lay(card)
        lay("banana1-grape2")
        press(Button.RIGHT, "side")
        until(lambda: session.view.match.phase == "draw")
        before = session.view.match.records

        pcscd.kill()
        until(lambda: session.view.faults == (SLOT,))
        pcscd.start()
        until(lambda: not session.view.faults)
        # The card lay there all along, and is not taken for a new one.
        assert session.sensor.piece_on(SLOT) == "banana1-grape2"
        assert (session.view.match.records, session.view.match.notice) == (before, None)

        lay(None)
        lay("grape1-banana2")
        press(Button.RIGHT, "side")
        press(Button.BELL, "draw")
        until(lambda: any(session.view.match.scores))
        assert session.referee.facts()["checks"][0]["exceeded"] == ["banana"]
        assert tuple(session.view.match.scores) == (0, 1)


def test_connecting_two_readers_and_what_the_doctor_says(pcscd, tmp_path, companion):
    path = tmp_path / "table.toml"

    def doctor():
        return json.loads(companion("doctor", "--json", "--table", path)[1])

    pcscd.start()
    left, right = pcscd.antennas[:2]
    left.uid = "DEADBE01"
    with closing(ReaderFinder(path, TableFile())) as finder:
        finder.watch()
        until(lambda: finder.found)
        finder.connect()
    with closing(ReaderFinder(path, TableFile("pcsc", {}))) as finder:
        finder.search(True)
        until(lambda: finder._search._slot)
        left.uid, right.uid = None, left.uid
        until(lambda: finder.found)
        finder.connect()
    assert load_table_file(path) == TableFile("pcsc", {}, devices={"pad-right": "Virtual 00 01"})
    report = doctor()
    assert {name: reader["uid"] for name, reader in report["readers"].items()} == {
        "slot": None,
        "pad-right": "DEADBE01",
    }
    assert (report["pads"], report["findings"]) == ({"left": "slot", "right": "pad-right"}, [])
    pcscd.kill()
    assert [finding["kind"] for finding in doctor()["findings"]] == ["no-pcscd"]
