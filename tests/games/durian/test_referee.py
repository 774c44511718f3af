"""What no script in `tests/cases` can check: the view, and input with its own stamp or seat."""

import pytest

from companion.core.clock import MILLISECOND
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from tests.support.tables import actions, deal, false_alarm, order


@pytest.fixture
def table(table):
    table.start("durian", "Ana, Bo, Cy")
    deal(table)
    return table


def overdraw(table):
    order(table, "strawberry1-durian3", "right")


def test_a_card_that_cannot_be_scanned_is_asked_for_at_the_check(table):
    table.start("durian", "Ana, Bo, Cy")
    table.tap("banana1-strawberry2")
    table.enter("unreadable")
    table.tap("durian1-banana2")
    overdraw(table)
    table.press("bell")
    assert table.summary["waiting_for"] == "inventory"
    match = table.simulation.session.view.match
    assert match.prompt.text == "Which card did Bo have?"
    assert match.board.game.inventory == (None, None, None)
    table.enter("grape1-durian2-any")
    assert table.summary["waiting_for"] == "ringer"


@pytest.mark.parametrize("card", ["banana1-strawberry2", "durian1-banana2", "strawberry1-durian3"])
def test_a_dealt_card_is_refused_in_the_same_words_as_a_played_one(table, card):
    overdraw(table)
    table.tap(card)
    assert table.summary["notice"] == "That card is already in play. Take the pile's top card."


@pytest.mark.parametrize(("bell_lead", "orders"), [(2, []), (-2, [["durian", 3]])])
def test_presses_count_in_the_order_of_their_own_stamps(table, bell_lead, orders):
    table.tap("strawberry1-durian3")
    session, now = table.simulation.session, table.simulation.clock.now
    session.send(Press(Button.RIGHT), at=now - 5 * MILLISECOND)
    session.send(Press(Button.BELL), at=now - (5 + bell_lead) * MILLISECOND)
    table.wait(1)
    assert table.summary["orders"] == orders


def test_late_input_does_not_reorder_what_is_committed(table):
    overdraw(table)
    table.simulation.session.send(Press(Button.BELL), at=0)
    table.wait(1)
    assert table.summary["checks"][0]["penalised"] == "Ana"


def test_a_command_for_an_earlier_revision_is_dropped(table):
    overdraw(table)
    session = table.simulation.session
    for _ in range(2):
        session.send(Press(Button.UNDO), revision=session.view.revision)
    table.wait(1)
    assert table.summary["held"] == "strawberry1-durian3"


def test_undo_reaches_back_past_the_end_of_the_match(table):
    for _ in range(3):
        false_alarm(table, "Ana")
        table.press("ok")
        deal(table)
    false_alarm(table, "Ana")
    assert (table.summary["waiting_for"], table.summary["winners"]) == ("nothing", ["Bo", "Cy"])
    table.press("ok")
    assert (table.summary["scores"]["Ana"], actions(table)) == (0, [])
    table.press("undo")
    assert (table.summary["scores"]["Ana"], table.summary["waiting_for"]) == (6, "draw")


def test_a_seats_offers_are_taken_by_buttons_that_name_it(table):
    table.tap("grape1-banana2")
    view = table.simulation.session.seat_view(0)
    buttons = [Button.BELL, Button.LEFT, Button.RIGHT]
    assert list(view.offers.values()) == [Press(button, 0) for button in buttons]


def test_a_seats_own_bell_says_who_rang(table):
    table.tap("grape1-banana2-b")
    assert table.summary["held"] == "grape1-banana2-b"
    table.simulation.session.send(Press(Button.BELL, 2))
    table.wait(1)
    assert table.summary["scores"] == {"Ana": 0, "Bo": 0, "Cy": 1}
