"""The Put right screen, the question at the bell, and the table's explanations."""

import pytest

from companion.core.corrections import GiveTurn, Join, Leave, Retire
from companion.core.match import Undo
from companion.games.durian.rules import actions as act
from companion.games.monkeyland.rules.pieces import FRUITS, all_monkeys
from companion.sensing.signals import LIANAS
from tests.screen.test_words_on_show import words

INVENTORY = ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2")
MONKEYS = all_monkeys(FRUITS[:6])


def durian(sit, inventory=INVENTORY, orders=("grape1-banana2", "strawberry1-banana2")):
    people = sit("durian", players=["Ana", "Bo", "Cy"], real=True)
    for card in inventory:
        people.tap(card)
    for card in orders:
        people.tap(card)
        people.press("right")
    people.wait(2)
    return people


def verdict(sit):
    people = durian(sit)
    people.press("bell")
    people.wait(10)
    return people


def monkeyland(sit):
    people = sit("monkeyland", players=["Ana", "Bo", "Cy"], options={"tokens": "tagged"}, real=True)
    for monkey, liana in zip(MONKEYS, LIANAS, strict=False):
        people.put(monkey, liana)
    people.press("ok")
    return people


# After the touch that opens the screen, and up to the one that leaves it.
ON_ORDERS = [
    (("order-0", "turn-over", "done"), act.TurnOrder(0)),
    (("order-1", "remove-order", "done"), act.RemoveOrder(1)),
    (("add-order", "banana1-grape2-1", "whose-2"), act.AddOrder("banana1-grape2-any", 1, 2, 2)),
    (("seat-0", "went-last", "done"), act.WentLast(0)),
]
CORRECTIONS = [
    *((scene, *correction) for scene in (durian, verdict) for correction in ON_ORDERS),
    (durian, ("seat-1", "give-turn", "done"), GiveTurn(1)),
    (durian, ("seat-1", "new-inventory"), act.NewInventory(1)),
    (durian, ("redeal", "confirm"), act.Redeal()),
    (durian, ("retire", "do-nothing-any", "done"), Retire("do-nothing-any")),
    (monkeyland, ("seat-2", "give-turn", "done"), GiveTurn(2)),
    (monkeyland, ("retire", "token-mango-any", "done"), Retire("token-mango-any")),
]


def choose(people, name):
    """With left, right and OK alone, the short way round."""
    stops = [control.name for control in people.app.frame.controls if control.focusable]
    for _press in stops:
        at = people.app.focus.control
        if at and at.name == name:
            break
        ahead = (stops.index(name) - (stops.index(at.name) if at else -1)) % len(stops)
        people.press("right" if 0 < ahead <= len(stops) / 2 else "left")
    assert people.app.focus.control.name == name
    people.press("ok")


def stored(people):
    return [record.action for record in people.simulation.session.referee.match.records]


@pytest.mark.parametrize(("scene", "route", "correction"), CORRECTIONS)
@pytest.mark.parametrize("by_touch", [True, False])
def test_a_correction_takes_at_most_four_touches_or_choices(
    sit, scene, route, correction, by_touch
):
    people, touches = scene(sit), ("put-right", *route)
    before = stored(people)
    for name in touches:
        people.click(name) if by_touch else choose(people, name)
    assert len(touches) <= 4
    assert stored(people) == [*before, correction]
    assert "undo" in people.controls
    assert not people.match.paused


def test_while_left_and_right_choose_a_side_the_way_in_is_the_pause_menu(sit):
    people = durian(sit)
    people.tap("banana1-grape2")
    people.press("ok")
    for name in ("put-right", "seat-0", "give-turn", "done"):
        choose(people, name)
    assert (people.match.turn, people.match.phase, people.match.paused) == (0, "side", False)


def flipping(sit):
    people = durian(sit)
    people.tap("no-triples")
    return people


def asked_who_rang(sit):
    people = durian(sit, orders=("grape1-banana2",))
    people.press("bell")
    people.wait(10)
    return people


@pytest.mark.parametrize(
    ("scene", "presses"),
    [(flipping, ["right"]), (flipping, ["left"] * 2), (asked_who_rang, ["right"] * 2)],
)
@pytest.mark.parametrize(
    ("route", "action"),
    [(("put-right", "order-0", "turn-over", "done"), act.TurnOrder(0)), (("take-back",), Undo())],
)
def test_beyond_the_last_choice_is_the_pause_menu(sit, scene, presses, route, action):
    people = scene(sit)
    before = stored(people)
    for button in presses:
        people.press(button)
    assert people.app.focus.control.name == "pause"
    people.press("ok")
    for name in route:
        choose(people, name)
    assert (stored(people), people.match.paused) == ([*before, action], False)


@pytest.mark.parametrize(
    ("scene", "presses", "action"),
    [
        (flipping, "right right ok", act.Flip(0)),
        (flipping, "right ok ok ok", act.Flip(1)),
        (asked_who_rang, "left left left ok", act.NameRinger(2)),
    ],
)
def test_from_the_pause_menu_s_stop_the_choice_goes_on(sit, scene, presses, action):
    people = scene(sit)
    for button in presses.split():
        people.press(button)
    assert stored(people)[-1] == action


def test_at_the_verdict_a_player_most_likely_went_last(sit):
    people = verdict(sit)
    people.click("put-right")
    people.click("seat-0")
    assert people.app.focus.control.name == "went-last"


def test_a_game_that_too_few_are_left_in_is_shuffled_again(sit):
    people = durian(sit)
    for change in (Join("Di"), Leave(0), Leave(1)):
        people.simulation.session.send(change)
        people.wait()
    assert (people.match.phase, people.match.remark) == ("deal", "Shuffle all the cards again.")


def test_the_clock_stops_meanwhile(sit):
    people = durian(sit)
    people.tap("banana1-grape2")
    people.click("put-right")
    people.wait(300)
    people.click("done")
    assert people.game.held


def test_nothing_on_it_depends_on_the_inventories(sit):
    def pictures(inventory):
        people = durian(sit, inventory)
        adding = ("put-right", "add-order", "durian1-banana2-0", "whose-2")
        for name in (*adding, "put-right", "retire", "no-triples-any"):
            people.click(name)
            yield people.pixels

    assert [*pictures(INVENTORY)] == [*pictures(("no-triples", "no-bananas", "do-nothing"))]


def test_a_lost_card_is_put_back_in_the_settings(sit):
    people = durian(sit)
    people.click("put-right", "retire", "do-nothing-any", "done", "pause", "settings")
    assert people.link.view.retired == ("do-nothing-any",)
    people.click("page-table", "lost-pieces", "lost-0")
    assert people.link.view.retired == ()


def rung_over(sit, card):
    people = durian(sit, orders=["grape1-strawberry3"])
    people.tap(card)
    people.press("bell")
    people.wait(10)
    return people


def test_a_card_with_no_side_is_asked_about_before_the_verdict(sit):
    people = rung_over(sit, "durian1-strawberry2")
    assert "Bo, was this card already on the board?" in words(people)
    choose(people, "was-right")
    people.wait(10)
    assert people.match.scores == (0, 1, 0)


def test_a_card_that_was_still_in_the_hand_is_no_order(sit):
    people = rung_over(sit, "durian1-strawberry2")
    people.press("ok")
    people.wait(10)
    assert "Who rang?" in words(people)
    assert len(people.game.orders) == 1


def test_a_card_whose_side_does_not_matter_is_not_asked_about(sit):
    assert "Who rang?" in words(rung_over(sit, "grape1-banana2"))


def test_the_player_who_may_have_held_a_card_is_named(sit):
    assert "Cy was holding a card" in words(verdict(sit))


@pytest.mark.parametrize("real", [True, False])
@pytest.mark.parametrize("side", ["left", "right"])
def test_a_second_press_of_a_side_and_then_ok_neither_rings_nor_undoes(sit, side, real):
    people = durian(sit, orders=[]) if real else sit("durian")
    people.tap("grape1-banana2") if real else people.press("ok")
    people.wait(1)
    for button in (side, side, "ok"):
        people.press(button)
    assert (len(people.game.orders), people.game.check) == (1, None)


def test_a_turn_that_ends_by_itself_is_explained(sit):
    people = durian(sit, orders=[])
    people.tap("do-nothing")
    assert "The gorilla had no order to flip." in words(people)
    people.tap("grape1-banana2")
    people.wait(121)
    assert "Time ran out, so Bo ordered 1 grape." in words(people)


def test_a_repair_says_why_it_began(sit):
    people = monkeyland(sit)
    people.tap("token-mango")
    for liana, cause in [
        ("liana-7", None),
        ("liana-1", "The same monkey may not jump twice in a row."),
        ("liana-7", None),
        ("liana-9", "A monkey may jump only to the free liana."),
    ]:
        people.put(MONKEYS[0], liana)
        people.wait(2)
        assert people.match.remark == cause
        assert cause is None or cause in words(people)


def test_an_earlier_refusal_does_not_hide_what_to_do(sit):
    people = durian(sit)
    people.tap(INVENTORY[0])
    assert people.match.notice
    people.click("put-right")
    assert people.lines == ["Compare this with the table, and touch what is wrong."]
