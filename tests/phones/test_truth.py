"""In Chromium: a phone says what is true, and why things have changed."""

import pytest
from playwright.sync_api import expect

from companion.core.corrections import EndMatch, GiveTurn, HandOver, Leave
from companion.core.roster import Player
from companion.games.durian.rules.actions import AddOrder, CardSeen, RemoveOrder, TurnOrder
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.story import mood_rule
from companion.referee.inputs import Enter, Press
from companion.sensing.signals import Button
from companion.session.commands import SkipShow
from tests.phones.browsers import button, choose, finish_check, offer, sit, take_a_moment

pytestmark = pytest.mark.slow


def test_the_lobby_teaches_the_chosen_rules_and_a_boxed_verdict_names_idle_gorillas(party):
    ana = party.guest("Ana")
    choose(ana, "How to play")
    for words in ("Ring, at any time!", "the dummy's", "Flipping an order counts as going last"):
        expect(ana.locator("#sheet")).to_contain_text(words)
    party.lineup(rules="boxed")
    expect(ana.locator("#sheet")).to_contain_text("On your turn, ring instead of drawing.")
    expect(ana.locator("#sheet")).not_to_contain_text("Ring, at any time!")
    choose(ana, "Close")
    party.start(Player("Bo"), rules="boxed")
    party.switch.show_lineup(None)
    expect(offer(ana, "draw")).to_be_visible()
    for step in (Enter("no-bananas-any"), Enter("banana1-grape2-any"), Press(Button.LEFT)):
        party.session.send(step)
    offer(ana, "bell").tap()
    finish_check(party, [ana])
    expect(ana.locator("#headline")).to_contain_text("drawn gorillas have no effect")
    choose(ana, "The last verdict")
    expect(ana.locator("#sheet")).to_contain_text("drawn gorillas have no effect")


def test_a_verdict_is_seen_though_the_big_screen_moves_on_at_once(party):
    def ring_and_move_on():
        offer(ana, "bell").tap()
        expect(ana.locator(".checking")).to_be_visible()
        party.wait(0.5)
        party.session.send(SkipShow())
        party.session.send(Press(Button.OK))
        expect(offer(ana, "bell")).to_be_visible()

    ana = party.guest("Ana")
    party.start(Player("Bo"))
    ring_and_move_on()
    expect(ana.locator("#headline")).to_contain_text("Angry points for Ana: 1.")
    for _false_alarm in range(3):
        ring_and_move_on()
    expect(ana.locator("#headline")).to_contain_text("Angry points for Ana: 4. Bo wins!")


def test_each_change_at_the_big_screen_is_explained(party):
    ana = party.guest("Ana")
    party.start(Player("Bo"), Player("Cy"))
    expect(offer(ana, "draw")).to_be_visible()
    for change, words in [
        (AddOrder("banana1-grape2-any", 1), "A missed order was added."),
        (TurnOrder(0), "An order was put right"),
        (Press(Button.UNDO), "The last step was taken back."),
        (RemoveOrder(0), "An order was removed."),
        (GiveTurn(1), "The turn was given to Bo."),
        (Leave(2), "Cy has left."),
        (EndMatch(), "The match was ended early."),
    ]:
        party.session.send(change)
        expect(ana.locator("#headline")).to_contain_text(words)


def test_an_undo_is_explained_though_it_costs_a_card_that_was_seen(party):
    ana = party.guest("Ana")
    party.start(Player("Bo"))
    expect(offer(ana, "draw")).to_be_visible()
    party.session.send(CardSeen(0))
    expect(ana.locator("#headline")).to_contain_text("Ana gets a new card.")
    party.session.send(Press(Button.UNDO))
    expect(ana.locator("#headline")).to_contain_text("taken back. Ana gets a new card.")


def test_the_phone_of_whoever_has_left_says_so(party):
    ana = party.guest("Ana")
    party.start(Player("Bo"), Player("Cy"))
    expect(offer(ana, "draw")).to_be_visible()
    party.session.send(Leave(0))
    expect(ana.get_by_text("You have left this match.")).to_be_visible()


def test_a_player_takes_their_seat_back_from_a_robot(party):
    ana = party.guest("Ana")
    party.start(Player("Bo"), Player("Cy"))
    expect(offer(ana, "draw")).to_be_visible()
    party.session.send(GiveTurn(1))
    party.session.send(HandOver(0, "beginner"))
    expect(ana.locator("#headline")).to_contain_text("A robot is playing for you.")
    button(ana, "I am back!").tap()
    expect(offer(ana, "bell")).to_be_visible()
    assert party.session.view.match.players[0].robot == ""


def test_an_open_rules_sheet_shows_ones_own_turn_and_its_clock(party):
    ana = party.guest("Ana")
    choose(ana, "How to play")
    expect(ana.locator("#sheet-turn")).to_be_hidden()
    party.start(Player("Bo"))
    expect(offer(ana, "draw")).to_have_count(1)
    party.session.send(Enter("banana1-grape2-any"))
    expect(offer(ana, "left")).to_have_count(1)
    expect(ana.locator("#sheet-turn")).to_be_in_viewport(ratio=1)
    expect(ana.locator("#sheet-turn")).to_contain_text("It is your turn!")
    before = ana.locator("#sheet .seconds").inner_text()
    ana.clock.run_for(2_000)
    expect(ana.locator("#sheet .seconds")).not_to_have_text(before)


def test_a_request_outlasts_a_reload_and_a_late_yes_is_explained(party):
    party.start(Player("Ana"), Player("Bo"))
    cy = party.guest("Cy")
    choose(cy, "Ask to join now")
    expect(cy.locator("#asking")).to_be_visible()
    cy.reload()
    party.session.send(EndMatch())
    party.until(lambda: party.session.view.match.over)
    party.answer(cy)
    expect(cy.get_by_text("The yes came too late for this match.")).to_be_visible()


def test_after_a_restart_a_watcher_hears_of_the_new_code_and_of_its_lost_request(party):
    party.start(Player("Ana"), Player("Bo"))
    page = party.phone(code="")
    page.fill("#code", party.switch.lobby.code)
    page.press("#code", "Enter")
    sit(page, "Ana")
    expect(page.locator("#asking")).to_be_visible()
    party.switch.close()
    expect(page.locator("#reconnecting")).to_be_visible()
    party.listen_again()
    take_a_moment(page)
    expect(page.locator("#refusal")).to_contain_text("The table has a new code.")
    page.fill("#code", party.switch.lobby.code)
    page.press("#code", "Enter")
    expect(page.locator("#refusal")).to_contain_text("lost your request")


def test_a_private_window_needs_a_yes_in_the_line_up_and_must_wait_after_a_no(party):
    party.start(Player("Ana"), Player("Bo"))
    party.until(lambda: party.session.view.match)
    party.lineup(*party.session.view.match.players)
    page = party.phone()
    sit(page, "ana\u200b")
    party.answer(page, yes=False)
    expect(page.get_by_text("The answer on the big screen was no.")).to_be_visible()
    page.reload()
    choose(page, "Play as Bo")
    expect(page.get_by_text("Wait half a minute")).to_be_visible()
    assert (party.switch.lobby.guests, party.switch.lobby.requests) == ((), ())


def test_a_mood_is_told_before_the_first_card_and_a_salad_is_counted_as_one(party):
    ana, rule = party.guest("Ana"), mood_rule(Mood.SALAD)
    party.start(Player("Bo"), mood="salad")
    expect(ana.locator("#headline")).to_contain_text(rule)
    expect(ana.locator("#mood")).to_have_attribute("alt", rule)
    expect(offer(ana, "draw")).to_be_visible()
    party.session.send(AddOrder("strawberry1-grape2-any", 0))
    party.session.send(AddOrder("banana1-grape2-any", 1))
    expect(ana.locator(".order")).to_have_count(2)
    offer(ana, "bell").tap()
    finish_check(party, [ana])
    expect(ana.locator(".tally .orders-count b")).to_have_text(["3", "0", "0"])
