"""Hurried fingers on the screen and the buttons."""

import pygame

from companion.sensing.signals import Button
from tests.support.tables import SIX


def seated(sit):
    people = sit("monkeyland", real=True)
    for liana, fruit in enumerate(SIX, start=1):
        people.put(f"monkey-{fruit}", f"liana-{liana}")
    return people


def touch(people, name):
    people.mouse(pygame.MOUSEBUTTONDOWN, name)
    people.mouse(pygame.MOUSEBUTTONUP, name)


def test_one_touch_that_is_reported_twice_undoes_one_action(sit):
    people = sit("durian")
    records = people.match.records
    for gap in (0.02, 0.2, 0.6):
        touch(people, "undo")
        people.wait(gap)
    assert people.match.records == records + 2


def test_presses_just_after_the_bell_neither_skip_the_check_nor_name_a_ringer(sit):
    people = sit("durian", players="ABC", real=True)
    for card in ("banana1-strawberry2", "strawberry1-grape2", "durian1-banana2"):
        people.tap(card)
    for button in (Button.BELL, Button.OK, Button.OK):
        people.simulation.press(button)
        people.wait(0.1)
    people.key(pygame.K_RETURN)
    assert people.app.frame.skippable
    people.press("ok")
    assert (people.app.frame.skippable, people.match.prompt.waiting_for) == (False, "ringer")


def test_with_two_dead_readers_the_screen_asks_where_a_monkey_sits(sit):
    people = seated(sit)
    for reader in ("liana-3", "liana-5"):
        people.simulation.world.spots[reader].unplug()
    people.simulation.disturb()
    people.wait()
    people.click("hand", "seat-monkey", "monkey-strawberry")
    assert {name for name in people.controls if name.startswith("liana")} == {"liana-3", "liana-5"}
    people.click("liana-5")
    assert people.match.board.boxed_fruits == ("orange", "watermelon")
