"""The PC/SC back end on the real pyscard and pcscd."""

import json
from contextlib import closing

import pytest

from companion.cli.tables import open_table
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.devices.finder import ReaderFinder
from companion.devices.table_file import TableFile, load_table_file
from companion.games.durian.rules.cards import DECK
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.sensing.signals import SLOT, Button
from companion.session.commands import Start
from companion.simulator.simulation import tag_of
from tests.rigs.usb.pcscd import Pcscd
from tests.support.usb import until


@pytest.fixture
def pcscd(run_folder, tmp_path):
    with closing(Pcscd(run_folder, tmp_path / "readers")) as pcscd:
        yield pcscd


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
        finder.search(False)
        until(lambda: finder.connected)
    with closing(ReaderFinder(path, TableFile("pcsc", {}))) as finder:
        finder.search(True)
        until(lambda: finder._slot)
        left.uid, right.uid = None, left.uid
        until(lambda: finder.connected)
    assert load_table_file(path) == TableFile("pcsc", {}, devices={"pad-right": "Virtual 00 01"})
    report = doctor()
    assert {name: reader["uid"] for name, reader in report["readers"].items()} == {
        "slot": None,
        "pad-right": "DEADBE01",
    }
    assert (report["pads"], report["findings"]) == ({"left": "slot", "right": "pad-right"}, [])
    pcscd.kill()
    assert [finding["kind"] for finding in doctor()["findings"]] == ["no-pcscd"]
