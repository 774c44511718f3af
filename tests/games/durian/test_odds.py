"""The quick odds against a count of every card, and robots against what they cannot see."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.match import Match
from companion.core.offers import TurnOver
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian import GAME
from companion.games.durian.robots import ROBOTS, choices, outlook
from companion.games.durian.rules.actions import LEFT, Deal, DrawAndPlace, Ring
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.moves import call_manager
from companion.games.durian.rules.odds import odds_at_check
from companion.games.durian.rules.phases import PLAYING
from companion.games.durian.rules.view import view_for
from tests.support.matches import NAMES, random_match


def positions(seed, mood=Mood.CALM):
    played = (state for state, _ in random_match("durian", seed, 60).steps)
    return [state._replace(moods=(mood,)) for state in played if state.phase in PLAYING]


def other_worlds(state, seat):
    """The same position, once with each card that the seat could have."""
    pile = [card for card in map(card_named, state.deck) if card not in state.out_of_pile]
    for card in (state.inventory[seat], *pile):
        yield state._replace(
            inventory=(*state.inventory[:seat], card, *state.inventory[seat + 1 :])
        )


def brute_force(worlds):
    short = [bool(call_manager(world).check.tally.exceeded) for world in worlds]
    return sum(short), len(short)


@pytest.mark.slow
@pytest.mark.parametrize("mood", Mood)
@settings(max_examples=120)
@given(st.integers(0, 10**6), st.data())
def test_the_odds_equal_a_count_of_every_card(mood, seed, data):
    state = data.draw(st.sampled_from(positions(seed, mood)))
    seat = data.draw(st.integers(0, state.seats - 1))
    view, counted = view_for(state, seat), brute_force(other_worlds(state, seat))
    assert outlook(view, seat).odds(view.orders) == counted
    if state.may_ring(None):
        assert odds_at_check(state.deck, state.apply(Ring()).check, seat) == counted
    for action, orders in choices(view, seat, state.offers()):
        after = (world.apply(action) for world in other_worlds(state, seat))
        assert outlook(view, seat, playing_held=True).odds(orders) == brute_force(after)


@pytest.mark.parametrize("kind", ROBOTS.kinds)
def test_no_robots_choice_depends_on_its_own_card(kind):
    robot, made = ROBOTS.kinds[kind].robot, set()
    for state in (state for seed in range(4) for state in positions(seed)[:25]):
        seat = state.turn
        worlds = list(other_worlds(state, seat))[::5]
        (choice,) = {
            robot.choose(view_for(world, seat), seat, world.offers(seat), Random(0))
            for world in worlds
        }
        made.add(type(choice).__name__)
    assert made >= {"TurnOver", "Place", "Ring"}


@pytest.mark.parametrize("kind", ["odds", "sharp"])
def test_a_robot_does_not_take_a_card_that_is_not_known_yet_for_an_empty_one(kind):
    match = Match(make_header(GAME, [*map(Player, NAMES[:5])]))
    unknown = [Deal(None, f"tag {seat}") for seat in range(5)]
    # No one card has that fruit, but five cards mostly do.
    orders = [DrawAndPlace(card, LEFT) for card in ("banana1-grape2", "grape1-durian2")]
    for action in (*unknown, *orders, DrawAndPlace("strawberry1-grape2", LEFT)):
        match.apply(action)
    robot, state = ROBOTS.kinds[kind].robot, match.state
    made = {robot.choose(view_for(state, 3), 3, state.offers(3), Random(n)) for n in range(5)}
    assert made == {TurnOver()}
