"""Any slip, once put right, ends in the same scores as the round without it."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.core.corrections import EndMatch, GiveTurn, Join, Leave, PassTurn, Retire
from companion.core.match import Match, Undo
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.position import Phase
from tests.support.matches import random_match


def wrong_player(state, random):
    return [GiveTurn(random.choice(state.roster.present)), GiveTurn(state.turn)]


def passed(state, random):
    return [random.choice([PassTurn(), act.TimeUp()]), GiveTurn(state.turn)]


def wrong_player_jumped(state, random):
    monkey = random.choice([m for m in state.seating if m not in (None, state.barred)])
    return [PassTurn(), act.Jump(monkey), Undo(), GiveTurn(state.turn)]


def left_and_came_back(state, random):
    assume(len(state.roster.present) > 1)
    seat = random.choice(state.roster.present)
    return [Leave(seat), Join(state.roster.names[seat]), GiveTurn(state.turn)]


def ended(state, random):
    return [EndMatch(), Undo()]


def lost_and_found(state, random):
    assume(not state.terms.screen_tokens)
    return [Retire(random.choice([*state.face_up, *state.face_down])), Undo()]


@pytest.mark.slow
@pytest.mark.parametrize(
    "slip", [wrong_player, passed, wrong_player_jumped, left_and_came_back, ended, lost_and_found]
)
@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_a_slip_that_is_put_right_changes_no_score(slip, seed):
    random, clean = Random(seed), random_match("monkeyland", seed)
    at = random.choice([n for n, step in enumerate(clean.steps) if step.before.phase is Phase.MOVE])
    actions, match = [step.action for step in clean.steps], Match(clean.header)
    for action in [*actions[:at], *slip(clean.steps[at].before, random), *actions[at:]]:
        match.apply(action)
    assert (match.state.scores, match.state.winners) == (clean.state.scores, clean.state.winners)


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_a_token_retired_at_any_time_is_as_one_that_was_never_in_the_box(seed):
    rounds = (random_match("monkeyland", n) for n in count(seed))
    random, clean = Random(seed), next(m for m in rounds if not m.state.terms.screen_tokens)
    # The last token is the lost one, so the rest of the round is played as it was.
    last = max(n for n, step in enumerate(clean.steps) if isinstance(step.action, act.TurnToken))
    *actions, lost = [step.action for step in clean.steps[: last + 1]]
    without, match = Match(replace(clean.header, retired=(lost.token,))), Match(clean.header)
    for action in actions:
        without.apply(action)
    actions.insert(random.randint(0, last), Retire(lost.token))
    for action in actions:
        match.apply(action)
    assert match.state.phase is without.state.phase is Phase.OVER
    assert match.state.scores == without.state.scores == clean.steps[last].before.scores
