"""Phones in real Chromium, against the real server."""

from time import sleep

from playwright.sync_api import expect

from companion.core.clock import SECOND
from companion.core.registry import GAMES
from companion.core.setup import make_header
from companion.games.durian.referee import DEAF_AFTER_BELL
from companion.games.durian.rules.story import card_name
from companion.phones.address import Address
from companion.phones.switch import PhoneSwitch
from companion.session.commands import SkipShow, Start
from companion.session.phones import OpenLineup

# A gorilla is the second card drawn, and the strawberries run short.
SEED = 7
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('No.') }})"

expect.set_options(timeout=20_000)


class Party:
    """A table, and the phones around it."""

    def __init__(self, browser, session, wait=sleep):
        """`wait` lets so many seconds pass at the table."""
        self.browser, self.session, self.wait = browser, session, wait
        self.switch = PhoneSwitch(session, Address("127.0.0.1", 0))
        self.switch.switch(True)
        self.address = self.switch.lobby.address
        self.complaints = []

    def phone(self, code=None, script=None, beside=None, through=None):
        """Chromium reports a breach of the content security policy as a console error."""
        page = (beside.context if beside else self.browser.new_context(**PHONE)).new_page()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        # The page's time passes only when a test says so, however slow the machine.
        if not beside:
            page.clock.install(time=0)
            page.clock.pause_at(3_600)
        if script:
            page.add_init_script(script)
        code = self.switch.lobby.code if code is None else code
        page.goto(f"http://{through or self.address}/#{code}")
        return page

    def guest(self, name, **how):
        page = self.phone(**how)
        sit(page, name)
        expect(page.locator("#guests .own bdi")).to_have_text(name)
        return page

    def card(self, seat):
        """As another seat sees it."""
        return card_name(self.session.seat_view(0 if seat else 1).board.game.inventory[seat])

    def start(self, *others, **options):
        players = [guest.person.player() for guest in self.switch.lobby.guests]
        self.session.send(
            Start(make_header(GAMES["durian"], [*players, *others], options, seed=SEED))
        )

    def answer(self, page, yes=True):
        """The big screen answers what that phone has asked."""
        expect(page.locator("#asking")).to_be_visible()
        (request,) = self.switch.lobby.requests
        expect(page.locator("#asking")).to_contain_text(f"{request.phone}")
        self.switch.answer(request, yes)
        expect(page.locator("#asking")).to_be_hidden()

    def lineup(self, *others, **options):
        players = [guest.person.player() for guest in self.switch.lobby.guests]
        self.switch.show_lineup(OpenLineup((*players, *others), options))

    def until(self, happened, step=0):
        """The table moves on by `step` seconds between looks."""
        for _look in range(2_000):
            if happened():
                return
            sleep(0.01)
            self.wait(step)
        raise TimeoutError

    def listen_again(self):
        self.switch = PhoneSwitch(self.session, Address.parse(self.address))
        self.switch.switch(True)


def button(page, name):
    return page.get_by_role("button", name=name)


def take_a_moment(page):
    """A new step's buttons ignore the second half of a double tap."""
    page.clock.run_for(700)
    # The page's time may have outrun the server's beats, so that the link seems lost.
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#reconnecting")).to_be_hidden()


def choose(page, name):
    expect(button(page, name)).to_be_visible()
    take_a_moment(page)
    button(page, name).tap()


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


def finish_check(party, pages):
    for page in pages:
        expect(page.locator("#headline")).to_contain_text("The manager checks the stock…")
        expect(page.locator("#verdict, #winners, [data-offer=next]")).to_have_count(0)
    party.session.send(SkipShow())
    party.wait(DEAF_AFTER_BELL / SECOND)
    for page in pages:
        expect(page.locator("#verdict")).to_be_visible()
