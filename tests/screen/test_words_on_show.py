"""What the screen says, read back from its drawing calls."""

import pygame
import pytest

from companion.art.colours import GOLD, RED
from companion.games.durian.rules.cards import DECK, GORILLAS
from companion.journal.journal import Journal
from companion.screen.display import open_window
from companion.screen.paint import fonts
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import Canvas
from companion.simulator.simulation import Simulation
from tests.screen.people import People

LONG_NAMES = [
    "Maximiliane",
    "Александра",
    "Κωνσταντίνος",
    "Bartholomew",
    "Wolfgang",
    "Zoë",
    "Anastasia",
]


def drawn(people, kind):
    """The arguments of each `text`, `ring` or `picture` in the frame on show."""
    return [call[1] for call in people.app.frame.canvas._calls if call[0].__name__ == kind]


def words(people):
    return [text for text, *_ in drawn(people, "text")]


def test_a_dead_reader_is_named_until_it_returns(sit):
    people = sit("monkeyland")
    spot = people.simulation.world.spots["liana-4"]
    for change, named in ((spot.unplug, True), (spot.plug, False)):
        change()
        people.simulation.disturb()
        people.wait(2)
        assert ("Reader not answering: 4. Use the hand button." in words(people)) == named


def test_a_disk_that_cannot_be_written_is_a_warning(sit, tmp_path):
    (tmp_path / "file").touch()
    people = sit("durian", simulation=Simulation(Journal(tmp_path / "file" / "data")))
    assert any(text.startswith("Not saving") for text in words(people))
    people.click("pile")
    assert people.game.held


def test_only_a_turns_last_seconds_are_counted(sit):
    people = sit("durian")
    for seconds, counted in ((60, False), (52, True)):
        people.wait(seconds)
        left = people.match.seconds_left(people.link.clock.now)
        discs = [fill for _box, fill, *_ in drawn(people, "panel")]
        assert (str(left) in words(people) and RED in discs) == counted


def test_the_turn_ring_drains_and_grows_urgent(sit):
    people = sit("durian")
    ((_, early_share, early_colour, _),) = drawn(people, "ring")
    people.wait(110)
    ((_, late_share, late_colour, _),) = drawn(people, "ring")
    assert (early_colour, late_colour) == (GOLD, RED)
    assert late_share < 0.1 < 0.9 < early_share


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
def test_seven_long_names_and_23_orders_stay_on_screen_and_apart(sit, size):
    people = People(window := open_window(size, False), "durian", players=LONG_NAMES, real=True)
    for card in (*GORILLAS[:2], *DECK[:28]):
        people.tap(card)
        if people.game.held:
            people.press("left")
    assert len(people.game.orders) == 23
    for _board_and_then_verdict in range(2):
        strokes = people.app.frame.canvas._calls.items()
        inked = [
            (call[1][0], image.get_bounding_rect().move(corner))
            for call, (image, corner) in strokes
            if call[0].__name__ == "text"
        ]
        assert {text for text, _ in inked} >= set(LONG_NAMES)
        for text, place in inked:
            assert pygame.Rect((0, 0), size).contains(place), text
            assert len(place.collidelistall([other for _, other in inked])) == 1, text
        people.press("bell")
        people.wait(10)
    window.destroy()


def test_latin_cyrillic_and_greek_need_no_system_font_and_others_ask_for_one(monkeypatch):
    asked = []
    monkeypatch.setattr(fonts, "_system_fonts", lambda: asked.append(True) or [])
    fonts._path_for.cache_clear()
    fonts._pieces.cache_clear()
    canvas = Canvas(pygame.Surface((1200, 720)))
    canvas.text("Zoë Łukasz Ёлка Їжак Κώστας", Box(0, 0, 1000, 80), 41)
    assert not asked
    canvas.text("明", Box(0, 0, 1000, 80), 41)
    fonts._path_for.cache_clear()
    fonts._pieces.cache_clear()
    assert asked
