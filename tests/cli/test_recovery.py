"""In `play`, a bug costs a moment. Anywhere else it is raised."""

import time

import pygame
import pytest

from companion.core.corrections import PassTurn
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.referee import DurianReferee
from companion.games.durian.screen import board
from companion.screen.app import App
from companion.session.commands import Start
from companion.testing import Table

pytestmark = pytest.mark.slow
HEADER = make_header(GAMES["durian"], [Player("Anastasia"), Player("Bo")])


def bug(*arguments, **more):
    raise ValueError("Anastasia has no-bananas")


def watch(monkeypatch, *evenings):
    """Each is called before every step of one opening of the window, until it says to quit."""
    apps, step, give_up_at = [], App.step, time.monotonic() + 60

    def watched_step(app, wait):
        assert time.monotonic() < give_up_at
        if app not in apps:
            apps.append(app)
        if evenings[len(apps) - 1](app, app._link):
            pygame.event.post(pygame.Event(pygame.QUIT))
        step(app, wait=wait)

    monkeypatch.setattr(App, "step", watched_step)
    return apps


@pytest.mark.parametrize("place", [(DurianReferee, "_act"), (board, "draw_seats")])
def test_the_match_comes_back_paused_and_the_report_has_the_crash(
    companion, tmp_path, monkeypatch, place
):
    broken, seen = pytest.MonkeyPatch(), []

    def play_until_it_breaks(app, link):
        if not seen:
            seen.append(link.send(Start(HEADER)))
        elif link.view.match and link.view.match.phase == "draw" and len(seen) == 1:
            seen.append(broken.setattr(*place, bug))
            app._do(app.frame.controls[0].reaction)
            link.send(PassTurn())

    def look(app, link):
        seen.append((type(app._scenes[-1]).__name__, link.view))
        return True

    monkeypatch.setattr("companion.cli.recovery.traceback.print_exception", lambda e: broken.undo())
    watch(monkeypatch, play_until_it_breaks, look)
    assert companion("play", "--data", tmp_path)[0] == 0
    scene, view = seen[-1]
    assert (scene, view.match.paused, view.match.phase) == ("MatchScene", True, "draw")
    assert view.warnings[0].startswith("Something went wrong")

    companion("doctor", "--data", tmp_path, "--report", tmp_path / "report.txt")
    report = (tmp_path / "report.txt").read_text()
    assert "in bug\n" in report
    assert "\nValueError\n" in report


def test_a_match_that_cannot_be_shown_is_left_out(companion, tmp_path, monkeypatch):
    with Table(data=tmp_path) as table:
        table.begin(HEADER)
        table.tap("no-bananas")
    monkeypatch.setattr(DurianReferee, "_prompt", bug)
    monkeypatch.setattr(DurianReferee, "_board", bug)
    apps = watch(monkeypatch, lambda app, link: True)
    assert companion("play", "--data", tmp_path)[0] == 0
    view = apps[0].frame.view
    assert (view.match, len(view.unfinished)) == (None, 1)


def test_a_program_that_cannot_start_gives_up(companion, tmp_path, monkeypatch):
    monkeypatch.setattr(App, "step", lambda app, wait: bug())
    with pytest.raises(ValueError, match="no-bananas"):
        companion("play", "--data", tmp_path)
    assert (tmp_path / "crashes.log").read_text().count("\nValueError\n") == 3


def test_a_table_in_a_test_raises_it(monkeypatch):
    monkeypatch.setattr(DurianReferee, "_act", bug)
    with Table() as table:
        table.begin(HEADER)
        with pytest.raises(ValueError, match="no-bananas"):
            table.tap("no-bananas")
