"""Class mode's Odds screen, which shows why a card is safe or not."""

from dataclasses import replace

import pytest

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.rules.actions import RIGHT, AddOrder
from companion.session.commands import Start
from tests.screen.test_words_on_show import drawn, words


def odds(sit, mood="calm", orders=()):
    """The class sees 2 strawberries, 1 banana and 3 grapes."""
    people = sit("durian", real=True)
    players = [Player("Class"), Player("Bo", robot="odds"), Player("Cy", robot="odds")]
    header = make_header(GAMES["durian"], players, {"mood": mood})
    people.link.send(Start(replace(header, lesson=True)))
    for card in ("do-nothing", "banana1-grape2", "grape1-strawberry2"):
        people.tap(card)
    for card in orders:
        people.link.send(AddOrder(card, RIGHT))
    people.wait()
    people.click("odds")
    return people


def sums(people):
    return [text.replace("\N{MINUS SIGN}", "-") for text in words(people) if " + " in text]


@pytest.mark.parametrize(
    ("mood", "expected"),
    [
        ("calm", ["2 + 0 = 2", "1 + 2 = 3", "3 + 1 = 4", "0 + 0 = 0"]),
        ("delivery", ["2 + 0 + 1 = 3", "1 + 2 + 1 = 4", "3 + 1 + 1 = 5", "0 + 0 + 1 = 1"]),
        ("spoiled", ["2 + 0 - 1 = 1", "1 + 2 - 1 = 2", "3 + 1 - 1 = 3", "0 + 0 = 0"]),
        ("salad", ["5 + 1 = 6", "1 + 2 = 3", "0 + 0 = 0"]),
    ],
)
def test_a_touched_card_gets_each_fruit_s_sum(sit, mood, expected):
    people = odds(sit, mood)
    people.click("grape1-banana2-0")
    assert sums(people) == expected


def test_three_buttons_try_a_card_too(sit):
    people = odds(sit)
    assert sums(people) == ["2 + ?", "1 + ?", "3 + ?", "0 + ?"]
    for button in ("left", "left", "ok"):
        people.press(button)
    assert sums(people) == ["2 + 1 = 3", "1 + 0 = 1", "3 + 3 = 6", "0 + 0 = 0"]


@pytest.mark.parametrize(
    ("card", "ticks"), [("no-bananas", 4), ("grape1-banana2", 4), ("no-triples", 3)]
)
def test_the_fruit_that_a_card_leaves_short_gets_no_tick(sit, card, ticks):
    people = odds(sit, orders=["strawberry1-banana2"])
    before = [name for name, *_ in drawn(people, "picture")].count("tick")
    people.click(f"{card}-0")
    assert [name for name, *_ in drawn(people, "picture")].count("tick") - before == ticks
