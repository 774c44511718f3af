from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from companion.cli.tables import open_table
from companion.core.clock import SECOND
from companion.core.sets import Sets
from companion.devices.table_file import TableFile
from companion.journal.journal import Journal
from tests.phones.browsers import Party


@pytest.fixture(scope="module")
def browser(tool):
    path = tool("chromium")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        with closing(playwright.chromium.launch(executable_path=path, args=arguments)) as browser:
            yield browser


@pytest.fixture
def ageless_taps(monkeypatch):
    """A page's time stands still, so its taps would seem old. test_stalls.py has the true limit."""
    monkeypatch.setattr("companion.phones.taps.TAP_LASTS", 600 * SECOND)


@pytest.fixture
def party(browser, monkeypatch, ageless_taps):
    # The tests end each check themselves, as a press at the big screen does.
    monkeypatch.setattr("companion.games.durian.referee.scene_length", lambda scene: 60 * SECOND)
    # A busy machine may answer a ping late, and a page whose time stands still would not redial.
    monkeypatch.setattr("companion.phones.server._PING", 600)
    with open_table(TableFile(), Journal(), Sets()) as session:
        party = Party(browser, session)
        yield party
        for context in browser.contexts:
            context.close()
        party.switch.close()
    # A phone that calls while the server is down is refused, and Chromium says so.
    assert not [line for line in party.complaints if "net::ERR_" not in line]
