"""Real pieces or on the screen, match by match, with one album."""

import shutil
from pathlib import Path
from random import Random

import pytest

from companion.cli.tables import open_tables
from companion.core.corrections import EndMatch
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.devices.finder import HUB
from companion.journal import rows
from companion.journal.database import FILE_NAME
from companion.journal.journal import Journal
from companion.referee.inputs import Pause, Press
from companion.sensing.signals import SLOT, Button, Scan
from companion.session.album.pages import Browse, Section
from companion.session.commands import (
    CarryOn,
    EndUnfinished,
    Enrol,
    Examine,
    Remember,
    Start,
    StopEnrolling,
    StopExamining,
)
from companion.session.inside.moments import LookInside
from companion.session.view import ON_SCREEN
from tests.support.home import Home
from tests.support.usb import until


@pytest.fixture
def home(tmp_path):
    """Gives the home after a restart. The one before it is closed."""
    homes = []

    def start(has_reader=True):
        if homes:
            homes[-1].journal.close()
        homes.append(Home(tmp_path, has_reader))
        return homes[-1]

    yield start
    homes[-1].journal.close()


def test_one_album_holds_both_ways_to_play(home):
    family = home()
    for on_screen in (True, False):
        family.play_durian(on_screen)
        family.real.press(Button.BELL)
        family.wait(1)
        family.send(EndMatch())
    family.send(Browse(Section.MATCHES))
    assert [match.id for match in family.view.album.matches] == [2, 1]


def test_the_evening_and_the_inside_view_go_along(home):
    family = home()
    family.play_durian(on_screen=False)
    family.send(LookInside(True), Remember(ON_SCREEN, True))
    assert (family.view.simulated, bool(family.view.inside)) == (True, True)
    assert family.real.session.view.inside is None
    assert family.screen.session._album.evening.matches == {1}


def test_an_unfinished_match_resumes_where_it_was_played(home):
    family = home()
    family.play_durian(on_screen=False)
    family.play_durian(on_screen=True)
    revisions = [family.view.revision]
    family.tables.on_view(lambda view: revisions.append(view.revision))
    family.send(Pause(), CarryOn(1), Press(Button.OK))
    family.tap("do-nothing")
    assert (family.view.simulated, family.view.match.records) == (False, 4)
    assert revisions == sorted(revisions)

    family = home()
    assert (family.view.simulated, family.view.match.records) == (False, 4)
    family.send(CarryOn(2))
    assert (family.view.simulated, family.view.match.records) == (True, 3)
    assert home().view.simulated


def test_with_no_reader_a_match_with_real_pieces_waits(home):
    home().play_durian(on_screen=False)
    family = home(has_reader=False)
    family.send(CarryOn(1))
    assert (family.view.match, family.view.has_both_tables) == (None, False)
    assert [(match.id, match.simulated) for match in family.view.unfinished] == [(1, False)]


def test_on_the_screen_the_real_bell_rings_and_real_cards_do_nothing(home):
    family = home()
    family.play_durian(on_screen=True)
    family.tap("do-nothing")
    assert family.view.match.records == 3
    family.real.press(Button.BELL)
    family.wait(0.3)
    assert family.view.match.records == 4


def test_enrolment_and_the_doctor_use_the_real_readers(home):
    family = home()
    family.play_durian(on_screen=True)
    family.send(Enrol(("do-nothing",)))
    family.tables.report(Scan(family.real.clock.now, SLOT, "04A1B2C3"))
    family.wait(0.5)
    family.send(StopEnrolling())
    assert family.journal.tags == {"04A1B2C3": "do-nothing"}
    assert (family.view.simulated, family.view.match.paused) == (True, True)
    family.send(Examine())
    assert (family.view.simulated, family.view.readers) == (False, (SLOT,))


def test_what_the_release_stored_is_in_the_one_album(home, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "journal" / "format-1.sqlite3", tmp_path / FILE_NAME)
    family = home()
    stored = family.journal.unfinished()
    assert {match.simulated for match in stored} == {False, True}
    for match in stored:
        family.send(CarryOn(match.id))
        assert family.view.simulated == match.simulated
        assert family.view.match_key.startswith(f"{match.id}/")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_hurried_changes_of_table_never_put_a_match_on_the_wrong_one(home, seed):
    family, random = home(), Random(seed)
    players = [Player("Ana"), Player("Bo")]
    for _ in range(60):
        match = random.choice([each.id for each in family.view.unfinished] or [1])
        commands = [
            Remember(ON_SCREEN, random.random() < 0.5),
            Start(make_header(random.choice([*GAMES.values()]), players, seed=seed)),
            CarryOn(match),
            EndUnfinished(match),
            Press(random.choice([*Button])),
            *random.choices([Enrol(()), Examine(), StopEnrolling(), StopExamining()]),
        ]
        for command in random.choices(commands, k=random.randint(1, 3)):
            family.tables.send(command)
        family.wait(0.2)
        with_a_match = [each for each in (family.screen, family.real) if each.session.view.match]
        assert [each.session for each in with_a_match] in ([], [family.tables.session])
        for stored in family.view.unfinished:
            assert (
                not stored.on_table
                or family.journal.look(rows.read, stored.id).simulated == family.view.simulated
            )


@pytest.mark.slow
def test_with_the_hub_unplugged_the_family_can_still_play_on_the_screen(monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    with open_tables(HUB, Journal(), Sets()) as tables:
        until(lambda: SLOT in tables.view.faults)
        tables.send(Remember(ON_SCREEN, True))
        until(lambda: tables.view.simulated)
        assert tables.view.faults == ()
