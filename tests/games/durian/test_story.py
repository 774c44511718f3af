"""What the players are told: each move, each verdict, each prompt and each refusal."""

import pytest

from companion.core.errors import IllegalAction
from companion.core.match import Narrator, Undo
from companion.core.offers import TurnOver
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import FRUITS, Half
from companion.games.durian.rules.story import fruit_name, half_name
from tests.games.durian.test_rules import SHORT_DECK, STOCK, after, dealt, order
from tests.support.tables import durian, played

INVENTORY = (
    "The inventory: 1 banana | 2 strawberries, 1 strawberry | 2 grapes, 1 durian | 2 bananas."
)
TOO_MANY = order("strawberry1-durian3", act.RIGHT)


def story(match):
    return Narrator(match.header).catch_up(match.records)


def test_every_move_is_told():
    told = [
        (act.Deal(STOCK[0]), "A is dealt a card."),
        (act.Deal(None), "B is dealt a card."),
        (act.Deal(STOCK[2]), "The dummy is dealt a card."),
        (act.Draw("do-nothing"), "A draws Do Nothing, with no order to flip."),
        (act.Draw("strawberry1-durian3"), "B draws 1 strawberry | 3 durians."),
        (act.Place(act.RIGHT), "B orders 3 durians."),
        (Undo(), "Taken back: B orders 3 durians."),
        (act.TimeUp(), "Time is up. B orders 1 strawberry."),
        (act.Draw("no-bananas"), "A draws No Bananas."),
        (act.TimeUp(), "Time is up. A flips 1 strawberry to 3 durians."),
        (act.Ring(1), "B rings."),
        (
            act.Reveal(STOCK[1]),
            f"An inventory card is entered by hand. {INVENTORY} "
            "Not enough durians, and A went last. Angry points: 1.",
        ),
        (
            act.CaughtHolding(),
            "B had a card in hand. Not enough durians, and B was holding a card. Angry points: 1.",
        ),
        (act.NextGame(), "The cards are shuffled for the next game, which B starts."),
    ]
    actions, lines = zip(*told, strict=True)
    assert story(after(dealt([], players=2), *actions)) == list(lines)


def test_the_other_verdicts_are_told():
    assert story(after(dealt(), act.Ring(), act.NameRinger(2)))[-2:] == [
        f"The bell rings. {INVENTORY} There was enough of everything: a false alarm.",
        "C rang. There was enough of everything. Angry points for C: 1.",
    ]
    last_card = after(dealt(deck=SHORT_DECK), *order("strawberry1-durian2", act.LEFT))
    assert story(last_card)[-1] == (
        f"A orders 1 strawberry. {INVENTORY} "
        "The pile ran out and the stock held, so nobody takes a token."
    )
    two_short = after(dealt(), *TOO_MANY, *order("strawberry1-grape3", act.RIGHT), act.Ring())
    assert story(two_short)[-1].endswith(
        "Not enough durians or grapes, and B went last. Angry points: 1."
    )


def test_fruits_are_counted():
    assert [half_name(Half(fruit, 1)) for fruit in FRUITS] == [f"1 {fruit}" for fruit in FRUITS]
    assert [*map(fruit_name, FRUITS)] == ["strawberries", "bananas", "grapes", "durians"]


@pytest.mark.parametrize(
    ("rules", "actions", "reason"),
    [
        ("standard", [act.Draw("monkey-mango")], "That is not a Durian card."),
        ("standard", [act.Draw("do-nothing-b")], "That card is not in this deck."),
        ("standard", [TOO_MANY[0], act.Place(2)], "A card has a left side and a right side."),
        ("standard", [act.Ring(3)], "Only a player may ring."),
        ("standard", [act.Ring(), act.NameRinger(3)], "First say who rang."),
        (
            "standard",
            [*TOO_MANY, act.Draw("do-nothing"), act.Flip(1)],
            "An order can be flipped only once. Choose another.",
        ),
        (
            "standard",
            [act.Ring(0), act.CaughtHolding()],
            "A card in the hand would not change this verdict.",
        ),
        (
            "boxed",
            [*TOO_MANY, act.Ring(), act.CaughtHolding()],
            "A card in the hand would not change this verdict.",
        ),
        ("boxed", [act.Ring()], "Nobody may ring on a game's first turn."),
        (
            "boxed",
            [*TOO_MANY, act.Ring(0)],
            "Only the player on turn may ring, and only before drawing.",
        ),
    ],
)
def test_a_refusal_gives_its_reason(rules, actions, reason):
    match = after(dealt(rules=rules), *actions[:-1])
    with pytest.raises(IllegalAction) as refusal:
        match.apply(actions[-1])
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("actions", "own", "tables"),
    [
        ([], [TurnOver()], []),
        ([TOO_MANY[0]], [act.Place(act.LEFT), act.Place(act.RIGHT)], []),
        ([*TOO_MANY, act.Draw("do-nothing")], [act.Flip(0)], []),
        ([act.Ring()], [], [act.NameRinger(seat) for seat in range(3)]),
        ([act.Ring(0)], [act.NextGame()], []),
        ([*TOO_MANY, act.Ring()], [act.NextGame()], [act.CaughtHolding()]),
        ([act.Ring(0), act.NextGame()], [], [TurnOver()]),
    ],
)
def test_what_is_offered_to_the_seat_on_turn_and_to_the_table(actions, own, tables):
    state = after(dealt(), *actions).state
    playing = state.phase in ("draw", "side", "flip")
    turn, other = state.turn, (state.turn + 1) % 3
    assert state.offers() == [act.Ring()] * playing + own + tables
    assert state.offers(turn) == [act.Ring(turn)] * playing + own
    assert state.offers(other) == ([act.Ring(other)] if playing else own)


@pytest.mark.parametrize(
    ("steps", "headings", "text", "buttons"),
    [
        ("press undo", "", "Tap a card face down for Cy, then stand it up.", set()),
        ("", "", "Ana, draw a card or ring the bell.", set()),
        ("", "rules boxed", "Ana, draw a card.", set()),
        ("tap grape1-banana2", "", "Ana, choose a side.", {"left", "right"}),
        ("wait 121", "", "Time is up, Ana. Lay the top card on the reader.", set()),
    ],
)
def test_the_prompt(steps, headings, text, buttons):
    prompt = played(durian(steps, headings)).simulation.session.view.match.prompt
    assert (prompt.text, prompt.buttons, prompt.readers) == (text, buttons, {"slot"})
