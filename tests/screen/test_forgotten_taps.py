"""Durian: a card that was never tapped, and a side that was never chosen."""

import pytest

from companion.simulator.simulation import tag_of
from tests.screen.test_put_right import INVENTORY, durian
from tests.screen.test_unknown_tags import HANDS, after_a_power_cut, dealt, tags

MISSED = "strawberry1-banana3"


def adding(people):
    people.click("put-right", "add-order")
    return people


def test_a_missed_order_is_tapped_and_its_owner_takes_the_token(sit):
    people = durian(sit, orders=["grape1-banana2"])  # Bo then orders, and does not tap.
    people.press("bell")
    people.watch_the_show()
    adding(people).tap(MISSED)
    people.click(f"{MISSED}-1", "whose-1")
    assert people.game.orders[-1].card.name == MISSED
    assert (people.match.scores, people.match.paused) == ((0, 1, 0), False)


def test_when_play_has_gone_on_the_table_asks_who_went_last(sit):
    people = durian(sit, orders=["grape1-banana2"])  # That was Bo's: Ana did not tap.
    adding(people).tap(MISSED)
    people.click(f"{MISSED}-0", "whose-0", "last-1")
    game = people.game
    assert (game.orders[-1].seat, game.last_orderer, game.turn) == (0, 1, 2)
    people.press("undo")
    assert (len(people.game.orders), people.game.turn) == (1, 1)


def test_a_pad_names_the_half_too_and_ok_is_the_player_on_turn(sit):
    people = sit("durian", players="ABC", options={"orders": "pads"}, real=True)
    for card in INVENTORY:
        people.tap(card)
    adding(people).put(MISSED, people.link.view.pads[1])
    people.press("ok")
    assert [(order.half, order.seat) for order in people.game.orders] == [(("banana", 3), 0)]
    assert people.match.turn == 1


def test_an_inventory_card_that_is_tapped_there_is_not_shown(sit):
    def after_tapping(inventory):
        people = adding(durian(sit, inventory))
        people.tap(inventory[0])
        assert people.match.board.paused_tap.card is None
        return people.pixels, people.ears.news()

    assert after_tapping(INVENTORY) == after_tapping(("durian1-grape2", "no-bananas", "do-nothing"))


def test_no_card_is_shown_there_while_one_is_left_for_later(sit):
    people = sit("durian", players="ABC", real=True)
    people.click("hand", "pile")
    for card in INVENTORY[1:]:
        people.tap(card)
    adding(people).tap(MISSED)
    assert people.match.board.paused_tap.card is None


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_card_that_was_shown_there_is_not_dealt(sit, power_cut):
    people = adding(durian(sit))
    people.tap(MISSED)
    people.click("back", "back", "seat-1", "new-inventory")
    if power_cut:
        people = after_a_power_cut(sit, people)
    people.wait(3)
    people.tap(MISSED)
    assert people.match.phase == "deal" and "has been shown" in people.match.remark


def test_a_forgotten_side_names_the_player_who_is_asked(sit):
    people = durian(sit, orders=["grape1-banana2"])
    people.tap("strawberry1-banana2")
    people.ears.news()
    people.tap(MISSED)
    assert people.match.notice == "Wait! Bo must choose a side first."
    assert any("Bo must choose a side" in heard for heard in people.ears.news())


def test_a_new_tag_is_learned_with_its_order_and_undo_forgets_it(sit):
    people = adding(dealt(sit))
    people.tap(MISSED)
    people.click(f"{MISSED}-1", "whose-0")
    assert (tags(people), people.match.paused) == ({tag_of(MISSED): MISSED}, False)
    assert people.game.orders[-1].card.name == MISSED
    people.wait(3)
    people.tap(MISSED)
    assert "already in play" in people.match.notice
    people.press("undo")
    assert (tags(people), people.game.orders) == ({}, ())
    people.click("put-right", "seat-1", "new-inventory")
    people.wait(3)
    people.tap(MISSED)
    assert people.match.phase == "deal"


def test_a_new_tag_is_not_learned_from_an_answer_that_was_taken_back(sit):
    people = adding(dealt(sit))
    people.tap(MISSED)
    people.click("grape1-banana2-0", "back", "back", "add-order", "grape1-banana2-0", "whose-0")
    assert (tags(people), len(people.game.orders)) == ({}, 1)


def test_the_tag_of_a_dealt_card_is_not_learned_there(sit):
    people = adding(dealt(sit))
    people.tap(HANDS[0])
    assert "already in play" in people.match.board.paused_tap.refusal
    people.click(f"{MISSED}-1", "whose-0")
    assert tags(people) == {}
