"""The manager's moods, beyond the verdicts in tests/cases/moods."""

from random import Random

import pytest

from companion.classroom.review import review_of
from companion.core.match import Match
from companion.core.offers import TurnOver
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian import GAME
from companion.games.durian.pupils import question
from companion.games.durian.robots import ROBOTS
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.moods import TWISTS
from companion.games.durian.rules.story import mood_rule
from companion.games.durian.rules.view import view_for

# Cy sees 1 strawberry, 3 bananas, 2 grapes and no durian.
HANDS = ("strawberry1-banana2", "banana1-grape2", "do-nothing")


def begin(mood, seed=0):
    players = [*map(Player, ("Ana", "Bo", "Cy"))]
    return Match(make_header(GAME, players, {"mood": mood}, seed=seed))


def play(match, *orders):
    for action in (*map(act.Deal, HANDS), *(act.DrawAndPlace(card, act.RIGHT) for card in orders)):
        match.apply(action)
    return match


def moods_of(match, games):
    moods = []
    for _game in range(games):
        moods.append(match.state.mood)
        play(match).apply(act.Ring(match.state.turn))
        assert match.state.mood == match.state.check.tally.mood == moods[-1]
        match.apply(act.NextGame())
    return moods


def test_a_changing_mood_brings_every_twist_in_an_order_that_the_seed_decides():
    orders = [tuple(moods_of(begin("changing", seed), 4)) for seed in (0, 0, *range(1, 9))]
    assert all(sorted(order) == sorted(TWISTS) for order in orders)
    assert orders[0] == orders[1] and len({*orders}) > 4


def test_a_named_mood_stays_and_the_default_is_calm():
    assert moods_of(begin("salad"), 3) == ["salad"] * 3
    assert Match(make_header(GAME, [Player("Ana"), Player("Bo")])).state.mood == "calm"


def test_to_deal_again_does_not_change_the_mood():
    match = play(begin("changing"))
    mood = match.state.mood
    for action in (act.Ring(0), act.Redeal()):
        match.apply(action)
    assert match.state.mood == mood


@pytest.mark.parametrize("kind", ROBOTS.kinds)
def test_the_mood_decides_whether_a_robot_rings(kind):
    def choices(mood):
        # 3 grapes and 2 strawberries: one more of each than Cy can see.
        state = play(begin(mood), "strawberry1-grape3", "grape1-strawberry2").state
        robot, view = ROBOTS.kinds[kind].robot, view_for(state, 2)
        return {robot.choose(view, 2, state.offers(2), Random(seed)) for seed in range(9)}

    assert act.Ring(2) in choices("spoiled")
    assert choices("delivery") == {TurnOver()}


def test_a_pupil_s_robot_is_told_the_mood_and_the_stock_that_comes_of_it():
    state = play(begin("spoiled")).state
    known, _choices = question(view_for(state, 2), 2, state.offers(2))
    assert known["mood"] == "spoiled"
    assert known["stock"] == {"strawberry": 0, "banana": 2, "grape": 1, "durian": 0}


def test_the_review_names_the_mood_and_finds_the_order_that_broke_the_stock():
    match = play(begin("spoiled"), "strawberry1-grape2")
    match.apply(act.Ring(2))
    (game,) = review_of(match.header, match.state).chapters
    assert game.remarks[0] == mood_rule(match.state.mood)
    assert game.columns[0].note == "(broke the stock)"
