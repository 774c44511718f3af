"""Corrections and changing players, from the table to the history."""

import json

import pytest

from companion.core.errors import CompanionError
from companion.journal.database import FILE_NAME
from companion.session.commands import CarryOn, PutBack
from companion.testing import Table
from tests.support.tables import SIX, deal, false_alarm, order


@pytest.fixture
def table(tmp_path):
    with Table(data=tmp_path) as table:
        table.start("durian", "Ana, Bo, Cy", clock="off")
        deal(table)
        yield table


def board(table):
    return table.simulation.session.view.match.board.game


def test_a_latecomer_waits_for_the_next_deal_and_starts_with_the_highest_score(table):
    table.join("Di")
    for card in ("banana1-grape2", "strawberry1-banana2", "durian1-grape2"):
        order(table, card, "left")
    assert table.summary["turn"] == "Ana"
    assert not any(table.simulation.session.seat_view(3).board.game.inventory)
    false_alarm(table, "Bo")
    table.press("ok")
    deal(table)
    assert table.summary["waiting_for"] == "deal"
    table.tap("do-nothing")
    false_alarm(table, "Bo")
    assert table.summary["scores"] == {"Ana": 0, "Bo": 3, "Cy": 0, "Di": 1}
    assert [[*check["odds"]][-1] for check in table.summary["checks"]] == ["Cy", "Di"]


@pytest.mark.parametrize("during_a_deal", [False, True])
def test_a_held_gorilla_whose_only_order_is_removed_ends_its_turn(table, during_a_deal):
    order(table, "banana1-grape2", "left")
    table.tap("do-nothing")
    if during_a_deal:
        table.new_inventory("Ana")
    table.remove_order(1)
    if during_a_deal:
        table.tap("no-triples")
    assert (table.summary["turn"], table.summary["waiting_for"]) == ("Cy", "draw")


def test_no_order_is_added_from_an_empty_pile(table):
    for card in table.simulation.session.referee.state.pile:
        table.enter(card)
        if board(table).pile_size:
            table.press("left" if table.summary["waiting_for"] == "side" else "ok")
    table.add_order("durian1-banana2-any", "left")
    assert table.summary["notice"] == "Every card has been drawn already."


def test_a_correction_counts_in_a_pause(table):
    table.pause()
    table.give_turn("Cy")
    assert (table.summary["turn"], table.summary["waiting_for"]) == ("Cy", "resume")


def test_the_odds_and_the_pile_allow_for_a_retired_card(table):
    order(table, "banana1-durian2", "right")
    table.retire("strawberry1-durian3")
    assert board(table).pile_size == 26
    table.press("bell")
    # Of the 27 cards that Cy has not seen, two have enough durians.
    assert table.summary["checks"][0]["odds"]["Cy"] == pytest.approx(25 / 27)


def test_a_retired_card_stays_out_until_it_is_put_back(table):
    table.retire("do-nothing")
    table.retire("no-triples")
    table.press("undo")
    table.start("durian", "Di, Ed")
    table.tap("do-nothing")
    assert (board(table).pile_size, table.summary["notice"][:20]) == (30, "That card is retired")
    table.simulation.session.send(PutBack("do-nothing"))
    table.wait(1)
    table.start("durian", "Di, Ed")
    assert board(table).pile_size == 31


def test_a_card_that_two_matches_retire_is_lost_once(table):
    table.start("durian", "Di, Ed")
    for card in ("do-nothing-any", "grape1-banana2-any"):
        table.retire(card)
    table.simulation.session.send(CarryOn(1))
    for card in ("do-nothing-any", "grape1-banana2-any"):
        table.retire(card)
    assert table.simulation.session.view.retired == ("do-nothing-any", "grape1-banana2-any")
    table.retire("grape1-banana2-any")
    assert table.simulation.session.view.retired.count("grape1-banana2-any") == 2


def test_a_round_of_monkeyland_ends_without_its_retired_tokens():
    with Table() as table:
        table.start("monkeyland", "Ana, Bo", readers="single")
        for fruit in SIX:
            table.tap(f"monkey-{fruit}")
        table.press("ok")
        table.tap("token-grape")
        for token in (*(f"token-{fruit}-any" for fruit in SIX * 2), "token-watermelon"):
            table.retire(token)
        for fruit in SIX[:2] + SIX[3:]:
            table.retire(f"token-{fruit}-any")
        assert (table.summary["treat"], board(table).face_down) == ("grape", 0)
        table.tap("monkey-grape")
        assert table.summary["winners"] == ["Ana"]


def test_a_step_that_the_game_lacks_is_an_error():
    with Table() as table:
        table.start("monkeyland", "Ana")
        with pytest.raises(CompanionError, match="Monkeyland has no step 'redeal'"):
            table.redeal()


def test_the_history_tells_who_came_and_went_and_forgets_them_too(table, companion, tmp_path):
    def history(*arguments):
        return companion("history", "--data", tmp_path, *arguments)[1]

    table.join("Zofia")
    table.press("undo")
    table.join("Quentin")
    table.leave("Bo")
    table.end_match()
    table.close()
    assert "Ended early." in history()
    assert "Bo 0 (left), Cy 0, Quentin 0." in history()
    assert '4,"Quentin",0' in history("--csv")
    for name in ("Zofia", "Quentin"):
        assert "in 1 stored" in history("--forget", name)
        assert name.encode() not in (tmp_path / FILE_NAME).read_bytes()
    (match,) = json.loads(history(1, "--json"))
    assert (match["players"][3], match["left"], match["ended_early"]) == ("Someone 1", ["Bo"], True)
