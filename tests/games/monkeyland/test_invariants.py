"""A thousand seeded random matches."""

from collections import Counter
from dataclasses import replace

import pytest

from companion.games.monkeyland.rules.pieces import all_tokens
from companion.games.monkeyland.rules.view import shared_view
from tests.support.matches import random_match

BATCHES, BATCH = range(4), 250


def matches(batch):
    return (random_match("monkeyland", seed) for seed in range(batch * BATCH, (batch + 1) * BATCH))


def states(match):
    return [*(step.before for step in match.steps), match.state]


@pytest.mark.slow
@pytest.mark.parametrize("batch", BATCHES)
def test_monkeyland_keeps_its_pieces_and_ends(batch):
    for match in matches(batch):
        begun = [state for state in states(match) if state.phase != "setup"]
        tokens = sorted(all_tokens(begun[0].fruits_in_play))
        for state in begun[::5]:
            won = [token for heap in state.won for token in heap]
            assert sorted([*won, *state.face_up, *state.face_down]) == tokens
            assert Counter(state.seating) == Counter(begun[0].seating)
        end = match.state
        assert sum(end.scores) == 3 * end.monkey_count
        assert end.winners
        assert {end.scores[seat] for seat in end.winners} == {max(end.scores)}


@pytest.mark.slow
def test_no_monkeyland_view_depends_on_who_sits_where_or_on_the_next_token():
    for match in matches(0):
        for state in states(match)[::7]:
            hidden = [monkey for monkey in state.seating if monkey not in (None, state.barred)]
            swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
            seating = tuple(swap.get(monkey, monkey) for monkey in state.seating)
            other = replace(state, seating=seating, seed=state.seed + 1)
            assert shared_view(other) == shared_view(state)
