import pygame
import pytest
from pygame.event import Event, post

from companion.core.offers import TurnOver
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.session.commands import Remember
from companion.session.view import REDUCED_MOTION


def a_monkey(people):
    return f"liana-{min(people.match.board.occupied)}"


def monkeyland(sit, tokens="screen"):
    people = sit("monkeyland", options={"tokens": tokens})
    people.click("ok")
    return people


def test_a_monkey_dragged_to_the_free_liana_jumps_and_one_dropped_elsewhere_does_not(sit):
    people = monkeyland(sit)
    first, second = sorted(people.match.board.occupied)[:2]
    place_of_first = people.place_of(f"liana-{first}")
    people.drag(f"liana-{first}", (5, 470))
    assert people.game.moves == 0

    people.click(f"liana-{first}")
    people.drag(f"liana-{second}", place_of_first)
    assert people.game.last_leap[1:3] == (second, first)


def test_a_tagged_token_is_turned_by_hand(sit):
    people = monkeyland(sit, tokens="tagged")
    people.drag("token", (400, 240))
    assert people.game.treat


def test_undo_from_the_pause_menu_resumes_and_the_dealer_repairs(sit):
    people = monkeyland(sit)
    people.click(a_monkey(people), "pause", "take-back")
    assert (people.match.paused, people.match.prompt.waiting_for) == (False, "repair")
    people.wait(3)
    assert (people.match.phase, people.game.moves) == ("move", 0)


def test_a_double_click_on_a_side_counts_once(sit):
    people = sit("durian")
    people.click("pile")
    for kind in [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP] * 2:
        people.mouse(kind, "left")
    people.wait()
    assert (len(people.game.orders), people.match.notice) == (1, None)


def test_other_seats_cards_show_only_while_the_key_is_down(sit):
    people = sit("durian")
    hidden = people.pixels
    post(Event(pygame.KEYDOWN, key=pygame.K_1, mod=0))
    people.wait(0)
    assert people.pixels != hidden
    post(Event(pygame.KEYUP, key=pygame.K_1, mod=0))
    people.wait(0)
    assert people.pixels == hidden


def test_a_look_begun_with_ok_ends_at_the_next_press_which_does_nothing_else(sit):
    people = sit("durian")
    for button in ("right", "right", "ok"):
        people.press(button)
    assert people.app.frame.held == "peek-0"
    people.press("ok")
    assert (people.app.frame.held, people.match.phase) == (None, "draw")


def test_who_rang_comes_after_the_show_which_a_second_ring_does_not_skip(sit):
    people = sit("durian")
    people.key(pygame.K_b)
    people.key(pygame.K_b)
    assert people.match.phase == "ringer"
    assert "seat-0" not in people.controls
    people.wait(8)
    assert "seat-0" in people.controls


def test_the_press_that_skips_the_show_names_nobody(sit):
    people = sit("durian")
    people.press("bell")
    people.press("ok")
    assert people.match.phase == "ringer"
    assert "seat-0" in people.controls


def test_there_is_no_show_with_reduced_motion_and_undo_ends_one(sit):
    people = sit("durian")
    people.link.send(Remember(REDUCED_MOTION, True))
    people.click("bell", "seat-0", "ok")
    people.link.send(Remember(REDUCED_MOTION, False))
    people.wait(3)
    people.click("bell")
    assert people.app.frame.skippable
    people.click("undo")
    assert (people.match.phase, people.app.frame.skippable) == ("draw", False)


def test_a_still_scene_is_not_redrawn_and_a_turn_clock_is_once_a_second(sit):
    people = sit("durian", options={"rules": "boxed"})
    frame = people.app.frame
    people.wait(20)
    assert people.app.frame is frame

    people, frames = sit("durian"), []
    for _ in range(30):
        people.wait(0.1)
        frames.append(people.app.frame.now)
    assert len(set(frames)) in (3, 4)


def test_a_stray_press_does_not_leave_the_focus_on_undo(sit):
    people = sit("durian")
    people.press("left")
    assert people.app.focus.control.name == "undo"
    people.press("bell")
    people.wait(8)
    people.press("ok")
    assert people.match.phase == "next-game"


@pytest.mark.parametrize(("step", "phase"), [("right", "draw"), ("left", "ringer")])
def test_three_buttons_reach_undo_and_the_bell_while_a_side_is_chosen(sit, step, phase):
    people = sit("durian")
    people.press("ok")
    assert people.match.phase == "side"
    for button in ("ok", step, "ok"):
        people.press(button)
    assert (people.match.phase, people.match.paused) == (phase, False)


def test_painting_only_the_changes_leaves_the_same_picture_as_painting_it_all(sit):
    people = sit("durian")
    people.click("pile", "left", "bell")
    for _ in range(16):
        people.wait(0.4)
        patched = people.pixels
        people.window.get_surface().fill("black")
        post(Event(pygame.WINDOWEXPOSED))
        people.app.step()
        assert people.pixels == patched


def test_a_quick_next_draw_counts_but_a_double_click_does_not(sit):
    people = sit("durian")
    for command in (TurnOver(), TurnOver(), Press(Button.LEFT), TurnOver()):
        people.link.send(command)
        people.simulation.wait(30_000)
    people.wait(1)
    assert (len(people.game.orders), bool(people.game.held), people.match.notice) == (1, True, None)
