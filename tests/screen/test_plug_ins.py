"""A reader that types, learned buttons and Connect a reader, in front of the real event loop."""

from unittest.mock import Mock

import pygame
import pytest
from pygame.event import Event, post

from companion.devices import typing_readers
from companion.games.durian.rules.cards import DECK
from companion.screen import Canvas, scans
from companion.screen.contacts import LEARNED
from companion.session.commands import Enrol, Remember
from companion.session.inside.moments import LookInside
from companion.simulator.simulation import Simulation, tag_of
from tests.support.usb import WindowFinder

POSITIONS = {key: code for code, key in reversed(scans.KEYS.items())}
POSITIONS |= {"\n": pygame.KSCAN_RETURN, "\t": pygame.KSCAN_TAB}


def strike(text):
    for character in text:
        key = pygame.K_RETURN if character == "\n" else ord(character.lower())
        post(Event(pygame.KEYDOWN, key=key, scancode=POSITIONS[character], mod=0))
        if character.isprintable():
            post(Event(pygame.TEXTINPUT, text=character))
        post(Event(pygame.KEYUP, key=key, scancode=POSITIONS[character], mod=0))


def typed(people, *bursts):
    for burst in bursts:
        strike(burst)
        people.wait(0.1)
        people.wait(0.9)


def push(people, kind, **details):
    post(Event(kind, instance_id=0, **details))
    people.wait(0.3)
    people.wait(0.3)


def button(people, number):
    push(people, pygame.JOYBUTTONDOWN, button=number)
    push(people, pygame.JOYBUTTONUP, button=number)


def test_the_window_and_linux_know_the_same_keys():
    assert set(scans.KEYS.values()) == set(typing_readers.KEYS.values())


def test_a_scan_is_a_tap_and_presses_nothing(sit):
    people = sit("durian", real=True, slot_types=True)
    typed(people, *(f"{tag_of(card)}\n" for card in DECK[:4]))
    assert (people.match.phase, people.game.held.name) == ("side", DECK[3])
    typed(people, "MIMI1234\n", "MIMI1234\n")
    assert "not enrolled" in people.match.notice
    assert (people.link.view.inside, people.app.frame.preferences.muted) == (None, False)


def test_a_scan_stays_out_of_a_name_and_a_persons_typing_goes_in(sit):
    people = sit(real=True, slot_types=True)
    people.click("durian", "player-0")
    typed(people, "Z", "0012345678\n", "0", "E")
    people.click("done", "play")
    assert people.match.players[0].name == "Z0E"


@pytest.mark.parametrize("pace", [0, 0.12], ids=["quick", "slow"])
@pytest.mark.parametrize("text", ["0012345678\n", "04A1B2C3D4E5F6\t", "0012345678"])
def test_a_tap_on_the_first_screen_offers_the_reader(sit, tmp_path, text, pace):
    people = sit(finder=WindowFinder(table := tmp_path / "table.toml"))
    for burst in text if pace else [text]:
        strike(burst)
        people.wait(pace)
    people.wait(3)
    people.wait()
    assert not table.exists()
    typed(people, "\n")
    assert (table.read_text(), people.app.running) == ('wiring = "keyboard"\n', False)


def test_a_second_tap_does_not_answer_the_offer(sit, tmp_path):
    people = sit(finder=WindowFinder(table := tmp_path / "table.toml"))
    typed(people, "0012345678\n", "0012345678\n")
    people.click("not-now")
    assert ("durian" in people.controls, table.exists()) == (True, False)


@pytest.mark.parametrize("letter", "иβ", ids=["Russian", "Greek"])
def test_the_key_marked_b_rings_in_any_alphabet(sit, letter):
    people = sit("durian")
    post(Event(pygame.KEYDOWN, key=ord(letter), scancode=pygame.KSCAN_B, mod=0))
    people.wait()
    assert people.game.check


def test_a_reader_that_is_not_connected_yet_presses_nothing_and_quick_names_go_in(sit):
    people = sit(finder=WindowFinder())
    people.click("durian", "player-0")
    typed(people, "04A1B2C3D4E5F6\n", "MAYA\n")
    people.click("play")
    while people.match.phase == "deal":
        people.wait(1)
    revision = people.link.view.revision
    typed(people, "04A1B2C3D4E5F6\n")
    assert (people.match.players[0].name, people.link.view.revision) == ("MAYA", revision)


def test_a_digit_that_sdl_takes_for_a_repeat_still_counts(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    people.link.send(Enrol(("monkey-banana",)))
    strike("0")
    post(Event(pygame.TEXTINPUT, text="à"))
    typed(people, "12345678\n")
    assert [*people.simulation.session.journal.tags] == ["typed:0012345678"]


@pytest.mark.parametrize("text", ["0012345678", "08123456", "12345"])
def test_any_id_can_be_enrolled_and_the_inside_view_can_draw_it(sit, text):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    people.link.send(LookInside(True))
    people.link.send(Enrol(("monkey-banana",)))
    typed(people, f"{text}\n")
    people.wait(5)
    assert people.simulation.session.journal.tags == {f"typed:{text}": "monkey-banana"}


def test_an_id_that_is_not_clear_stops_a_run_of_enrolment(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    people.click("tags", "enrol-monkey-banana")
    typed(people, "0012345671\n", "X0012345672\n", "0012345673\n")
    typed(people, "\n", "0012345672\n")
    assert people.simulation.session.journal.tags == {
        "typed:0012345671": "monkey-banana",
        "typed:0012345672": "monkey-coconut",
    }


def test_enrolment_goes_back_by_touch_and_by_key(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False), slot_types=True)
    people.click("tags", "enrol-monkey-banana")
    typed(people, "0012345671\n", "0012345672\n")
    people.click("one-back")
    assert people.link.view.enrolled == {"monkey-banana"}
    post(Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, scancode=pygame.KSCAN_BACKSPACE, mod=0))
    people.wait()
    assert (people.link.view.enrolled, "one-back" in people.controls) == (set(), False)


def test_an_inventory_cards_id_reaches_no_view(sit):
    people = sit("durian", real=True, slot_types=True)
    views = []
    people.link.on_view(views.append)
    people.link.send(LookInside(True))
    typed(people, f"{tag_of(DECK[0])}\n")
    people.wait(5)
    assert any(view.inside and view.inside.moment for view in views)
    assert people.match.records == 1
    assert tag_of(DECK[0]) not in repr(views)


def test_buttons_are_learned_by_pressing_each_once(sit):
    people = sit()
    people.click("settings", "page-table", "learn")
    button(people, 3)
    button(people, 3)
    for value in ((-1, 0), (0, 0)):
        push(people, pygame.JOYHATMOTION, hat=0, value=value)
    for value in (0.1, 0.7, 0.55, 1.0, 0.0):
        push(people, pygame.JOYAXISMOTION, axis=0, value=value)
    push(people, pygame.JOYAXISMOTION, axis=5, value=-1.0)
    typed(people, "M")
    people.click("skip")
    assert people.link.view.settings[LEARNED] == {
        "button 3": "bell",
        "hat 0 left": "left",
        "axis 0 +": "right",
        "key 16": "ok",
    }
    typed(people, "M")  # OK, on Done, and no longer the mute key.
    assert ("learn" in people.controls, people.app.frame.preferences.muted) == (True, False)
    people.click("learn", "forget")
    assert people.link.view.settings[LEARNED] == {}


def test_learned_buttons_play_and_a_bounce_is_one_press(sit):
    people = sit("durian", real=True, slot_types=True)
    learned = {"button 0": "bell", "key 26": "left", "button 2": "undo", "key 9": ["damaged"]}
    people.link.send(Remember(LEARNED, learned))
    typed(people, *(f"{tag_of(card)}\n" for card in DECK[:4]), "1111111111\n")
    assert people.match.phase == "side"
    typed(people, "W")
    assert len(people.game.orders) == 1
    for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) * 2:
        post(Event(kind, button=2))
    people.wait(1)
    assert people.match.phase == "side"
    button(people, 0)
    assert people.match.phase != "side"


@pytest.mark.parametrize("types", [False, True])
def test_the_doctor_gives_no_tick_to_the_silence_of_a_reader_that_types(sit, types, monkeypatch):
    people = sit(real=True, slot_types=types)
    people.click("settings", "page-table", "builders", "doctor")
    monkeypatch.setattr(Canvas, "picture", picture := Mock())
    people.wait(3)
    assert ("tick" in [call.args[0] for call in picture.call_args_list]) != types
