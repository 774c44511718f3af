"""What a teacher needs in the window: the same deal again, and a review at any point."""

import re

import pygame
import pytest

from companion.core.registry import GAMES
from companion.games.durian.robots import outlook
from companion.games.durian.rules.view import view_for
from companion.lessons.pack import all_lessons
from companion.screen.app import Opening


def dealt(sit, game, seed):
    people = sit(opening=Opening("menu", GAMES[game], lesson=True, seed=seed))
    people.click("play")
    people.wait(4)
    if game == "monkeyland":
        people.press("ok")
    return people


@pytest.mark.parametrize(("game", "secret"), [("durian", "inventory"), ("monkeyland", "seating")])
def test_one_seed_gives_one_deal_and_is_in_no_view(sit, game, secret):
    tables = [dealt(sit, game, seed) for seed in (0, 0, 918273645)]
    first, again, other = (getattr(t.simulation.session.referee.state, secret) for t in tables)
    assert first == again != other
    assert tables[0].simulation.session.referee.match.header.seed == 0
    assert "918273645" not in repr(tables[-1].link.view)


def test_a_flag_makes_the_round_short(sit, companion, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("companion.screen.app.run", lambda *given: opened.append(given[2]))
    flags = ("--data", tmp_path, "--tokens-per-fruit")
    assert companion("play", "monkeyland", "--class", "--seed", 5, *flags, 2)[0] == 0
    people = sit(opening=opened[0])
    people.click("play")
    state = people.simulation.session.referee.state
    assert (state.seed, state.tokens_left) == (5, 12)
    for game, tokens in (("monkeyland", 9), ("durian", 2)):
        status, _, error = companion("play", game, *flags, tokens)
        assert status == 2 and "tokens-per-fruit" in error


def test_the_pause_menu_reviews_an_unfinished_round_and_play_goes_on(sit):
    people = dealt(sit, "monkeyland", 1)
    people.key(pygame.K_p)
    assert "review" not in people.controls
    people.click("resume")
    people.link.send(people.simulation.session.referee.state.offers()[0])
    people.wait(5)
    people.click("pause", "review", "figures")
    assert "save" in people.controls
    people.click("done", "done", "resume")
    assert (people.match.paused, people.link.view.review) == (False, None)


def test_a_paused_game_of_durian_is_not_reviewed(sit):
    people = dealt(sit, "durian", 1)
    people.click("pile", "left", "pause")
    assert people.match.paused and not people.link.view.review.chapters


def in_plan(lesson, pattern):
    plan = all_lessons()[lesson].plan.read_text(encoding="utf-8")
    return [int(number) for number in re.findall(pattern, plan)]


@pytest.mark.parametrize("side", ["left", "right"])
def test_in_the_probability_lesson_the_stock_first_looks_short_and_is_not(sit, side):
    people = dealt(sit, "durian", *in_plan("probability", r"--phones --seed (\d+)"))
    people.click("pile", side)
    people.wait(15)
    state = people.simulation.session.referee.state
    view = view_for(state, 0)
    assert "hands" in people.controls and outlook(view, 0).odds(view.orders).chance > 0.5
    assert state.inventory[0].face not in outlook(view, 0).unsafe(view.orders)


@pytest.mark.slow
@pytest.mark.parametrize("choice", ["choice-0", "choice-1"], ids=["draws", "rings"])
def test_the_probability_plan_can_be_followed(sit, choice):
    people = dealt(sit, "durian", *in_plan("probability", r"--phones --seed (\d+)"))
    (wanted,), votes = in_plan("probability", r"has voted (\d+) times"), 0
    for _step in range(100):
        if "hands" in people.controls and votes < wanted:
            people.click("hands", choice, "hands-20", "percent-60", "close")
            assert "odds" in people.controls
            people.click("majority")
            votes += 1
        elif votes == wanted and "review" in people.controls:
            break
        else:
            moves = ("ok", "left", "order-0", "order-1", "pile")
            people.click(*[name for name in moves if name in people.controls][:1])
        people.wait(8)
    people.click("review", "figures")
    assert people.link.view.review.chapters[-1].title == "Our guesses, and what happened"
    assert {"earlier", "save"} <= people.controls.keys()


@pytest.mark.slow
def test_the_memory_plan_can_be_followed(sit):
    options = {"monkeys": "6", "tokens-per-fruit": "2"}
    people = sit(opening=Opening("menu", GAMES["monkeyland"], lesson=True, options=options))
    people.click("play")
    first, second = in_plan("memory", r"has voted (\d+) times")
    for votes in (first, second):
        people.wait(4)
        people.click("ok")
        for _vote in range(votes):
            people.wait(5)
            people.click("hands", "hands-20", "close", "majority")
        people.wait(5)
        people.click("pause", "players", "end", "confirm")
        people.wait(5)
        assert people.match.over and people.link.view.review.chapters
        people.click("ok")
        assert not people.match.over
