"""Choosing a language and a way up, as players do."""

import pygame
import pytest
from pygame.event import Event, post

from companion.session.commands import Remember
from companion.simulator.simulation import Simulation
from tests.screen.test_words_on_show import drawn, words


def test_the_first_screen_offers_each_language_by_its_own_name(sit):
    people = sit()
    assert {"English", "Deutsch", "Español", "Français", "Русский"} <= {*words(people)}
    people.press("left")
    people.press("left")
    while people.app.focus.control.name != "language-ru":
        people.press("left")
    people.press("ok")
    assert {"Настройки", "English"} <= {*words(people)}
    people.click("durian", "play")
    people.wait(4)
    assert "Тукан, возьми карту или позвони." in " ".join(people.ears.news())


def test_the_welcome_offers_them_too(sit):
    people = sit(real=True, simulation=Simulation(enrolled=False))
    people.click("language-fr")
    assert people.ears.news()[-1] == "Tout peut devenir un singe\u00a0!"


def test_the_language_changes_in_the_middle_of_a_match(sit):
    people = sit("durian")
    people.click("pause", "settings", "page-language", "language-de", "back", "resume")
    assert "A, zieh eine Karte oder läute die Glocke." in words(people)


@pytest.mark.parametrize("junk", [None, 3, "xx", [90], {"de": 1}])
def test_settings_that_make_no_sense_mean_english_and_upright(sit, junk):
    people = sit()
    for key in ("language", "rotation", "lies-flat"):
        people.link.send(Remember(key, junk))
    people.wait()
    chosen = people.app.frame.preferences
    assert (chosen.language, chosen.rotation, chosen.flat) == ("en", 0, False)


def test_touch_follows_the_picture_all_the_way_round(sit):
    people = sit()
    people.click("settings", "page-screen")
    width, height = people.window.size
    for rotation in (0, 90, 180, 270):
        assert people.app.frame.preferences.rotation == rotation
        x, y = people.place_of("rotation")
        glass = ((x, y), (width - y, x), (width - x, height - y), (y, height - x))[rotation // 90]
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(Event(kind, pos=glass, button=pygame.BUTTON_LEFT))
        people.wait()
    assert people.app.frame.preferences.rotation == 0


def times_shown(people, start):
    return sum(text.startswith(start) for text in words(people))


def test_a_flat_screen_repeats_the_turn_and_the_treat_upside_down(sit):
    people = sit("monkeyland", options={"tokens": "screen"})
    people.click("ok")
    people.wait(3)
    before = [name for name, *_ in drawn(people, "picture")]
    people.click("pause", "settings", "page-screen", "flat", "back", "resume")
    people.wait(3)
    after = [name for name, *_ in drawn(people, "picture")]
    added = {name for name in after if after.count(name) > before.count(name)}
    assert added == {people.game.treat, "badge-toucan"}
    assert times_shown(people, "A, which monkey") == 2


def test_a_flat_screen_repeats_the_verdict_but_not_before_it_is_given(sit):
    people = sit("durian", players="ABC", real=True)
    people.link.send(Remember("lies-flat", True))
    for card in ("no-bananas", "no-triples", "do-nothing", "banana1-grape2"):
        people.tap(card)
    people.press("right")
    people.press("bell")
    assert times_shown(people, "Not enough grapes") == 0
    people.watch_the_show()
    assert times_shown(people, "Not enough grapes") == 2


def test_a_russian_name_is_typed_with_no_change_of_alphabet(sit):
    people = sit()
    people.click("language-ru", "durian", "player-0", "key-Я", "key-Н", "done", "play")
    assert people.match.players[0].name == "Ян"


def test_players_who_gave_no_name_follow_the_language(sit):
    people = sit()
    people.click("durian", "join-robot", "player-0", "key-J", "key-O", "done", "play")
    people.click("pause", "home", "language-ru", "durian", "play")
    assert [player.name for player in people.match.players] == ["Jo", "Тигр", "Робо-Бабочка"]
