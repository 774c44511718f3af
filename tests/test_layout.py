"""The shape of the program: who knows a game, what loads when, and which way things flow."""

import ast
import subprocess
import sys
from dataclasses import replace
from importlib.util import resolve_name
from pathlib import Path
from unittest.mock import Mock

import pygame
import pytest

import companion
from companion.games.catalogue import GAMES
from companion.screen import app
from companion.screen.frame import Frame, Scene
from companion.screen.input_handler import WIRED_PRESS
from companion.screen.paint.canvas import Canvas
from companion.sensing.signals import Button
from companion.session.phones import Guest, Lobby
from companion.simulator.simulation import Simulation
from companion.testing import Table
from tests.screen.conftest import sit  # noqa: F401

# ruff: noqa: F811  A fixture from another folder is imported, and then named as a parameter.

SOURCE = Path(companion.__file__).parent


def files_outside(game):
    """Each file's text, by its path within the package."""
    own = SOURCE.parent / game.package.replace(".", "/")
    return {
        file.relative_to(SOURCE).as_posix(): file.read_text(encoding="utf-8", errors="replace")
        for file in SOURCE.rglob("*")
        if file.is_file() and own not in file.parents and file.suffix not in (".pyc", ".pot")
    }


def imports(path, text):
    package = ".".join(["companion", *path.split("/")[:-1]])
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("name", GAMES)
def test_outside_its_folder_one_file_imports_a_game_and_at_most_five_name_it(name):
    game = GAMES[name]
    naming = {path: text for path, text in files_outside(game).items() if name in text.casefold()}
    importing = [
        path
        for path, text in naming.items()
        if path.endswith(".py") and any(m.startswith(game.package) for m in imports(path, text))
    ]
    assert importing == ["games/catalogue.py"]
    assert len(naming) <= 5, [*naming]


def modules_loaded_by(program):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    command = [sys.executable, "-c", f"{report}\n{program}"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, cwd=SOURCE.parent)
    return {*run.stderr.split()}


def test_the_rules_and_the_history_load_no_pygame_screen_kit_or_phones(tmp_path):
    for name in GAMES:
        with Table(data=tmp_path) as table:
            table.start(name, "Ana, Bo")
    rules = [
        ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts)
        for file in SOURCE.glob("games/*/rules/[a-z]*.py")
    ]
    programs = [f"import {', '.join(rules)}"] + [
        f"from companion.cli import main; main(['history', '{n}', '--data', {str(tmp_path)!r}])"
        for n in range(1, len(GAMES) + 1)
    ]
    parts = {f"{g.package}.{part}" for g in GAMES.values() for part in ("screen", "kit", "phones")}
    for program in programs:
        loaded = modules_loaded_by(program)
        assert {f"{game.package}.rules" for game in GAMES.values()} <= loaded
        assert loaded & {"pygame", *parts} == set()


class PretendPhones:
    def __init__(self, *names):
        guests = tuple(Guest(name, name, connected=True) for name in names)
        self.lobby = Lobby("table.invalid", "ABCD", guests, frozenset(names))
        self.freed = []

    def switch(self, on):
        pass

    def free(self, ticket):
        self.freed.append(ticket)


def test_drawing_a_scene_changes_nothing(sit, monkeypatch):
    phones, compose, drawn = PretendPhones("Ana", "Bo", "Cy"), app.compose, set()

    def draw_twice(frame, scene):
        """The second time with news that the scene has not followed, to tempt it."""
        before, newcomers = (repr(vars(scene)), [*phones.freed]), PretendPhones("Bo", "Cy", "Zed")
        compose(frame, scene)
        view = replace(frame.view, revision=frame.view.revision + 1)
        machine = frame.machine._replace(phones=newcomers)
        canvas = Canvas(frame.canvas.surface)
        compose(Frame(canvas, view, frame.now, frame.sets, machine=machine), scene)
        assert (repr(vars(scene)), phones.freed, newcomers.freed) == (*before, [])
        drawn.add(type(scene))

    monkeypatch.setattr(app, "compose", draw_twice)
    people = sit(phones=phones, kiosk=True, can_shut_down=True)
    people.click(
        "shut-down", "stay", "settings", "page-table", "terminal", "stay", "doctor", "back", "back"
    )
    people.click("durian", "guide", "back", "player-2", "remove")
    assert "Cy" in phones.freed
    people.click("join-robot", "player-2", "back", "play", "pause", "phones", "done", "home")
    people.click("durian", "class", "play")
    people.wait(4)
    people.click("odds", "back", "bell")
    people.wait(20)
    people.click("review")
    people = sit(real=True, simulation=Simulation(enrolled=False))
    people.click("tag-durian", "stop", "back", "settings", "page-table", "tags", "back", "back")
    people.click("monkeyland", "play", "hand", "seat-monkey")
    people = sit(
        finder=Mock(connected=False, advice="", search=lambda pad: None, close=lambda: None)
    )
    people.click("settings", "page-table", "connect", "stop", "learn", "skip")
    assert drawn == {*Scene.__subclasses__()}


def test_a_wired_press_skips_the_show_and_then_goes_straight_to_the_referee(sit):
    people = sit("durian", players="ABC")
    simulation = people.simulation
    people.click("bell")
    before = people.match
    assert (before.phase, before.board.cursor, people.app.frame.skippable) == ("ringer", 0, True)

    people.press("right")
    assert (people.match, people.app.frame.skippable) == (before, False)

    simulation.press(Button.RIGHT)
    simulation.wait(100_000)  # The screen does not get a turn.
    assert people.match.board.cursor == 1
    assert not pygame.event.peek(WIRED_PRESS)
