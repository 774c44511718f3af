"""A link that stalls around a bell, in Chromium. The page and the table share a simulated time."""

import pytest
from playwright.sync_api import expect

from companion.core.roster import Player
from companion.referee.inputs import Enter
from companion.simulator.scripts.table import Table
from tests.phones.browsers import Party, offer
from tests.phones.evening import OTHERS
from tests.phones.stalling import StallingLink

pytestmark = pytest.mark.slow
MISSED = "Your bell did not reach the table in time."
NOTE_ALL_THAT_IS_SAID = """
window.said = "";
new MutationObserver(() => (said += document.body.textContent.includes("did not reach") ? "!" : ""))
  .observe(document, { subtree: true, childList: true, characterData: true });
"""


@pytest.fixture
def evening(browser):
    with Table() as table:
        table.start("durian", "Nobody, Yet")
        session = table.simulation.session
        party = Party(browser, session, table.wait)
        with StallingLink(party.address) as link:
            ana = party.guest("Ana", through=link.address, script=NOTE_ALL_THAT_IS_SAID)
            party.start(Player("Bo"), Player("Cy"))
            party.until(lambda: ana.locator("#match").is_visible())
            for card in ("banana1-strawberry2", *OTHERS):
                table.tap(card)
            ana.reload()  # It learns the table's time, which has run on without the page's.
            party.until(lambda: offer(ana, "bell").is_visible())
            yield party, table, link, ana
            ana.context.close()
        party.switch.close()


def let_pass(seconds, table, page):
    table.wait(seconds)
    page.clock.run_for(int(1000 * seconds))


@pytest.mark.parametrize(
    ("seconds", "ways"), [(2.1, ["up"]), (4, ["up", "down"]), (6, ["up"]), (6.5, ["up", "down"])]
)
def test_a_bell_that_is_held_up_never_counts_and_the_phone_says_so(evening, seconds, ways):
    party, table, link, ana = evening
    link.stall(*ways)
    offer(ana, "bell").tap()
    let_pass(seconds, table, ana)
    expect(ana.locator("body")).to_contain_text("Waiting for the table…")
    assert ana.evaluate("said") == ""
    link.recover()
    ana.evaluate("dispatchEvent(new Event('online'))")
    expect(ana.locator("#headline")).to_contain_text(MISSED)
    table.wait(0.1)
    assert table.summary["checks"] == []

    offer(ana, "bell").tap()
    party.until(lambda: table.summary["checks"])
    expect(ana.locator("#headline")).to_have_text("The manager checks the stock…")


@pytest.mark.parametrize(("seconds", "way"), [(1.5, "up"), (4, "down"), (6.5, "down")])
def test_a_bell_that_counts_is_never_called_lost(evening, seconds, way):
    party, table, link, ana = evening

    def has_rung():
        party.until(lambda: table.summary["checks"])

    link.stall(way)
    offer(ana, "bell").tap()
    if way == "down":
        has_rung()
    let_pass(seconds, table, ana)
    link.recover()
    has_rung()
    table.wait(20)
    table.press("ok")
    ana.evaluate("dispatchEvent(new Event('online'))")
    expect(ana.locator("#headline small")).to_contain_text("Angry points for Ana: 1.")
    assert (ana.evaluate("said"), len(table.summary["checks"])) == ("", 1)


def test_a_bell_that_another_move_beats_says_so(evening):
    _party, table, _link, ana = evening
    session = table.simulation.session
    session.send(Enter("grape1-banana2"))
    session.inbox.wake_up.clear()
    offer(ana, "bell").tap()
    assert session.inbox.wake_up.wait(20)
    table.wait(0.1)
    expect(ana.locator("#headline")).to_contain_text(MISSED)
    assert table.summary["checks"] == []
