"""The real screen in front of both tables, and a family that keeps changing between them."""

from random import Random

import pygame
import pytest

from companion.journal import rows
from companion.screen.app import App, Machine, Opening
from companion.screen.display import open_window
from companion.sensing.signals import SLOT, Scan
from companion.simulator.simulation import tag_of
from tests.random_play.evening import Tracing
from tests.screen.people import SMALLEST, Ears, People
from tests.support.home import Home

# These lead from one table to the other, and a finger is drawn to them.
_CROSSINGS = (
    "on-screen", "real-pieces", "play", "pause", "home", "durian", "monkeyland", "album",
    "unfinished", "carry-on", "settings", "page-table", "tags", "identify", "back",
)  # fmt: skip
# These reach beyond the table: to the window, the disk or the network.
_WAYS_OUT = ("quit", "fullscreen", "rotation", "save", "natural-voice")


class Family(People):
    def __init__(self, window, home):
        self.home, self.link = home, home.tables
        self.app = App(self.link, home.real.sets, window, Ears(), Opening(), Machine())

    def wait(self, seconds=0.6):
        self.app.step()
        self.home.wait(seconds)
        self.app.step()

    def do_anything(self, random):
        names = [name for name in self.controls if not name.startswith(_WAYS_OUT)]
        crossings = [name for name in names if name.startswith(_CROSSINGS)]
        if random.random() < 0.2:
            piece = random.choice(self.home.real.sets.all_pieces)
            self.link.report(Scan(self.home.real.clock.now, SLOT, tag_of(piece)))
        else:
            name = random.choice(random.choice((names, crossings or names)))
            self.mouse(pygame.MOUSEBUTTONDOWN, name)
            self.mouse(pygame.MOUSEBUTTONUP, name)
        self.wait(random.choice((0, 0.1, 0.6, 0.6)))


@pytest.fixture
def family(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("companion.screen.app.Canvas", Tracing)
    monkeypatch.setattr("companion.screen.lineup.randbits", lambda bits: 7)
    window, home = open_window(SMALLEST, fullscreen=False), Home(tmp_path)
    pygame.event.clear()
    with home.journal:
        yield Family(window, home)
    window.destroy()
    pygame.display.quit()


@pytest.mark.parametrize(
    "here, there", [("real-pieces", "on-screen"), ("on-screen", "real-pieces")]
)
def test_a_look_at_the_other_table_leaves_the_match_to_carry_on(family, here, there):
    family.click("durian", here, "play", "pause", "home")
    match = family.link.view.match_key
    family.click("monkeyland", there, "back", "carry-on")
    assert family.link.view.match_key == match


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_touches_never_put_a_match_on_the_wrong_table(family, seed):
    random, tables = Random(seed), set()
    for _step in range(400):
        family.do_anything(random)
        view = family.link.view
        tables.add(view.simulated)
        for match in view.unfinished:
            if match.on_table:
                assert family.home.journal.look(rows.read, match.id).simulated == view.simulated
    assert tables == {False, True}
