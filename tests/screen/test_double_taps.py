"""A double tap, or a double OK, never reaches what its first half has brought up."""

import pygame
import pytest
from pygame.event import Event, post

from companion.core.clock import MILLISECOND
from companion.sensing.signals import Button
from companion.session.commands import Remember
from tests.screen.test_players import by_buttons
from tests.screen.test_put_right import durian
from tests.screen.tour import liana_to_jump


def tap_twice(people, name, slip=0):
    x, y = people.place_of(name)
    for place in ((x, y), (x + slip, y)):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(Event(kind, pos=place, button=pygame.BUTTON_LEFT))
        people.wait(0.25)
    people.wait()


def ok_twice(people, key=False):
    for _ in range(2):
        if key:
            post(Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
        else:
            people.simulation.press(Button.OK)
            people.simulation.wait(20 * MILLISECOND)
        people.wait(0.2)
    people.wait()


@pytest.mark.parametrize("slip", [0, 30])
def test_a_double_tap_on_lost_card_retires_nothing(sit, slip):
    people = durian(sit)
    people.click("put-right")
    tap_twice(people, "retire", slip)
    assert people.link.view.retired == ()
    people.click("no-bananas-any")
    assert people.link.view.retired == ("no-bananas-any",)
    people.click("retire")
    assert "no-bananas-any" not in people.controls


@pytest.mark.parametrize("key", [False, True])
def test_a_double_ok_on_lost_card_retires_nothing(sit, key):
    people = durian(sit)
    by_buttons(people, "put-right")
    while people.app.focus.control.name != "retire":
        people.press("right")
    ok_twice(people, key)
    assert "no-bananas-any" in people.controls
    assert people.link.view.retired == ()


def test_a_double_tap_on_the_pile_chooses_no_side(sit):
    people = sit("durian")
    tap_twice(people, "pile", slip=-20)
    assert people.game.held
    assert people.game.orders == ()


def test_a_double_ok_that_names_the_ringer_does_not_deal_again(sit):
    people = durian(sit, orders=())
    people.press("bell")
    people.wait(10)
    ok_twice(people)
    assert people.match.phase == "next-game"


def test_a_double_ok_that_skips_the_check_names_nobody(sit):
    people = durian(sit, orders=())
    people.press("bell")
    ok_twice(people)
    assert (people.match.phase, people.app.frame.skippable) == ("ringer", False)


def test_a_touch_that_comes_with_the_bell_does_not_skip_the_check(sit):
    people = durian(sit)
    people.simulation.press(Button.BELL)
    people.wait(0.2)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        post(Event(kind, pos=(200, 200), button=pygame.BUTTON_LEFT))
    people.wait()
    assert people.app.frame.skippable


def test_a_double_tap_puts_one_lost_piece_back(sit):
    people = sit()
    people.link.send(Remember("retired_simulated", ["no-bananas-any", "no-triples-any"]))
    people.click("settings", "page-table", "lost-pieces")
    tap_twice(people, "lost-0")
    assert people.link.view.retired == ("no-triples-any",)


def test_two_quick_taps_on_undo_are_two_undos(sit):
    people = durian(sit)
    tap_twice(people, "undo")
    assert (len(people.game.orders), people.game.held) == (1, None)


def test_a_touch_while_a_monkey_is_in_the_air_hides_no_fruit_and_takes_no_turn(sit):
    people = sit("monkeyland", options={"adventure": "1"})
    people.click("ok")
    people.click(liana_to_jump(people, hit=False))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        people.mouse(kind, liana_to_jump(people))
    people.wait(1)
    assert (people.game.moves, people.match.turn) == (1, 1)
    people.click(liana_to_jump(people))
    assert people.match.scores == (0, 1)
