"""What a teacher needs in the window: the same deal again, and a review at any point."""

import re
from pathlib import Path

import pygame
import pytest

from companion.core.registry import GAMES
from companion.games.durian.robots import outlook
from companion.games.durian.rules.view import view_for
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


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_probability_lessons_deal_gives_the_chance_that_it_promises(sit, side):
    page = (Path(__file__).parents[2] / "docs/teachers/lessons/probability.md").read_text(
        encoding="utf-8"
    )
    people = dealt(sit, "durian", int(re.search(r"--class --seed (\d+)", page)[1]))
    people.click("pile", side)
    people.wait(15)
    view = view_for(people.simulation.session.referee.state, 0)
    odds = outlook(view, 0).odds(view.orders)
    assert people.match.turn == 0
    assert f"{odds.unsafe} in {odds.unseen}, or {odds.chance:.0%}" in page
