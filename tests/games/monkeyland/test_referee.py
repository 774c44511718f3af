"""What no script in `tests/cases` can check: the board, the prompt and the stored actions."""

import pytest

from companion.referee.inputs import Press
from companion.sensing.signals import Button
from tests.support.tables import SIX, actions, seat


def begin(table, **headings):
    table.start("monkeyland", "Ana, Bo", **headings)
    seat(table)
    table.press("ok")


def prompt(table):
    return table.simulation.session.view.match.prompt


def board(table):
    return table.simulation.session.view.match.board


def test_a_fruit_shows_for_under_three_seconds(table):
    begin(table)
    table.tap("token-mango")
    table.put("monkey-grape", "liana-7")
    assert board(table).shown_fruit == "grape"
    table.wait(2.3)
    assert board(table).shown_fruit is None


def test_a_monkey_that_is_up_for_two_seconds_wants_to_jump(table):
    begin(table)
    table.tap("token-mango")
    table.wait(30)
    table.lift("monkey-grape")
    table.wait(0.8)
    assert board(table).eager == set()
    table.wait(0.4)
    assert board(table).eager == {3}
    table.put("monkey-grape", "liana-3")
    assert board(table).eager == set()


def test_the_tokens_for_the_box_show_only_once_all_are_seated(table):
    table.start("monkeyland", "Ana")
    seat(table)
    assert board(table).boxed_fruits == ("strawberry", "watermelon")
    table.lift("monkey-grape")
    assert board(table).boxed_fruits == ()


def test_no_notice_of_a_repair_names_a_fruit(table):
    begin(table)
    table.lift("monkey-banana")
    table.put("monkey-coconut", "liana-1")
    notices = []
    for piece, liana in [("banana", 2), ("banana", 7), ("coconut", 2), ("watermelon", 9)]:
        table.put(f"monkey-{piece}", f"liana-{liana}")
        notices.append(table.summary["notice"])
    assert all(notices)
    assert not any(fruit in notice for notice in notices for fruit in [*SIX, "watermelon"])


def test_a_monkey_on_a_dead_reader_is_seated_by_hand(table):
    table.start("monkeyland", "Ana")
    table.unplug("liana-3")
    seat(table)
    table.press("ok")
    assert table.summary["waiting_for"] == "setup"
    table.enter("monkey-grape")
    table.press("ok")
    assert actions(table)[-1].seating == (*(f"monkey-{fruit}" for fruit in SIX), None)


def feed_all(table, wrong_first=False):
    while not table.summary["over"]:
        right = f"monkey-{table.summary['treat']}"
        if wrong_first:
            right, wrong_first = next(f"monkey-{f}" for f in SIX if f not in right), False
        table.put(right, f"liana-{table.summary['free_liana']}")


def test_the_winner_starts_the_next_round_and_undo_reaches_back_into_the_last(table):
    begin(table, tokens="screen")
    feed_all(table, wrong_first=True)
    assert (table.summary["winners"], table.summary["turn"]) == (["Bo"], None)
    table.press("ok")
    summary = table.summary
    assert (summary["waiting_for"], summary["turn"]) == ("setup", "Bo")
    assert (summary["scores"], summary["free_liana"]) == ({"Ana": 0, "Bo": 0}, None)
    table.power_cut()
    table.press("ok")
    table.press("undo")
    assert (table.summary["waiting_for"], table.summary["scores"]["Bo"]) == ("repair", 17)


@pytest.mark.parametrize("dead", [["liana-1"], ["liana-1", "liana-7"], ["all"]], ids=" ".join)
def test_an_undone_move_is_put_back_by_hand_where_no_reader_can_see_it(table, dead):
    begin(table)
    table.tap("token-banana")
    table.put("monkey-banana", "liana-7")
    for reader in dead:
        table.unplug(reader)
    table.press("undo")
    assert table.summary["waiting_for"] == "repair"
    table.put("monkey-banana", "liana-1")
    table.enter("monkey-banana")
    assert (table.summary["waiting_for"], table.summary["moves"]) == ("move", 0)


def test_the_seating_watches_the_empty_lianas(table):
    table.start("monkeyland", "Ana")
    table.put("monkey-grape", "liana-1")
    assert prompt(table).text == "Mix 6 monkeys, seat them on lianas 1 to 7, then press Start."
    assert prompt(table).readers == {f"liana-{n}" for n in range(2, 8)}


def test_with_one_reader_the_seating_watches_the_slot(table):
    table.start("monkeyland", "Ana", readers="single")
    assert prompt(table).text == "Tap 6 monkeys and seat them from liana 1 on, then press Start."
    assert prompt(table).readers == {"slot"}


def test_a_turn_watches_the_free_liana_and_until_its_token_the_slot(table):
    begin(table)
    assert prompt(table).text == "Ana, turn a token and tap it on the reader."
    assert prompt(table).readers == {"slot", "liana-7"}
    table.tap("token-mango")
    assert prompt(table).text == "Ana, which monkey likes the mango?"
    assert prompt(table).readers == {"liana-7"}


def test_a_repair_watches_the_liana_that_the_monkey_must_go_to(table):
    begin(table)
    table.put("monkey-grape", "liana-9")
    assert prompt(table).text == "Move the monkey on liana 9 to liana 3."
    assert prompt(table).readers == {"liana-3"}


def test_the_seating_is_finished_with_ok(table):
    table.start("monkeyland", "Ana")
    view = table.simulation.session.view.match
    assert list(view.offers.values()) == [Press(Button.OK)]


def test_a_monkey_seated_by_hand_goes_to_the_liana_that_cannot_see(table):
    table.start("monkeyland", "Ana")
    table.unplug("liana-3")
    table.enter("monkey-grape")
    assert actions(table)[-1].liana == 3


def test_a_lifted_monkey_leaves_its_liana_on_the_screen(table):
    begin(table)
    table.tap("token-mango")
    table.enter("monkey-grape")
    table.lift("monkey-mango")
    assert 4 not in board(table).occupied


def test_a_storm_that_nobody_obeyed_is_repaired(table):
    table.start("monkeyland", "Ana", adventure=5)
    for liana, fruit in enumerate(SIX[:5], start=1):
        table.put(f"monkey-{fruit}", f"liana-{liana}")
    table.press("ok")
    while table.summary["treat"]:
        table.put(f"monkey-{table.summary['treat']}", f"liana-{table.summary['free_liana']}")
    assert table.summary["waiting_for"] == "storm"
    table.press("ok")
    assert board(table).repair.source in board(table).game.storms[0].lianas
    assert "storm" in table.simulation.session.view.match.remark
    table.end_match()
    assert table.summary["waiting_for"] == "nothing"


def test_an_unknown_tag_on_a_liana_can_only_be_a_monkey(table):
    begin(table)
    table.put("uid:04C0FFEE000001", "liana-7")
    pieces = table.simulation.session.view.match.unknown_tag.pieces
    assert {piece.partition("-")[0] for piece in pieces} == {"monkey"}
