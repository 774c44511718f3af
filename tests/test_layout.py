"""The shape of the program: who knows a game, what loads when, and which way things flow."""

import ast
import subprocess
import sys
from dataclasses import replace
from importlib.util import resolve_name
from pathlib import Path

import pygame
import pytest

import companion
from companion.core.registry import GAMES
from companion.screen.buttons import WIRED_PRESS
from companion.screen.compose import compose
from companion.screen.frame import Frame
from companion.sensing.signals import Button
from companion.testing import Table
from tests.screen import tour
from tests.screen.conftest import sit  # noqa: F401
from tests.screen.proof import Proof
from tests.screen.tour import PretendPhones

# ruff: noqa: F811  A fixture from another folder is imported, and then named as a parameter.

SOURCE = Path(companion.__file__).parent


def files_outside(game):
    """Each file's text, by its path within the package."""
    own = SOURCE.parent / game.package.replace(".", "/")
    return {
        file.relative_to(SOURCE).as_posix(): file.read_text(encoding="utf-8", errors="replace")
        for file in SOURCE.rglob("*")
        if file.is_file() and own not in file.parents and file.suffix not in (".pyc", ".po", ".mo")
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
def test_outside_its_folder_no_file_imports_a_game_and_at_most_five_name_it(name):
    game = GAMES[name]
    naming = {path: text for path, text in files_outside(game).items() if name in text.casefold()}
    importing = [
        path
        for path, text in naming.items()
        if path.endswith(".py") and any(m.startswith(game.package) for m in imports(path, text))
    ]
    assert importing == []
    assert len(naming) <= 5, [*naming]


def modules_loaded_by(program):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    command = [sys.executable, "-c", f"{report}\n{program}"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, cwd=SOURCE.parent)
    return {*run.stderr.split()}


@pytest.mark.slow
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


def test_drawing_a_scene_changes_nothing(sit, monkeypatch):
    def draw_twice(frame, scene):
        """The second time with news that the scene has not followed, to tempt it."""
        freed, newcomers = (
            getattr(frame.machine.phones, "freed", []),
            PretendPhones("Bo", "Cy", "Zed"),
        )
        before = repr(vars(scene)), [*freed]
        compose(frame, scene)
        view = replace(frame.view, revision=frame.view.revision + 1)
        machine = frame.machine._replace(phones=newcomers)
        canvas = Proof(frame.canvas.surface)
        compose(Frame(canvas, view, frame.now, frame.sets, machine=machine), scene)
        assert (repr(vars(scene)), freed, newcomers.freed) == (*before, [])

    monkeypatch.setattr(tour, "compose", draw_twice)
    assert not tour.take_tour(sit, monkeypatch), "Add a way to these in tests/screen/tour.py."


def test_a_wired_press_skips_the_show_and_then_goes_straight_to_the_referee(sit):
    people = sit("durian", players="ABC")
    simulation = people.simulation
    people.click("bell")
    before = people.match
    assert (before.phase, before.board.cursor, people.app.frame.skippable) == ("ringer", 0, True)

    people.press("right")
    assert (people.match, people.app.frame.skippable) == (replace(before, reveal_at=0), False)

    simulation.press(Button.RIGHT)
    simulation.wait(100_000)  # The screen does not get a turn.
    assert people.match.board.cursor == 1
    assert not pygame.event.peek(WIRED_PRESS)
