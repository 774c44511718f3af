"""Any slip, once put right, ends in the same scores as the match without it."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.core.corrections import GiveTurn, PassTurn
from companion.core.match import Match
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.phases import Phase
from tests.support.matches import random_match


def games_of(match):
    """The steps of each game, up to its verdict."""
    games = [[]]
    for step in match.steps:
        if isinstance(step.action, act.NextGame):
            games.append([])
        else:
            games[-1].append(step)
    return games


def actions(steps):
    return [step.action for step in steps]


def moments(steps, kind):
    found = [n for n, step in enumerate(steps) if isinstance(step.action, kind)]
    assume(found)
    return found


def unplayed(steps):
    """The cards that stay in the pile. The game must have some to spare."""
    pile = steps[-1].before.apply(steps[-1].action).pile
    assume(len(pile) > 2)
    return pile


def wrong_side(steps, random):
    """It is noticed at any time up to the verdict."""
    at = random.choice(moments(steps, act.Place))
    slipped, (before, place) = actions(steps), steps[at]
    slipped[at] = act.Place(1 - place.side)
    slipped.insert(random.randint(at + 1, len(steps)), act.TurnOrder(len(before.orders)))
    return slipped


def never_scanned(steps, random):
    at = random.choice(moments(steps, act.Place))
    before, place = steps[at]
    mend = [act.AddOrder(before.held.name, place.side), act.WentLast(before.turn)]
    unplayed(steps)
    turn = GiveTurn(before.apply(place).turn)
    return [*actions(steps[: at - 1]), turn, *mend, *actions(steps[at + 1 :])]


def side_never_pressed(steps, random):
    """If the bell is next, it rings first."""
    at = random.choice(moments(steps, act.Place))
    slipped, (before, place) = actions(steps), steps[at]
    slipped[at] = act.AddOrder(before.held.name, place.side)
    if slipped[at + 1 : at + 2] == [act.Ring()] and not before.boxed:
        slipped[at : at + 2] = act.Ring(), slipped[at]
    return slipped


def never_played(steps, random):
    at = random.choice(moments(steps, act.Draw))
    before = steps[at].before
    fruit = [card for card in unplayed(steps) if "1-" in card]
    assume(fruit)
    slip = [act.Draw(random.choice(fruit)), act.Place(random.randrange(2))]
    mend = [act.RemoveOrder(len(before.orders)), GiveTurn(before.turn)]
    return [*actions(steps[:at]), *slip, *mend, *actions(steps[at:])]


def wrong_player(steps, random):
    """The turn has slipped on by one, which is noticed once the card is drawn."""
    at = random.choice(moments(steps, act.Place)) - 1
    slipped = actions(steps)
    slipped[at : at + 1] = PassTurn(), slipped[at], GiveTurn(steps[at].before.turn)
    return slipped


def inventory_seen(steps, random):
    deals = moments(steps, act.Deal)
    seat = random.randrange(steps[0].before.seats)
    slipped, bell = actions(steps), moments(steps, act.Ring)[0]
    at, slipped[seat] = random.randint(seat + 1, bell), act.Deal(random.choice(unplayed(steps)))
    slipped[at:at] = act.NewInventory(seat), steps[deals[seat]].action
    return slipped


def upset(steps, random):
    return [*actions(steps[: random.randint(0, len(steps))]), act.Redeal(), *actions(steps)]


SLIPS = [
    *(wrong_side, never_scanned, side_never_pressed, never_played),
    *(wrong_player, inventory_seen, upset),
]


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS)
@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_a_slip_that_is_put_right_changes_no_score(slip, seed):
    random, clean = Random(seed), random_match("durian", seed)
    games, match = games_of(clean), Match(clean.header)
    spoiled = random.choice(games)
    for steps in games:
        for action in slip(steps, random) if steps is spoiled else actions(steps):
            # Who rang is asked only for a false alarm, which a slip can hide or bring about.
            if not isinstance(action, act.NameRinger):
                match.apply(action)
        if match.state.phase is Phase.RINGER:
            match.apply(steps[-1].action)
        if steps is not games[-1]:
            match.apply(act.NextGame())
    assert match.state.scores == clean.state.scores
    assert match.state.winners == clean.state.winners
    assert [c.tally for c in match.state.checks] == [c.tally for c in clean.state.checks]
