"""Every state of the page on the smallest screens, with seven long names, in the longest language.

With PHONES_FRAMES=FOLDER, each state is also saved as a picture.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.core.corrections import EndMatch, GiveTurn, Leave
from companion.core.roster import Player
from companion.games.durian.rules.actions import AddOrder, TimeUp
from companion.games.durian.rules.cards import DECK, card_named
from companion.referee.inputs import Enter, Pause, Press
from companion.sensing.signals import Button
from companion.session.commands import Remember, SkipShow
from tests.phones.browsers import button, choose, offer, take_a_moment

pytestmark = pytest.mark.slow
SIZES = [(320, 454), (568, 260)]
NAMES = [
    "Maximiliane",
    "Максимилиан Юрьевич",
    "Κωνσταντίνος",
    "Bartholomew",
    "Wolfgang Amadeus",
    "Marie-Antoinette",
    "Anastasia",
]

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


def keep_frame(page, name):
    if folder := os.environ.get("PHONES_FRAMES"):
        page.screenshot(path=f"{folder}/{name}.png", animations="disabled")


def test_everything_can_be_read_and_touched(party):
    party.session.send(Remember("language", "ru"))
    faults = {}

    def look(state, at, scrolls=False):
        expect(page.locator(at).first).to_be_visible()
        page.evaluate("document.fonts.ready")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(FAULTS, scrolls):
                faults[state, width] = found
            keep_frame(page, f"{width}-{state}")

    def send(*commands):
        for command in commands:
            party.session.send(command)

    def start_again():
        party.start(*map(Player, NAMES[1:]))
        expect(offer(page, "draw")).to_be_visible()

    def open_sheet(name):
        take_a_moment(page)
        page.locator(f"#match [data-sheet={name}]").tap()
        look(f"sheet-{name}", "dialog .lesson", scrolls=True)
        take_a_moment(page)
        page.locator("dialog button").tap()

    page = party.phone(code="")
    page.emulate_media(reduced_motion="reduce")
    look("door", "#code", scrolls=True)
    page.fill("#code", party.switch.lobby.code)
    page.press("#code", "Enter")
    look("signing", "#name", scrolls=True)
    page.fill("#name", NAMES[0])
    page.press("#name", "Enter")
    look("lobby", "#guests .own", scrolls=True)
    party.start(*map(Player, NAMES[1:]))
    look("draw", "[data-offer=draw]:enabled")
    open_sheet("rules")

    state = party.session.referee.state
    pile = [name for name in DECK if state.in_pile(card_named(name))]
    fruit = [name for name in pile if not card_named(name).is_gorilla]
    gorilla = next(name for name in pile if name not in fruit)
    send(*(AddOrder(name, n % 2) for n, name in enumerate(fruit[:9])), Enter(fruit[9]))
    look("side", "[data-offer=left]:enabled")
    send(Press(Button.LEFT))
    look("waiting", "#headline:not(.your-turn)")
    send(Enter(fruit[10]), TimeUp())
    look("time-out", "#headline small")
    send(GiveTurn(0), Enter(gorilla))
    look("flip", ".flip")
    offer(page, "flip").first.tap()
    expect(page.locator(".flip")).to_have_count(0)
    send(Pause())
    look("paused", "#bell:disabled")
    send(Press(Button.OK))
    offer(page, "bell").tap()
    look("checking", ".checking")
    send(SkipShow())
    look("verdict", "[data-offer=next]:enabled")
    open_sheet("verdict")
    send(EndMatch())
    look("winners", "#winners")
    start_again()
    party.session._simulated = False  # Only a real card can lie on the board with no side.
    send(*(AddOrder(name, 1) for name in fruit[:2]), GiveTurn(1))
    send(Enter(fruit[2]), Press(Button.BELL, 0))
    look("in-doubt", "#headline small")
    party.session._simulated = True
    start_again()
    send(EndMatch())
    look("nobody-wins", "#bell:disabled")
    expect(page.locator("#winners")).to_have_count(0)
    start_again()
    party.switch.close()
    expect(page.locator("#reconnecting")).to_be_visible()
    page.locator("#bell").tap()
    look("bell-missed", "#undelivered")
    assert faults == {}


def test_a_latecomer_to_a_crowd_finds_the_way_in_and_the_rules_without_scrolling(party):
    for name in NAMES:
        party.guest(name).context.close()
    party.start()
    party.session.send(Leave(0))
    page = party.guest("Late")
    page.set_viewport_size({"width": 320, "height": 454})
    expect(button(page, "Ask to join now")).to_be_in_viewport(ratio=1)
    party.lineup()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(button(page, "How to play")).to_be_in_viewport(ratio=1)

    party.switch.show_lineup(None)
    choose(page, "Ask to join now")
    party.answer(page)
    expect(page.locator("#headline")).to_contain_text("You play from the next deal.")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#bell")).to_be_in_viewport(ratio=1)
        assert page.evaluate(FAULTS, False) == []


def test_a_long_shelf_shows_its_newest_orders_and_points_to_the_others(party):
    page = party.guest("Ana")
    page.set_viewport_size({"width": 568, "height": 260})
    party.start(Player("Bo"))
    expect(offer(page, "draw")).to_be_visible()
    state = party.session.referee.state
    pile = [card for card in map(card_named, DECK) if state.in_pile(card)]
    sides = [(card, side) for card in pile for side, half in enumerate(card.halves)]
    orders = [(card, side) for card, side in sides if card.halves[side].fruit == "strawberry"][:8]
    for card, side in orders:
        party.session.send(AddOrder(card.name, side))
    party.session.send(Enter(next(card.name for card in pile if card.is_gorilla)))
    expect(offer(page, "flip-7")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".more-left:not(.more-right)")).to_have_count(1)
    keep_frame(page, "568-long-shelf")
    offer(page, "flip-0").scroll_into_view_if_needed()
    expect(page.locator(".more-right:not(.more-left)")).to_have_count(1)


BROKEN_WORDS = """() => [...document.querySelectorAll("body *")]
  .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE))
  .flatMap((text) => [...text.data.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
  }).flat())"""


def test_the_longest_names_leave_the_bell_whole_and_break_only_between_words(party):
    names = ["W" * 60, *(f"{n} " + "Wolfeschlegel " * 4 for n in range(6))]
    party.session.send(Remember("language", "ru"))
    page = party.phone()
    page.fill("#name", names[0])
    page.press("#name", "Enter")
    expect(page.locator("#guests .own")).to_be_visible()
    party.start(*map(Player, names[1:]), mood="salad")
    expect(offer(page, "draw")).to_be_visible()
    for step, sign in [
        ((), "#mood"),
        ((Enter("banana1-grape2-any"), TimeUp()), ".order"),
        ((Press(Button.BELL, 0), SkipShow(), EndMatch()), "#winners"),
    ]:
        for command in step:
            party.session.send(command)
        expect(page.locator(sign)).to_be_visible()
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            keep_frame(page, f"{width}-long-{sign[1:]}")
            expect(page.locator("#bell")).to_be_in_viewport(ratio=1)
            assert page.evaluate(BROKEN_WORDS) == []
    take_a_moment(page)
    page.locator("#last").tap()
    expect(page.locator("dialog .lesson").first).to_be_visible()
    page.set_viewport_size({"width": 320, "height": 454})
    keep_frame(page, "320-long-sheet")
    assert page.evaluate(BROKEN_WORDS) == []
