"""Order pads, beyond what the scripts in `tests/cases` can check."""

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
from tests.support.tables import INVENTORY, actions

CARD, OTHER = "grape1-banana2", "banana1-grape2"


def test_a_pad_deals_and_a_card_carried_over_both_is_dealt_once(table):
    table.start("durian", "Ana, Bo, Cy", orders="pads")
    for card in INVENTORY:
        table.put(card, "pad-left")
        table.put(card, "pad-right")
        table.lift(card)
    assert (actions(table), table.summary["notice"]) == ([*map(act.Deal, INVENTORY)], None)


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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_children_and_a_bad_radio_cause_no_wrong_verdict_on_pads(seed):
    counts = pad_soak(seed)
    assert counts["changes of pad"]
    assert [fault for fault in FAULTS if counts[fault]] == []
