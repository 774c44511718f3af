"""Thousands of seeded random matches."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.core.game import IllegalAction
from companion.core.match import Match, Narrator, Undo
from companion.games.durian.rules.cards import DECK, card_named
from companion.games.durian.rules.view import view_for
from companion.games.monkeyland.rules.pieces import all_tokens
from companion.games.monkeyland.rules.view import shared_view
from tests.support.matches import random_match

BATCHES, BATCH = range(4), 250


def matches(game, batch):
    return (random_match(game, seed) for seed in range(batch * BATCH, (batch + 1) * BATCH))


def states(match):
    return [*(step.before for step in match.steps), match.state]


@pytest.mark.parametrize("batch", BATCHES)
def test_monkeyland_keeps_its_pieces_and_ends(batch):
    for match in matches("monkeyland", batch):
        begun = [state for state in states(match) if state.phase != "setup"]
        tokens = sorted(all_tokens(begun[0].fruits_in_play))
        for state in begun[::5]:
            won = [token for heap in state.won for token in heap]
            assert sorted([*won, *filter(None, [state.face_up]), *state.face_down]) == tokens
            assert Counter(state.seating) == Counter(begun[0].seating)
        end = match.state
        assert sum(end.scores) == 3 * end.monkey_count
        assert end.winners
        assert {end.scores[seat] for seat in end.winners} == {max(end.scores)}


@pytest.mark.parametrize("batch", BATCHES)
def test_durian_keeps_its_cards_gives_tokens_in_order_and_ends(batch):
    for match in matches("durian", batch):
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


def test_no_monkeyland_view_depends_on_who_sits_where_or_on_the_next_token():
    for match in matches("monkeyland", 0):
        for state in states(match)[::7]:
            hidden = [monkey for monkey in state.seating if monkey not in (None, state.barred)]
            swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
            seating = tuple(swap.get(monkey, monkey) for monkey in state.seating)
            other = replace(state, seating=seating, seed=state.seed + 1)
            assert shared_view(other) == shared_view(state)


def test_no_durian_view_depends_on_a_card_that_its_viewer_cannot_see():
    random = Random(0)
    for match in matches("durian", 0):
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


@pytest.mark.parametrize("game", ["monkeyland", "durian"])
def test_undo_walks_back_to_the_start_and_every_record_can_be_told(game):
    for seed in range(30):
        match = random_match(game, seed)
        stops = [step.before for step in match.steps if not step.action.minor]
        for stop in reversed(stops):
            match.apply(Undo())
            assert match.state == stop
        with pytest.raises(IllegalAction, match="nothing to undo"):
            match.apply(Undo())
        assert Match(match.header, match.records).state == Match(match.header).state
        assert len(Narrator(match.header).catch_up(match.records)) == len(match.records)
