"""Order pads, beyond the cases in tests/cases/put-right."""

import pytest

from companion.core.clock import SECOND
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian import GAME
from companion.games.durian.rules import actions as act
from companion.session.commands import Start
from companion.simulator.simulation import Simulation, tag_of
from tests.support.gestures import family_match, fruit_cards, gestures
from tests.support.human_soak import FAULTS
from tests.support.pad_soak import pad_soak
from tests.support.tables import actions, durian, played

CARD, OTHER = "grape1-banana2", "banana1-grape2"
INVENTORY = ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2")


def with_pads(steps, headings=""):
    return played(durian(steps, f"orders pads\n{headings}"))


def touch(card, side):
    return f"put {card} on pad-{side}\nlift {card}\n"


def test_with_buttons_the_pads_do_nothing():
    summary = played(durian(touch(CARD, "left"))).summary
    assert (summary["orders"], summary["held"], summary["notice"]) == ([], None, None)


def test_a_pad_deals_and_a_card_carried_over_both_is_dealt_once():
    steps = "".join(f"put {card} on pad-left\n{touch(card, 'right')}" for card in INVENTORY)
    table = played(f"game durian\nplayers Ana, Bo, Cy\norders pads\n{steps}")
    assert (actions(table), table.summary["notice"]) == ([*map(act.Deal, INVENTORY)], None)


def test_a_card_from_the_slot_is_ordered_on_a_pad_and_may_still_change_pads():
    summary = with_pads(f"tap {CARD}\nput {CARD} on pad-right\n{touch(CARD, 'left')}").summary
    assert (summary["orders"], summary["turn"]) == ([["grape", 1]], "Bo")


def test_a_change_of_pad_is_taken_back_by_one_undo():
    summary = with_pads(f"put {CARD} on pad-left\n{touch(CARD, 'right')}press undo").summary
    assert (summary["orders"], summary["turn"], summary["held"]) == ([], "Ana", None)


@pytest.mark.parametrize(
    "between", ["wait 3", "pause\npress ok", "press left", touch(INVENTORY[0], "right")]
)
def test_after_three_seconds_or_anything_else_the_order_stands(between):
    steps = f"pace 0.6\nput {CARD} on pad-left\n{between}\n{touch(CARD, 'right')}"
    summary = with_pads(steps).summary
    assert (summary["orders"], summary["turn"]) == ([["grape", 1]], "Bo")
    assert "already in play" in summary["notice"]


def test_an_ordered_card_that_passes_the_slot_is_not_refused():
    summary = with_pads(f"put {CARD} on pad-left\ntap {CARD}").summary
    assert (summary["orders"], summary["notice"]) == ([["grape", 1]], None)


def test_a_gorilla_with_nothing_to_flip_passes_the_turn_once():
    assert with_pads(f"put do-nothing on pad-left\n{touch('do-nothing', 'right')}expect turn Bo")


def test_a_card_laid_on_a_pad_too_early_counts_once_the_turn_is_over():
    summary = with_pads(f"tap {CARD}\nput {OTHER} on pad-right\npress left").summary
    assert (summary["orders"], summary["turn"]) == ([["grape", 1], ["grape", 2]], "Cy")


def test_when_time_is_up_either_pad_orders_the_single_fruit():
    steps = f"wait 11\nput {CARD} on pad-right\n{touch(CARD, 'left')}"
    assert with_pads(steps, "clock 10").summary["orders"] == [["grape", 1]]


def test_trouble_with_a_pad_calls_it_a_pad():
    summary = with_pads("put uid:DEADBE01 on pad-right\nunplug pad-left").summary
    assert summary["faults"] == ["pad-left"]
    assert "the right pad" in summary["notice"]


def test_a_card_in_the_hand_takes_the_token_from_nobody_too():
    steps = f"{touch('grape1-durian2', 'right')}leave Ana\npress bell\n"
    [check] = with_pads(f"{steps}expect checks.0.penalised null\nwas-holding").summary["checks"]
    assert check["penalised"] == "Bo"


def at_a_table(readers, players):
    """Gives a function that touches a card on a reader, and then gives the match."""
    simulation = Simulation(readers=readers)
    simulation.session.send(Start(make_header(GAME, players, {"orders": "pads"})))

    def touch_on(reader, card):
        for move in (lambda uid: simulation.world.put(uid, reader), simulation.world.lift):
            move(tag_of(card))
            simulation.disturb()
            simulation.wait(SECOND // 2)
        return simulation.session.referee.match

    for card in INVENTORY:
        touch_on("slot", card)
    return touch_on


def test_on_a_starter_the_slot_is_the_left_pad():
    touch_on = at_a_table(("slot", "pad-right"), [Player("Ana"), Player("Bo")])
    touch_on("slot", CARD)
    orders = touch_on("pad-right", OTHER).state.orders
    assert [order.half for order in orders] == [("grape", 1), ("grape", 2)]


def test_a_match_with_pads_goes_on_by_buttons_at_a_table_that_has_none():
    touch_on = at_a_table(("slot",), [Player("Ana"), Player("Bo")])
    assert touch_on("slot", CARD).state.phase == "side"


def test_a_robot_chooses_its_own_half_whichever_pad_its_card_touches():
    touch_on = at_a_table(("slot", "pad-right"), [Player("Robo", robot="odds"), Player("Bo")])
    touch_on("pad-right", CARD)
    assert touch_on("slot", CARD).steps[-1].action == act.Draw(CARD)


def test_a_fruit_card_costs_one_touch_and_no_press():
    match = family_match(seed=1)
    (by_buttons, one), (by_pads, other) = gestures(match, "buttons"), gestures(match, "pads")
    assert one["over"]
    assert one == other
    assert by_buttons - by_pads == {("fruit cards", "press"): fruit_cards(match)}
    assert by_pads["fruit cards", "touch"] == fruit_cards(match)


@pytest.mark.parametrize("seed", range(3))
def test_children_and_a_bad_radio_cause_no_wrong_verdict_on_pads(seed):
    counts = pad_soak(seed)
    assert counts["changes of pad"]
    assert [fault for fault in FAULTS if counts[fault]] == []
