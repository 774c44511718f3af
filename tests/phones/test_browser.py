"""The page in real Chromium, on phone-sized screens, against the real server.

With PHONES_PICTURE=docs/pictures/phones.png, the match also takes the documentation's picture.
"""

import os
from base64 import b64encode
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.cli.tables import open_table
from companion.core.game import Player
from companion.core.setup import make_header
from companion.devices.table_file import TableFile
from companion.games.catalogue import GAMES
from companion.games.durian.rules.story import card_name
from companion.games.sets import Sets
from companion.journal.journal import Journal
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch
from companion.session.commands import Start

PICTURE = os.environ.get("PHONES_PICTURE")
# Markup must stay text, but in the documentation it would look like a fault.
ZOE = "Zoë" if PICTURE else "<b>Zoë</b>"
NAMES = ("Ana", ZOE, "Cy")
# A gorilla is the second card drawn, and the strawberries run short.
SEED = 7
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('No.') }})"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser(tool):
    path = tool("chromium")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        with closing(playwright.chromium.launch(executable_path=path, args=arguments)) as browser:
            yield browser


class Party:
    """A simulated table, and the phones around it."""

    def __init__(self, browser, session):
        self.browser, self.session = browser, session
        self.switch = PhoneSwitch(session, Address("127.0.0.1", 0))
        self.switch.switch(True)
        self.address = self.switch.lobby.address
        self.complaints = []

    def phone(self, code=None, script=None):
        """Chromium reports a breach of the content security policy as a console error."""
        page = self.browser.new_page(**PHONE)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        # The page's time passes only when a test says so, however slow the machine.
        page.clock.install(time=0)
        page.clock.pause_at(3_600)
        if script:
            page.add_init_script(script)
        page.goto(f"http://{self.address}/#{self.switch.lobby.code if code is None else code}")
        return page

    def guest(self, name, **how):
        page = self.phone(**how)
        sit(page, name)
        expect(page.locator("#guests .own bdi")).to_have_text(name)
        return page

    def card(self, seat):
        """As another seat sees it."""
        return card_name(self.session.seat_view(0 if seat else 1).board.game.inventory[seat])

    def start(self, *others):
        players = [Player(guest.name, phone=guest.ticket) for guest in self.switch.lobby.guests]
        self.session.send(Start(make_header(GAMES["durian"], [*players, *others], seed=SEED)))

    def listen_again(self):
        self.switch = PhoneSwitch(self.session, Address.parse(self.address))
        self.switch.switch(True)


@pytest.fixture
def party(browser):
    with open_table(TableFile(), Journal(), Sets()) as session:
        party = Party(browser, session)
        yield party
        for context in browser.contexts:
            context.close()
        party.switch.close()
    # A phone that calls while the server is down is refused, and Chromium says so.
    assert not [line for line in party.complaints if "ERR_CONNECTION_REFUSED" not in line]


def button(page, name):
    return page.get_by_role("button", name=name)


def offer(page, name):
    return page.locator(f"[data-offer^={name}]:enabled")


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").tap()


def expect_labels(things, labels):
    expect(things).to_have_count(len(labels))
    for n, label in enumerate(labels):
        expect(things.nth(n)).to_have_attribute("aria-label", label)


def take_turn(page):
    offer(page, "draw").tap()
    offer(page, "right").or_(offer(page, "flip")).first.tap()
    expect(page.locator(".seat.own")).not_to_have_attribute("aria-current", "true")


def finish_check(pages):
    for page in pages:
        expect(page.locator("#headline")).to_have_text("The manager checks the stock…")
        expect(page.locator("#verdict, #winners, [data-offer=next]")).to_have_count(0)
        page.clock.fast_forward(5_500)
        expect(page.locator("#verdict")).to_be_visible()


def take_picture(browser, shots, path):
    style = "margin:10px;border:8px solid #222;border-radius:22px"
    sources = (f"data:image/png;base64,{b64encode(shot).decode()}" for shot in shots)
    page = browser.new_page(viewport={"width": 1188, "height": 676})
    images = "".join(f'<img style="{style}" src="{source}">' for source in sources)
    page.set_content(f'<body style="display:flex;margin:0">{images}')
    page.screenshot(path=path, omit_background=True)


def test_three_phones_play_a_whole_match_through_a_reload(party):
    pages = ana, zoe, cy = [party.guest(name) for name in NAMES]
    expect(ana.locator("#guests bdi")).to_have_text(NAMES)
    party.start()
    for seat, page in enumerate(pages):
        expect(offer(page, "bell")).to_be_visible()
        expect(page.locator(".seat bdi")).to_have_text(NAMES)
        cards = ["Face down" if n == seat else party.card(n) for n in range(3)]
        expect_labels(page.locator(".seat .card"), cards)
    bell = cy.locator("#bell").bounding_box()
    assert bell["y"] + bell["height"] <= PHONE["viewport"]["height"]
    expect(offer(zoe, "draw")).to_have_count(0)
    seconds = ana.locator("#seconds").inner_text()
    ana.clock.run_for(2_000)
    expect(ana.locator("#seconds")).not_to_have_text(seconds)

    take_turn(ana)
    zoe.reload()
    expect(zoe.locator(".seat.own bdi")).to_have_text(ZOE)
    for page in (zoe, cy, ana):
        take_turn(page)
    offer(zoe, "draw").tap()
    expect(offer(zoe, "left")).to_be_visible()
    shots = [page.screenshot(animations="disabled") for page in (ana, zoe)]

    offer(cy, "bell").tap()
    expect(ana.locator(".seat.own .card")).to_have_attribute("aria-label", party.card(0))
    expect(ana.locator(".score")).to_have_text(["0", "0", "0"])
    finish_check(pages)
    expect(ana.locator("#verdict")).to_contain_text(f"{ZOE} was holding a card: token 1.")
    expect(ana.locator(".score")).to_have_text(["0", "1", "0"])
    shots.append(cy.screenshot(animations="disabled"))

    for _false_alarm in range(3):
        offer(ana, "next").tap()
        offer(cy, "bell").tap()
        finish_check(pages)
    # A check that was there before the page is not held back.
    zoe.reload()
    for page in pages:
        expect(page.locator("#winners")).to_have_text("Ana wins!")
        expect(page.locator(".score")).to_have_text(["0", "1", "9"])
        assert page.locator("#bell").bounding_box() == bell
    if PICTURE:
        take_picture(party.browser, shots, PICTURE)


def test_a_phone_finds_its_seat_after_silence_and_after_a_restart(party):
    ana = party.guest("Ana", script=NO_STORAGE)
    party.start(Player("Bo"))
    expect(offer(ana, "bell")).to_be_visible()
    bar = ana.get_by_text("Reconnecting…")

    ana.clock.fast_forward(6_000)
    expect(bar).to_be_visible()
    ana.clock.run_for(250)
    expect(bar).to_be_hidden()

    party.switch.close()
    expect(bar).to_be_visible()
    expect(ana.locator("[data-offer]:enabled")).to_have_count(0)
    ana.locator("#bell").tap(force=True)
    party.listen_again()
    ana.evaluate("dispatchEvent(new Event('online'))")
    expect(bar).to_be_hidden()
    # Had the bell been kept for later, there would be no turn to take.
    take_turn(ana)
    assert party.session.view.match.board.game.check is None


def test_a_freed_seat_goes_to_another_phone(party):
    old = party.guest("Ana")
    party.start(Player("Bo"))
    new = party.phone()
    button(new, "Just watch").tap()
    expect(new.locator(".seat .card.empty")).to_have_count(0)
    expect(new.get_by_role("img", name="Face down")).to_have_count(2)
    expect(new.locator("[data-offer]:enabled")).to_have_count(0)
    button(new, "Back").tap()
    expect(button(new, "Play as")).to_have_count(0)

    party.switch.free(party.switch.lobby.guests[0].ticket)
    expect(old.get_by_text("This phone no longer has a seat.")).to_be_visible()
    button(new, "Play as Ana").tap()
    take_turn(new)
    sit(old, "Di")
    expect(old.get_by_text("A match is on.")).to_be_visible()


def test_a_wrong_code_is_tried_once_and_the_right_one_can_be_typed_slowly(party):
    page = party.phone(code="AAAAA")
    expect(page.get_by_text("That is not the code")).to_be_visible()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.clock.run_for(60_000)
    page.reload()
    page.get_by_label("The code").fill(party.switch.lobby.code.lower())
    button(page, "Join").tap()
    sit(page, " ")
    expect(page.get_by_text("A player's name is empty.")).to_be_visible()
    assert len(sockets) == 1

    sit(page, "Ana")
    button(page, "Stand up").tap()
    expect(page.get_by_label("Your name")).to_have_value("Ana")
    expect(page.get_by_label("Your name")).to_be_visible()
    assert party.switch.lobby.guests == ()
