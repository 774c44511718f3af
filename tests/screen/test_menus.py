from dataclasses import replace

import pygame
import pytest

from companion.core.errors import CompanionError
from companion.core.people import Person
from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.screen.app import Machine, Opening, has_display, run
from companion.screen.lineup import Lineup
from companion.sensing.signals import SLOT
from companion.session.album.pages import Keep
from companion.session.commands import Remember
from companion.simulator.simulation import Simulation


def test_names_are_typed_or_touched_and_are_there_next_time(sit):
    people = sit(opening=Opening("menu", GAMES["durian"]))
    people.click("player-0", "badge-sloth")
    people.type("李 Up!")
    people.key(pygame.K_BACKSPACE)
    people.key(pygame.K_RETURN)
    people.click("player-1", "alphabet", "alphabet", "alphabet")
    people.click("key-Α", "key-Σ", "key-Η", "key-Σ", "done")
    people.click("options", "rules", "turn-limit", "done", "play")
    players = people.match.players
    assert [(p.name, p.badge) for p in players] == [("李 Up", "sloth"), ("Ασης", "tiger")]

    people.click("pause", "home", "durian", "play")
    assert not people.match.paused
    assert people.match.players == players
    assert people.match.options == {"rules": "boxed", "orders": "buttons", "mood": "calm"}
    assert people.match.turn_limit == 15_000_000


def test_a_lineup_that_the_game_refuses_cannot_start(sit):
    people = sit(opening=Opening("menu", GAMES["durian"]))
    people.click("player-1", "remove")
    assert "play" not in people.controls
    people.click("join-frog", "player-1")
    people.type("Toucan")
    assert "done" not in people.controls
    people.click("back", "play")
    assert people.match.roster.names == ("Toucan", "Frog")


def test_one_reader_and_screen_tokens_need_no_asking(sit):
    people = sit(simulation=Simulation(readers=(SLOT,)), real=True)
    people.click("monkeyland", "play")
    chosen = {"monkeys": "6", "tokens": "screen", "forgive": "on", "readers": "single"}
    assert people.match.options.items() >= chosen.items()


def test_a_paused_match_is_offered_first(sit):
    simulation = sit("durian").simulation
    sit(simulation=simulation, opening=Opening("match")).click("pause")
    people = sit(simulation=simulation, opening=Opening("menu", GAMES["monkeyland"]))
    people.press("ok")
    people.press("ok")
    assert (people.match.game.name, people.match.paused) == ("durian", False)


def test_up_and_down_cross_the_rows_to_quit(sit):
    people = sit()
    for key in (pygame.K_DOWN, pygame.K_TAB, pygame.K_TAB, pygame.K_RETURN):
        assert people.app.running
        people.key(key)
    assert not people.app.running


@pytest.mark.parametrize("junk", [None, 3, "x", [None, {"name": 3}], {"monkeys": [], "tokens": 9}])
def test_settings_that_make_no_sense_give_way_to_the_defaults(junk):
    settings = {"players": junk, "options-monkeyland": junk}
    game, view = GAMES["monkeyland"], Simulation().session.view
    assert (
        Lineup(game, replace(view, settings=settings)).remember() == Lineup(game, view).remember()
    )


def test_an_invisible_display_that_nobody_asked_for_is_an_error(monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    assert not has_display()
    with pytest.raises(CompanionError, match="no display"):
        run(Simulation().session, Sets(), Opening(), Machine())


def test_last_times_players_are_one_press_from_the_menu(sit):
    simulation = Simulation()
    simulation.session.send(Remember("game", "durian"))
    simulation.session.send(Keep(bo := Person.new("Bo")))
    simulation.session.send(Remember("players", [{"badge": "frog"}, {"person": bo.id}]))
    simulation.wait(0)
    people = sit(simulation=simulation)
    people.press("ok")
    assert (people.match.game.name, people.match.players[1].name) == ("durian", "Bo")


def test_f11_fills_the_screen_and_is_remembered(sit):
    people = sit()
    for full in (True, False):
        people.key(pygame.K_F11)
        assert (
            people.app.frame.machine.fullscreen is people.link.view.settings["fullscreen"] is full
        )


@pytest.mark.parametrize("game", ["monkeyland", "durian"])
@pytest.mark.parametrize("real", [False, True])
def test_the_guide_is_read_aloud_and_only_a_real_table_has_a_reader(sit, game, real):
    people = sit(real=real, simulation=Simulation(readers=(SLOT,)))
    people.click(game, "guide")
    while "next" in people.controls:
        people.press("ok")
    people.press("ok")
    pages = people.ears.news()
    assert (len(pages) >= 6, "reader" in " ".join(pages)) == (True, real)
    people.click("play", "pause", "guide")
    assert people.ears.news()[-1] == pages[0]
