"""A thousand seeded random matches."""

from random import Random

import pytest

from companion.games.durian.rules.cards import DECK, card_named
from companion.games.durian.rules.view import view_for
from tests.support.matches import random_match

BATCHES, BATCH = range(4), 250


def matches(batch):
    return (random_match("durian", seed) for seed in range(batch * BATCH, (batch + 1) * BATCH))


def states(match):
    return [*(step.before for step in match.steps), match.state]


@pytest.mark.slow
@pytest.mark.parametrize("batch", BATCHES)
def test_durian_keeps_its_cards_gives_tokens_in_order_and_ends(batch):
    for match in matches(batch):
        for state in states(match):
            out = [card.name for card in state.out_of_pile]
            assert len(set(out)) == len(out) == 31 - state.pile_size
            assert set(out) <= set(DECK)
            assert state.phase != "draw" or state.pile_size > 0
        end = match.state
        tokens = [check.token for check in end.checks if check.token]
        assert tokens == list(range(1, len(tokens) + 1))
        assert sum(end.scores) == sum(tokens) <= 28
        assert max(end.scores) >= 7 > max(match.steps[-1].before.scores)
        assert {end.scores[seat] for seat in end.winners} == {min(end.scores)}


@pytest.mark.slow
def test_no_durian_view_depends_on_a_card_that_its_viewer_cannot_see():
    random = Random(0)
    for match in matches(0):
        for state in states(match)[::5]:
            pile = [name for name in DECK if card_named(name) not in state.out_of_pile]
            if state.check or not state.inventory or not pile:
                continue
            seat = random.randrange(min(state.seats, len(state.inventory)))
            inventory = list(state.inventory)
            inventory[seat] = card_named(random.choice(pile))
            other = state._replace(inventory=tuple(inventory))
            assert view_for(other) == view_for(state)
            assert view_for(other, seat) == view_for(state, seat)
            neighbour = (seat + 1) % state.seats
            assert view_for(other, neighbour) != view_for(state, neighbour)
