"""The panel in the real event loop."""

import pygame
import pytest

from companion.screen.display import open_window
from companion.screen.paint import canvas
from companion.screen.paint.lettering import fit
from companion.screen.screenshot import draw_screenshot
from companion.session.inside.moments import LookInside, Pace, PlayTrick, StepThrough, Trick
from companion.simulator.workbench import SimulatedWorkbench
from tests.screen.people import SMALLEST, People
from tests.session.inside_classroom import Classroom, WallStage


@pytest.fixture
def sit():
    def sit_down(game=None):
        simulation = WallStage()
        SimulatedWorkbench(simulation)
        return People(window, game, simulation=simulation)

    window = open_window(SMALLEST, fullscreen=False)
    pygame.event.clear()
    yield sit_down
    window.destroy()
    pygame.display.quit()


def look_inside(people):
    people.link.send(LookInside(people.link.view.inside is None))
    people.wait()


def test_the_game_is_played_beside_the_panel_and_gets_its_screen_back(sit):
    people = sit("durian")
    whole = people.app.frame.canvas.scale
    look_inside(people)
    places = {name: people.app.frame.canvas.rect(c.box) for name, c in people.controls.items()}
    desk = [rect for name, rect in places.items() if name.startswith("inside-")]
    assert [name for name, rect in places.items() if len(rect.collidelistall(desk)) > 1] == []
    assert places["pile"].collidelist(desk) == -1
    people.click("pile")
    assert people.game.held
    people.click("inside-close")
    assert people.app.frame.canvas.scale == whole


def test_three_buttons_open_it_and_work_it(sit):
    people = sit()

    def choose(name):
        for _ in people.controls:
            if people.app.focus.control.name != name:
                people.press("left")
        people.press("ok")

    for name in ("settings", "page-table", "builders", "inside", "inside-step"):
        choose(name)
    assert people.link.view.inside.pace is Pace.STEPS


def test_step_keeps_the_focus_when_the_match_moves_on(sit):
    people = sit("durian")
    look_inside(people)
    people.key(pygame.K_PERIOD)
    people.click("pile")
    while people.app.focus.control.name != "inside-step":
        people.key(pygame.K_TAB)
    for _ in range(12):
        people.key(pygame.K_RETURN)
    assert people.game.held
    assert people.app.focus.control.name == "inside-step"


def test_its_keys_are_only_letters_while_a_name_is_typed(sit):
    people = sit()
    look_inside(people)
    people.click("durian")
    people.click(next(name for name in people.controls if name.startswith("player")))
    assert people.app.frame.on_text
    people.key(pygame.K_s)
    assert people.link.view.inside.pace is Pace.LIVE


def test_animations_finish_while_the_table_waits(sit):
    people = sit("durian")
    look_inside(people)
    people.key(pygame.K_PERIOD)
    frame = people.app.frame
    assert frame.progress("probe", 1, 1) == 1 and frame.progress("probe", 2, 1) == 0
    people.wait(2)
    assert people.app.frame.now == frame.now
    assert people.app.frame.progress("probe", 2, 1) == 1


def test_no_words_are_cut_short_on_the_smallest_screen(monkeypatch):
    cut_short, real = set(), canvas.lettering

    def lettering(text, size, colour, width, height, align):
        if fit(text, size, width, height)[1][-1].endswith("…") and not text.endswith("…"):
            cut_short.add(text)
        return real(text, size, colour, width, height, align)

    monkeypatch.setattr(canvas, "lettering", lettering)
    room, views = Classroom(), []
    room.session.on_view(views.append)
    room.send(StepThrough())
    room.put("banana1-strawberry2")
    room.steps()
    for trick in (Trick.GHOST, Trick.TWO_TAGS, Trick.UNPLUGGED, Trick.BOUNCE):
        room.send(PlayTrick(trick))
        room.steps()
    assert len(views) > 20
    for view in views:
        draw_screenshot(view, 0, room.simulation.sets, SMALLEST)
    assert cut_short == set()
