from collections import Counter
from dataclasses import replace

import pytest

from companion.core.errors import IllegalAction
from companion.core.match import Match
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import DECK, card_named
from companion.games.durian.rules.odds import odds_at_check
from companion.games.durian.rules.view import view_for

# The stock is 3 strawberries, 3 bananas, 2 grapes and 1 durian.
STOCK = ["banana1-strawberry2", "strawberry1-grape2", "durian1-banana2"]


def dealt(cards=STOCK, players=3, rules="standard", deck=None):
    seats = [Player(name) for name in "ABCDEFG"[:players]]
    header = make_header(GAMES["durian"], seats, {"rules": rules})
    # The rules play with any deck, even one that the line-up would find too small.
    match = Match(replace(header, contents=deck or DECK))
    return after(match, *map(act.Deal, cards))


def after(match, *actions):
    for action in actions:
        match.apply(action)
    return match


def order(card, side):
    return act.Draw(card), act.Place(side)


def test_the_deck():
    cards = [card_named(name) for name in DECK]
    assert len(set(DECK)) == 31
    assert sum(card.is_gorilla for card in cards) == 3
    stock = Counter()
    for card in cards:
        stock.update(dict(card.halves))
    assert stock == {"strawberry": 33, "banana": 22, "grape": 22, "durian": 13}


def test_orders_equal_to_the_stock_are_a_false_alarm():
    state = after(dealt(), *order("strawberry1-banana3", 1), act.Ring(2)).state
    assert (state.check.reason, state.scores) == ("false-alarm", (0, 0, 1))


def test_no_triples_judges_orders_as_they_lie_and_leaves_the_stock():
    match = dealt(["no-triples", "banana1-strawberry3", "strawberry1-grape2"])
    after(match, *order("strawberry1-durian3", 0), act.Draw("do-nothing"), act.Flip(0), act.Ring(0))
    tally = match.state.check.tally
    assert tally.stock["strawberry"] == 4
    assert (tally.cancelled_by, tally.exceeded) == (("no-triples",), [])


def test_a_held_gorilla_has_no_effect_and_a_false_alarm_is_still_the_ringers():
    exceeded = after(dealt(), *order("strawberry1-durian3", 1), act.Draw("no-triples"), act.Ring(2))
    assert exceeded.state.scores == (0, 1, 0)
    safe = after(dealt(), act.Draw("strawberry1-durian3"), act.Ring(2))
    assert safe.state.scores == (0, 0, 1)


SHORT_DECK = (*STOCK, "strawberry1-durian2")


@pytest.mark.parametrize(
    ("rules", "side", "scores"),
    [
        ("standard", 0, (0, 0, 0)),
        ("standard", 1, (1, 0, 0)),
        ("boxed", 0, (0, 1, 0)),
        ("boxed", 1, (1, 0, 0)),
    ],
)
def test_the_last_card_calls_the_manager(rules, side, scores):
    match = after(dealt(rules=rules, deck=SHORT_DECK), *order("strawberry1-durian2", side))
    assert (match.state.scores, match.state.next_token) == (scores, 1 + sum(scores))


def test_ringing_while_the_last_card_is_held_is_an_ordinary_bell():
    match = after(dealt(deck=SHORT_DECK), act.Draw("strawberry1-durian2"), act.Ring(1))
    assert match.state.scores == (0, 1, 0)


def test_boxed_rules_limit_the_bell():
    match = dealt(rules="boxed")
    with pytest.raises(IllegalAction, match="first turn"):
        match.apply(act.Ring())
    after(match, *order("grape1-banana2", 0))
    with pytest.raises(IllegalAction, match="on turn"):
        match.apply(act.Ring(2))
    after(match, act.Draw("grape1-durian2"))
    with pytest.raises(IllegalAction, match="before drawing"):
        match.apply(act.Ring())


def test_boxed_rules_blame_a_gorilla_with_nothing_to_flip():
    match = after(dealt(rules="boxed"), *order("strawberry1-durian3", 0), act.Draw("do-nothing"))
    after(match, act.Flip(0), act.Draw("no-bananas"), act.Ring())
    assert match.state.check.penalised == 2


def false_alarm_by(match, seat):
    """Safe orders until that seat is on turn, and may ring under either rules."""
    safe = iter(["grape1-banana2", "strawberry1-banana2", "banana1-grape2"])
    after(match, *order(next(safe), 0))
    while match.state.turn != seat:
        after(match, *order(next(safe), 0))
    return after(match, act.Ring(seat))


@pytest.mark.parametrize(("rules", "winners"), [("standard", (0, 1)), ("boxed", (1,))])
def test_a_tie_for_fewest_points(rules, winners):
    match = dealt(rules=rules)
    for seat in (0, 0, 1, 2):
        after(false_alarm_by(match, seat), act.NextGame(), *map(act.Deal, STOCK))
    state = false_alarm_by(match, 2).state
    assert (state.scores, state.winners) == ((3, 3, 9), winners)


@pytest.mark.parametrize(("rules", "starter"), [("standard", 1), ("boxed", 0)])
def test_who_starts_the_next_game(rules, starter):
    assert after(false_alarm_by(dealt(rules=rules), 2), act.NextGame()).state.turn == starter


def test_everybody_sees_the_dummys_card():
    state = dealt(players=2).state

    def seen(viewer):
        return [card is not None for card in view_for(state, viewer).inventory]

    assert (seen(None), seen(0)) == ([False, False, True], [False, True, True])


def test_a_card_entered_by_face_uses_up_a_copy():
    match = after(dealt(), *order("grape1-banana2-any", 0), *order("grape1-banana2", 0))
    for name in ("grape1-banana2-b", "grape1-banana2-any"):
        with pytest.raises(IllegalAction, match="already in play"):
            match.apply(act.Draw(name))


def test_entering_a_face_cannot_tell_whether_it_was_dealt():
    state = dealt().state
    assert state.inventory[2].name == "durian1-banana2"
    assert state.apply(act.Draw("durian1-banana2-any")).held.face == "durian1-banana2"


def test_odds_count_the_own_card_and_the_pile():
    state = after(dealt(), *order("strawberry1-durian2", 1), act.Ring(0)).state
    odds = [odds_at_check(DECK, state.check, seat).chance for seat in range(3)]
    # Of 28 unseen cards, 6 hold a durian that would cover A or B. C needs two, which 3 hold.
    assert odds == pytest.approx([22 / 28, 22 / 28, 25 / 28])


def test_a_card_in_the_hand_has_been_seen():
    check = after(dealt(), act.Draw("strawberry1-durian2"), act.Ring(0)).state.check
    assert odds_at_check(DECK, check, 0).unseen == 28


def test_orders_of_one_fruit_add_up():
    match = after(dealt(), *order("grape1-banana2", 1), *order("grape1-banana2-b", 1), act.Ring())
    assert (match.state.check.tally.ordered["banana"], match.state.scores) == (4, (0, 1, 0))


def test_everybody_sees_the_turns_and_the_card_in_the_hand():
    view = view_for(after(dealt(), *order("grape1-banana2", 0), act.Draw("do-nothing")).state)
    assert [(turn.seat, turn.card.name) for turn in view.turns] == [(0, "grape1-banana2")]
    assert view.held.name == "do-nothing"
