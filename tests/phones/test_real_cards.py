"""Phones in real Chromium, at a table whose cards are real."""

import pytest
from playwright.sync_api import expect

from companion.core.roster import Player
from companion.games.durian.rules.actions import AddOrder
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.simulator.scripts.table import Table
from tests.phones.browsers import (
    Party,
    expect_labels,
    finish_check,
    offer,
)

pytestmark = pytest.mark.slow


def test_no_verdict_is_shown_while_the_big_screen_asks_about_a_card_with_no_side(browser):
    with Table() as table:
        table.start("durian", "Nobody, Yet")
        session = table.simulation.session
        session._simulated = False
        party = Party(browser, session, table.wait)
        ana = party.guest("Ana")
        party.start(Player("Bo"))
        table.wait(1)
        for card in ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2"):
            table.tap(card)
        table.tap("strawberry1-durian3")
        session.send(Press(Button.BELL, 1))
        table.wait(1)
        assert table.summary["scores"] == {"Ana": 0, "Bo": 1}
        expect(ana.locator("#headline")).to_contain_text("Ana, was this card already on the board?")
        expect(ana.locator("#headline")).to_contain_text("The verdict waits")
        expect(ana.locator(".score")).to_have_text(["0", "0"])
        expect(ana.locator(".next-token img")).to_have_attribute("src", "/art/angry-1.svg")
        expect(ana.locator("#last")).to_be_hidden()

        session.send(AddOrder(session.view.match.board.game.held.name, 1))
        table.wait(1)
        finish_check(party, [ana])
        expect(ana.locator("#verdict")).to_contain_text("Ana went last. Angry points: 1.")
        ana.context.close()
        party.switch.close()


@pytest.mark.parametrize("orders", ["buttons", "pads"])
def test_a_whole_match_with_phones_on_the_pi_driver_and_the_chip_model(
    browser, ageless_taps, orders
):
    with Table(via="spi") as table:
        table.start("durian", "Nobody, Yet", orders=orders)
        session = table.simulation.session
        session._simulated = False  # The cards are real: no phone may draw or deal.
        party = Party(browser, session, table.wait)
        pages = ana, bo = party.guest("Ana"), party.guest("Bo")

        def until_heard(page, name):
            """The table's time stands still meanwhile, or a slow tap would run out the turn."""
            session.inbox.wake_up.clear()
            offer(page, name).tap()
            assert session.inbox.wake_up.wait(20)
            table.wait(0.2)

        party.start(orders=orders)
        table.wait(1)
        while not table.summary["over"]:
            for card in ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2"):
                table.tap(card)
            expect_labels(bo.locator(".seat .card").first, [party.card(0)])
            player = pages[session.view.match.turn]
            expect(offer(player, "draw")).to_have_count(0)
            if orders == "pads":
                table.put("strawberry1-durian3", "pad-right")
                table.lift("strawberry1-durian3")
            else:
                table.tap("strawberry1-durian3")
                until_heard(player, "right")
            expect_labels(ana.locator(".order"), ["3 durians"])
            until_heard(ana, "bell")
            finish_check(party, pages)
            expect(offer(ana, "next")).to_have_count(0)
            if not table.summary["over"]:
                table.wait(1)
                table.press("ok")
        expect(bo.locator("#winners")).to_have_text("Bo wins!")
        assert table.summary["scores"] == {"Ana": 9, "Bo": 6}
        for page in pages:
            page.context.close()
        party.switch.close()
