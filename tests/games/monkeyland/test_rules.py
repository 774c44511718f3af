from dataclasses import replace
from random import Random

import pytest

from companion.core.errors import IllegalAction
from companion.core.match import Match, Narrator, Record
from companion.core.offers import TurnOver
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys, fruit_word, monogram
from companion.games.monkeyland.rules.position import Leap
from companion.games.monkeyland.rules.view import MonkeylandView, shared_view
from tests.support.matches import random_match
from tests.support.tables import SIX

MONKEYS = all_monkeys(SIX)
BEGIN = act.Begin((*MONKEYS, None))
PERCHES = [act.Perch(monkey, liana) for liana, monkey in enumerate(MONKEYS, start=1)]
GRAPE, MISS = act.TurnToken("token-grape"), act.Jump("monkey-mango")


def after(*actions, tokens="tagged"):
    header = make_header(GAMES["monkeyland"], [Player("Ana"), Player("Bo")], {"tokens": tokens})
    return Match(header, map(Record, actions))


def win(token):
    return act.TurnToken(token), act.Jump("monkey-grape")


def test_every_move_is_told():
    told = [
        (PERCHES[0], "A monkey sits down on liana 1."),
        (BEGIN, "The round begins, with liana 7 free."),
        (GRAPE, "Ana turns a token. The treat is grape."),
        (MISS, "Ana jumps from liana 4 to 7 and misses."),
        (act.TimeUp(), "Bo runs out of time."),
        (act.Reseat((None, *MONKEYS)), "The seating is accepted as it stands, with liana 1 free."),
        (act.Jump("monkey-grape"), "Ana jumps from liana 4 to 1 and wins the grape."),
    ]
    actions, lines = zip(*told, strict=True)
    match = after(*actions)
    assert Narrator(match.header).catch_up(match.records) == list(lines)


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([GRAPE], "Seat the monkeys and press Start first."),
        ([act.Perch("monkey-kiwi", 1)], "That is not one of this game's monkeys."),
        ([PERCHES[0], act.Perch(MONKEYS[0], 2)], "That monkey is already seated."),
        ([PERCHES[0], act.Perch(MONKEYS[1], 1)], "Liana 1 is not free."),
        ([act.Perch(MONKEYS[0], 0)], "Liana 0 is not free."),
        ([act.Perch(MONKEYS[0], 8)], "Liana 8 is not free."),
        (
            [*PERCHES, act.Perch("monkey-watermelon", 7)],
            "All the monkeys are seated. Press Start.",
        ),
        ([act.Begin(MONKEYS)], "Seat exactly 6 monkeys on lianas 1 to 7. I see 6."),
        (
            [act.Begin((*MONKEYS[:5], MONKEYS[0], None))],
            "Seat exactly 6 monkeys on lianas 1 to 7. I see 5.",
        ),
        ([BEGIN, BEGIN], "The round has already begun."),
        (
            [BEGIN, act.Reseat((*MONKEYS[1:], "monkey-watermelon", None))],
            "One of those monkeys is not in this round.",
        ),
        ([BEGIN, MISS], "Turn a token and tap it on the reader first."),
        ([BEGIN, GRAPE, GRAPE], "A token is already face up. Move a monkey."),
        ([BEGIN, GRAPE, MISS, MISS], "That monkey has just jumped. Choose another."),
        ([BEGIN, GRAPE, act.Jump("monkey-watermelon")], "That monkey is not in this round."),
        (
            [BEGIN, act.TurnToken("token-watermelon")],
            "That token is not in this round. Put it back in the box.",
        ),
        ([BEGIN, *win("token-grape"), GRAPE], "That token has already been won. Turn another."),
        (
            [BEGIN, *win("token-grape-any") * 3, GRAPE],
            "That token has already been won. Turn another.",
        ),
    ],
)
def test_a_refusal_gives_its_reason(actions, reason):
    match = after(*actions[:-1])
    with pytest.raises(IllegalAction) as refusal:
        match.apply(actions[-1])
    assert str(refusal.value) == reason


def test_a_token_is_refused_when_the_screen_turns_them():
    with pytest.raises(IllegalAction, match=r"^The screen turns the tokens in this round\.$"):
        after(BEGIN, GRAPE, tokens="screen")


def test_a_token_entered_by_its_fruit_uses_up_a_copy():
    face_down = after(BEGIN, *win("token-grape-any"), GRAPE).state.face_down
    assert (len(face_down), sum("grape" in token for token in face_down)) == (16, 1)


@pytest.mark.parametrize(
    ("actions", "offers", "seat"),
    [
        ([], [act.SeatMonkeys()], None),
        ([BEGIN], [TurnOver()], 0),
        ([BEGIN, GRAPE, MISS], [act.Carry(liana, 4) for liana in (1, 2, 3, 5, 6)], 1),
    ],
)
def test_only_the_table_and_the_seat_on_turn_have_offers(actions, offers, seat):
    state = after(*actions).state
    for asker in (None, 0, 1):
        assert state.offers(asker) == (offers if asker in (None, seat) else [])


def test_what_everybody_sees():
    assert shared_view(after(*PERCHES).state).fruits_in_play == ()
    state = after(BEGIN, *win("token-grape-b"), GRAPE, MISS).state
    assert shared_view(state) == MonkeylandView(
        terms=state.terms,
        lianas=7,
        free_liana=4,
        fruits_in_play=tuple(SIX),
        treats=("grape",),
        face_down=16,
        heaps=(("grape",), ()),
        leaps=(Leap(0, 3, 7, hit=True), Leap(0, 4, 3, hit=False, slip=True)),
        storms=(),
        barred_liana=3,
        asleep=None,
        slip_limit=None,
        slips_left=None,
        lianas_to_try=(),
        trying_the_unseen=False,
    )
    assert state.sightings[-1][1:] == ("mango", "grape")


def test_fruits_have_words_and_monograms():
    assert [*map(fruit_word, [*FRUITS, "star-fruit"])] == [*FRUITS, "star fruit"]
    fruits = ("kiwi", "pear", "peach")
    assert [monogram(fruit, fruits) for fruit in fruits] == ["Ki", "2", "3"]


def test_the_seed_orders_the_tokens_and_the_top_one_is_turned():
    state = after(BEGIN).state
    match = Match(replace(after().header, seed=state.seed + 1), [Record(BEGIN)])
    assert match.state.face_down != state.face_down
    assert state.resolve(TurnOver(), Random(0)) == act.TurnToken(state.face_down[0])
    assert shared_view(state).barred_liana is None


def test_nothing_is_played_after_the_round():
    with pytest.raises(IllegalAction, match=r"^The round is over\.$"):
        random_match("monkeyland", 0).apply(act.TimeUp())


def test_the_turn_goes_round_in_seat_order():
    header = replace(after().header, players=(Player("Ana"), Player("Bo"), Player("Cy")))
    assert Match(header, map(Record, [BEGIN, GRAPE, MISS])).state.turn == 1
