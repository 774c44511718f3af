"""A slow reader that types and hurried people share one keyboard, in the real event loop."""

from unittest.mock import Mock

import pygame
import pytest
from pygame.event import Event, post

from companion.core.words import LANGUAGE, LANGUAGES
from companion.games.durian.rules.cards import DECK
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.screen import app
from companion.screen.contacts import LEARNED
from companion.sensing.signals import Button
from companion.session.commands import Enrol, Remember
from companion.simulator.simulation import Simulation
from tests.screen.proof import Proof
from tests.screen.test_plug_ins import POSITIONS, strike, typed
from tests.support.usb import WindowFinder

# Each holds the bell's letter, the pencil's, and the numbers of both seats.
IDS = [f"04B1C2000000{number:02}" for number in range(6)]


def slowly(people, text, gap=0.06):
    for character in text:
        strike(character)
        people.wait(gap)


def hit(key, scancode):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        post(Event(kind, key=key, scancode=scancode, mod=0))


def ring():
    hit(pygame.K_F8, pygame.KSCAN_F8)


def said(people):
    return " ".join(people.lines)


@pytest.fixture
def dealing(sit):
    journal = Journal()
    journal.assign(dict(zip(DECK, IDS, strict=False)))
    return sit("durian", real=True, simulation=Simulation(journal), slot_types=True)


@pytest.fixture
def playing(dealing):
    """One order is on the table, and a bell would be a false alarm."""
    typed(dealing, *(f"{text}\n" for text in IDS[:4]))
    hit(pygame.K_RIGHT, pygame.KSCAN_RIGHT)
    dealing.wait(2)
    assert (dealing.match.phase, len(dealing.game.orders)) == ("draw", 1)
    return dealing


@pytest.fixture
def reported(playing, monkeypatch):
    monkeypatch.setattr(playing.link, "report", report := Mock(wraps=playing.link.report))
    return lambda: [call.args[0] for call in report.call_args_list]


@pytest.mark.parametrize("gap", [0.056, 0.3])
@pytest.mark.parametrize("ending", ["\n", "\t", ""])
def test_a_slow_id_is_drawn_and_presses_nothing(playing, gap, ending):
    slowly(playing, IDS[4] + ending, gap)
    playing.wait(1)
    playing.wait(1)
    assert (playing.match.phase, playing.game.held.name) == ("side", DECK[4])
    assert not playing.match.paused
    assert playing.app.focus.control.name == "pause"


@pytest.fixture
def naming(sit):
    journal = Journal()
    journal.assign(dict(zip(DECK, [*IDS, "FADE0000000001"], strict=False)))
    people = sit(real=True, simulation=Simulation(journal), slot_types=True)
    people.click("durian", "player-0")
    typed(people, "A", "D", "A")
    return people


def name_given(people):
    """The field is still open, and takes a person's letter and Enter."""
    assert people.app.frame.on_text
    typed(people, "M", "\n")
    people.click("play")
    return people.match.players[0].name


@pytest.mark.parametrize("gap", [0.056, 0.3])
@pytest.mark.parametrize("ending", ["\n", "\t", ""])
@pytest.mark.parametrize("text", [IDS[0], "FADE0000000001", "04FFFFFFFFFF99"])
def test_a_slow_id_stays_out_of_a_name(naming, text, ending, gap):
    slowly(naming, text + ending, gap)
    typed(naming, "", "", "")
    assert name_given(naming) == "ADAM"


@pytest.mark.parametrize("cut", range(1, 15))
def test_an_id_that_stalls_stays_out_of_a_name(naming, cut):
    typed(naming, IDS[0][:cut], IDS[0][cut:] + "\n")
    assert name_given(naming) == "ADAM"


def test_a_slow_id_stays_out_of_a_name_before_any_tag_is_enrolled(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    hit(pygame.K_ESCAPE, pygame.KSCAN_ESCAPE)
    people.wait()
    people.click("durian", "player-0")
    slowly(people, "R2D2" + "0012345678\n", 0.1)
    typed(people, "")
    assert name_given(people) == "R2D2M"


def test_an_id_does_not_say_who_rang(playing):
    ring()
    playing.wait(8)
    playing.wait(8)
    asked = playing.match.phase
    assert "seat-0" in playing.controls
    slowly(playing, IDS[4] + "\n")
    playing.wait(1)
    assert playing.match.phase == asked


@pytest.mark.parametrize("cut", [0, 5, 14])
@pytest.mark.parametrize("bell", ["F8", "W", " "])
def test_a_bell_key_before_or_inside_a_scan_loses_neither(playing, reported, bell, cut):
    if bell != "F8":
        playing.link.send(Remember(LEARNED, {f"key {POSITIONS[bell]}": "bell"}))
        playing.wait()
    slowly(playing, IDS[4][:cut], 0.008)
    ring() if bell == "F8" else strike(bell)
    playing.wait(0.05)
    slowly(playing, IDS[4][cut:] + "\n", 0.008)
    playing.wait(1)
    assert playing.match.phase not in ("draw", "side")
    assert IDS[4] in [getattr(signal, "uid", None) for signal in reported()]
    assert bool(playing.game.held) is bool(cut), "Whichever began first counts first."


def test_backspace_undoes_and_u_says_why_it_does_not(playing):
    typed(playing, "U")
    playing.wait(2)
    assert len(playing.game.orders) == 1
    assert "belongs to the reader" in said(playing)
    hit(pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE)
    playing.wait(5)
    assert not playing.game.orders
    assert "belongs to the reader" not in said(playing)


def test_a_learned_key_that_ids_hold_is_no_button(playing):
    playing.link.send(Remember(LEARNED, {f"key {POSITIONS['B']}": "bell"}))
    slowly(playing, IDS[4][:3])
    playing.wait(3)
    slowly(playing, IDS[4][3:] + "\n")
    playing.wait(1)
    assert playing.match.phase == "side"
    assert "reader" not in said(playing)


def test_only_a_key_that_no_id_holds_is_learned(sit):
    people = sit(real=True, slot_types=True)
    people.click("settings", "page-table", "learn")
    typed(people, "0012345678\n", "B")
    people.wait(2)
    assert "belongs to the reader" in said(people)
    typed(people, "W")
    assert people.link.view.settings[LEARNED] == {f"key {POSITIONS['W']}": "bell"}


def test_a_new_id_keeps_the_letter_of_a_learned_key(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    people.link.send(Remember(LEARNED, {f"key {POSITIONS['W']}": "undo"}))
    people.link.send(Enrol(("monkey-banana",)))
    people.wait()
    typed(people, "W-1234\n")
    assert [*people.simulation.session.journal.tags] == ["typed:W-1234"]


def test_the_tail_of_an_id_that_began_in_another_window_is_not_enrolled(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    people.link.send(Enrol(("monkey-banana",)))
    post(Event(pygame.WINDOWFOCUSGAINED))
    slowly(people, "12345678\n")
    assert "not sure" in people.link.view.enrolment.notice
    people.link.send(Press(Button.OK))
    typed(people, "0012345678\n")
    assert [*people.simulation.session.journal.tags] == ["typed:0012345678"]


def test_a_slow_reader_connects_and_is_known_to_send_enter_after_a_restart(sit, tmp_path):
    simulation, finder = Simulation(enrolled=False), WindowFinder(tmp_path / "table.toml")
    people = sit(simulation=simulation, finder=finder)
    people.click("settings", "page-table", "connect")
    slowly(people, "0099999999\n")
    assert finder.connected
    people = sit(real=True, simulation=simulation, slot_types=True)
    people.link.send(Enrol(("monkey-banana",)))
    slowly(people, "0412345678")  # By itself, it could be a whole ID with no Enter.
    people.wait(10)
    slowly(people, "9ABC\n")
    assert [*simulation.session.journal.tags] == ["04123456789ABC"]


def test_without_such_a_reader_b_still_rings(sit):
    people = sit("durian", real=True)
    for card in DECK[:4]:
        people.tap(card)
    people.press("left")
    people.wait(2)
    people.key(pygame.K_b)
    assert people.match.phase not in ("draw", "side")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("keys", ["B", "B\n", "00123\n"])
def test_the_bells_key_and_each_notice_can_be_read(playing, monkeypatch, language, keys):
    playing.link.send(Remember(LANGUAGE, language))
    playing.wait()
    before = playing.lines
    monkeypatch.setattr(app, "Canvas", Proof)
    monkeypatch.setattr(Proof, "paint", lambda proof: False)
    typed(playing, keys)
    playing.wait(2)
    (notice,) = {*playing.lines} - {*before}
    proof = playing.app.frame.canvas
    assert {"F8", notice} <= {text for text, *_place in proof.texts}
    assert not [fault for fault in proof.faults() if "F8" in fault or fault.startswith("cut")]
