"""The page in real Chromium, on phone-sized screens, against the real server.

With PHONES_PICTURE=docs/pictures/phones.png, the match also takes the documentation's picture.
"""

import os
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from companion.core.corrections import EndMatch, Leave
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.core.words import _, speaking
from companion.games.durian.rules.actions import AddOrder, TimeUp
from companion.referee.inputs import Enter
from companion.session.commands import Remember, Start
from tests.phones.browsers import (
    NO_STORAGE,
    PHONE,
    button,
    choose,
    expect_labels,
    finish_check,
    offer,
    sit,
    take_a_moment,
    take_turn,
)

pytestmark = pytest.mark.slow
PICTURE = os.environ.get("PHONES_PICTURE")
# Markup must stay text, but in the documentation it would look like a fault.
ZOE = "Zoë" if PICTURE else "<b>Zoë</b>"
NAMES = ("Ana", ZOE, "Cy")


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
    # A bell from a phone that has not yet shown the draw would not count.
    expect(cy.locator(".pile")).to_have_text(zoe.locator(".pile").inner_text())
    shots = [page.screenshot(animations="disabled") for page in (ana, zoe)]

    offer(cy, "bell").tap()
    expect(ana.locator(".seat.own .card")).to_have_attribute("aria-label", party.card(0))
    expect(ana.locator(".score")).to_have_text(["0", "0", "0"])
    finish_check(party, pages)
    expect(ana.locator("#verdict")).to_contain_text(f"{ZOE} was holding a card. Angry points: 1.")
    expect(ana.locator(".score")).to_have_text(["0", "1", "0"])
    shots.append(cy.screenshot(animations="disabled"))

    for _false_alarm in range(3):
        offer(ana, "next").tap()
        offer(cy, "bell").tap()
        finish_check(party, pages)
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
    expect(offer(ana, "draw")).to_have_count(0)
    ana.locator("#bell").tap()
    expect(ana.locator("#reconnecting")).to_contain_text("Your bell did not reach the table")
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
    choose(new, "Just watch")
    expect(new.locator(".seat .card.empty")).to_have_count(0)
    expect(new.get_by_role("img", name="Face down")).to_have_count(2)
    expect(new.locator("[data-offer]:enabled")).to_have_count(0)
    choose(new, "Back")
    expect(button(new, "Play as")).to_have_text(["Play as Bo"])

    party.switch.free(party.switch.lobby.guests[0].person.id)
    expect(old.get_by_text("This phone no longer has a seat.")).to_be_visible()
    choose(new, "Play as Ana")
    party.answer(new)
    take_turn(new)
    take_a_moment(old)
    sit(old, "Di")
    expect(old.get_by_text("A match is on.")).to_be_visible()
    choose(old, "Play as Bo")
    party.answer(old)
    expect(old.locator(".seat.own bdi")).to_have_text("Bo")
    expect_labels(old.locator(".seat .card").nth(0), ["Face down"])


def test_a_wrong_code_is_tried_once_and_the_right_one_can_be_typed_slowly(party):
    page = party.phone(code="")
    page.get_by_label("The code").fill("AAAAA")
    page.press("#code", "Enter")
    expect(page.get_by_text("That is not the code")).to_be_visible()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.clock.run_for(60_000)
    page.reload()
    page.get_by_label("The code").fill(party.switch.lobby.code.lower())
    page.press("#code", "Enter")
    sit(page, " ")
    expect(page.get_by_text("A player's name is empty.")).to_be_visible()
    assert len(sockets) == 1

    take_a_moment(page)
    sit(page, "Ana")
    button(page, "Stand up").tap()  # The second half of a double tap.
    page.reload()
    expect(page.locator("#guests .own bdi")).to_have_text("Ana")
    choose(page, "Stand up")
    expect(page.get_by_label("Your name")).to_have_value("Ana")
    expect(page.get_by_label("Your name")).to_be_visible()
    assert party.switch.lobby.guests == ()


def test_a_second_tab_is_the_same_phone(party):
    ana = party.phone()
    tab = party.phone(beside=ana)
    expect(tab.get_by_label("Your name")).to_be_visible()
    sit(ana, "Ana")
    expect(tab.locator("#guests .own bdi")).to_have_text("Ana")
    party.start(Player("Bo"))
    for page in (ana, tab, party.phone(beside=ana)):
        expect(offer(page, "bell")).to_be_visible()
        expect(page.locator(".seat.own .card")).to_have_attribute("aria-label", "Face down")
        expect(page.locator(".seat.own bdi")).to_have_text("Ana")


def test_after_a_flat_battery_the_same_name_asks_for_its_seat(party):
    flat = party.guest("Ana")
    party.start(Player("Bo"))
    expect(offer(flat, "bell")).to_be_visible()
    flat.context.close()
    borrowed = party.phone()
    sit(borrowed, "ana")
    party.answer(borrowed)
    take_turn(borrowed)


def test_a_double_tap_on_cancel_does_not_ask_again(party):
    party.guest("Ana")
    other = party.phone()
    sit(other, "Ana")
    choose(other, "Cancel")
    expect(other.get_by_label("Your name")).to_be_visible()
    other.evaluate("addEventListener('submit', () => window.asked = true)")
    button(other, "Take a seat").tap()
    assert not other.evaluate("window.asked")


def test_a_match_that_is_ended_in_mid_deal_has_no_winners_as_on_the_big_screen(party):
    ana = party.guest("Ana")
    party.start(Player("Bo"), Player("Cy"))
    expect(offer(ana, "bell")).to_be_visible()
    party.session.send(EndMatch())
    expect(ana.locator("#tray")).to_contain_text("The match is over.")
    expect(ana.locator("#winners")).to_have_count(0)


def test_a_newcomer_reads_the_rules_and_a_time_out_and_a_verdict_explain_themselves(party):
    ana = party.guest("Ana")
    choose(ana, "How to play")
    for words in (
        "the fewest points win",
        "No Bananas",
        "Cancels orders of three",
        "time runs out",
    ):
        expect(ana.locator("#sheet")).to_contain_text(words)
    button(ana, "Close").tap()  # The second half of a double tap.
    choose(ana, "Close")
    party.start(Player("Bo"))
    expect(offer(ana, "draw")).to_be_visible()
    for card, told in (("banana1-grape2", "1 banana"), ("no-bananas", "flip")):
        party.session.send(Enter(f"{card}-any"))
        party.session.send(TimeUp())
        expect(ana.locator("#headline small")).to_contain_text(told)
    party.session.send(AddOrder("strawberry1-banana2-any", 1))
    expect(ana.locator("#extras .card")).to_have_attribute("aria-label", "No Bananas")
    expect(ana.locator(".order")).to_have_count(2)
    offer(ana, "bell").tap()
    finish_check(party, [ana])
    expect(ana.locator("#headline")).to_contain_text("Ana rang the bell.")
    offer(ana, "next").tap()
    expect(offer(ana, "bell")).to_be_visible()
    choose(ana, "The last verdict")
    expect(ana.locator("#sheet .tally")).to_have_count(4)
    for words in (
        "Ana rang the bell.",
        "No Bananas cancelled these orders: 2 bananas.",
        "Angry points for Ana: 1.",
    ):
        expect(ana.locator("#sheet")).to_contain_text(words)


def test_a_phone_with_reduced_motion_waits_for_the_check_like_the_others(party):
    ana = party.guest("Ana")
    ana.emulate_media(reduced_motion="reduce")
    party.start(Player("Bo"))
    offer(ana, "bell").tap()
    expect(ana.locator(".checking")).to_be_visible()
    finish_check(party, [ana])


def test_a_phone_follows_a_new_match_a_latecomer_a_leaver_and_the_language(party):
    ana = party.guest("Ana")
    party.start(Player("Bo"), Player("Di"))
    expect(offer(ana, "bell")).to_be_visible()
    cy = party.guest("Cy")
    choose(cy, "Ask to join now")
    party.answer(cy)
    expect(cy.locator(".seat.own bdi")).to_have_text("Cy")
    party.session.send(Leave(0))
    expect(cy.locator(".seat.gone bdi")).to_have_text("Ana")
    expect(cy.locator(".seat.gone .inventory small")).to_have_count(0)
    expect(cy.get_by_role("img", name="Has left")).to_be_visible()
    expect(button(ana, "Ask to join now")).to_be_visible()

    party.session.send(Start(make_header(GAMES["monkeyland"], [Player("Di")])))
    expect(cy.locator("#match")).to_be_hidden()
    expect(ana.locator("#refusal")).to_have_text("This phone no longer has a seat.")
    party.start(Player("Bo"))
    expect(cy.locator(".seat bdi")).to_have_text(["Cy", "Bo", "Dummy"])
    party.session.send(Remember("language", "de"))
    expect(cy.locator("html")).to_have_attribute("lang", "de")
    with speaking("de"):
        expect(button(cy, _("Ring the bell"))).to_be_visible()
        expect(cy.locator(".seat bdi").last).to_have_text(_("Dummy"))

    party.switch.close()
    expect(cy.locator("#reconnecting")).to_be_visible()
    cy.clock.fast_forward(20_000)
    expect(cy.locator("#match")).to_be_hidden()


def test_the_page_asks_again_for_its_words(party):
    page = party.phone()
    page.route("**/words.json", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.reload()
    expect(page.locator("#loading")).to_be_visible()
    while page.locator("#loading").count():
        page.clock.run_for(1_000)
    expect(page.get_by_label("Your name")).to_be_visible()


SENSES = """
navigator.vibrate = () => sessionStorage.buzzes = Number(sessionStorage.buzzes ?? 0) + 1;
delete Navigator.prototype.wakeLock;  // As on any address but localhost.
"""


def test_a_turn_buzzes_once_and_the_screen_is_kept_awake_in_play(party):
    ana = party.guest("Ana", script=SENSES)
    party.start(Player("Bo"))
    expect(offer(ana, "draw")).to_be_visible()
    expect(ana.locator("#awake")).to_have_js_property("paused", False)
    expect(ana.locator("#awake")).to_have_js_property("videoWidth", 2)
    ana.clock.fast_forward(6_000)
    expect(ana.locator("#reconnecting")).to_be_visible()
    ana.clock.run_for(250)
    offer(ana, "draw").tap()
    expect(offer(ana, "left")).to_be_visible()
    assert ana.evaluate("sessionStorage.buzzes") == "1"
    party.session.send(EndMatch())
    expect(ana.locator("#awake")).to_have_js_property("paused", True)
