"""Robots that pupils write, with the slips that pupils make."""

import codecs
import csv
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.classroom.cast import Cast
from companion.classroom.experiment import play_out
from companion.classroom.pupils.contract import PUPILS
from companion.classroom.robots import ROBOTS, robot_names
from companion.cli.classroom import robots_header
from companion.cli.tables import simulated_table
from companion.core.clock import SECOND
from companion.core.match import Match
from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.games.durian.rules.actions import Deal, Draw, Place
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.session.commands import Start

pytestmark = pytest.mark.slow
DURIAN = GAMES["durian"]
EXAMPLES = Path(__file__).parents[2] / "docs/examples/robots"
CHOOSE = "def choose(view, choices):\n    "


def faults_of(path, game=DURIAN, others=("beginner",), hurried=False):
    with closing(Cast(hurried=hurried)) as cast:
        header = robots_header(game, [str(path), *others], {}, Sets(), 0)
        assert play_out(header, Random(1), cast).winners
        return [*map(str, cast.faults)]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (CHOOSE + "x = 1\n    return x / 0", "3: ZeroDivisionError: division by zero."),
        (CHOOSE + "if view:\n        return 'Left'\n    pass", "3: It answered 'Left', which"),
        (CHOOSE + "choices.clear()", "2: It answered None"),
        (CHOOSE + "return input()", "2: EOFError: a robot cannot use input()"),
        (CHOOSE + "raise SystemExit", "2: SystemExit: a robot must return"),
        (CHOOSE + "import os; os._exit(1)", "1: It ended its own program"),
        ("def choose(*given): choose(*given)", "1: RecursionError"),
        (CHOOSE + "return view.inventory", "2: AttributeError: there is no view.inventory, only"),
        (CHOOSE + "view['stock']", "2: TypeError: write view.stock, not view['stock']"),
        ("x = 1\ndef choose(view, choices)\n", "2: SyntaxError"),
        ("def chose(view, choices): pass", "1: There is no function choose"),
        ("def choose(view): pass", "1: TypeError"),
    ],
)
def test_a_slip_is_named_with_its_line_and_the_match_goes_on(tmp_path, source, fault):
    (path := tmp_path / "Zoë.py").write_text(source)
    (told,) = faults_of(path)
    assert told.startswith(f"Zoë.py:{fault}")


@pytest.mark.parametrize("hang", ["while True: pass", "9**9**9**9"])
def test_a_robot_that_hangs_is_stopped(tmp_path, monkeypatch, hang):
    monkeypatch.setattr("companion.classroom.pupils.robot.THINKING_SECONDS", 0.5)
    (path := tmp_path / "Zoë.py").write_text(CHOOSE + hang)
    assert faults_of(path) == ["Zoë.py:2: It took too long, and was stopped."]


def test_a_slow_robot_is_stopped_only_where_others_wait(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.classroom.pupils.robot.LAG_SECONDS", 0)
    (path := tmp_path / "a.py").write_text(
        f"import time\n{CHOOSE}time.sleep(.03); return choices[0]"
    )
    assert faults_of(path) == []
    assert faults_of(path, hurried=True) == ["a.py:3: It took too long, and was stopped."]


def test_a_robot_that_is_named_alone_gets_an_opponent_if_it_needs_one():
    mine = str(EXAMPLES / "durian/ringer.py")
    assert robot_names(DURIAN, mine) == (mine, "beginner")
    assert robot_names(DURIAN, mine, people=1) == robot_names(GAMES["monkeyland"], mine) == (mine,)


def test_a_robot_that_would_never_end_the_round_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.classroom.cast.MOST_CHOICES", 60)
    (path := tmp_path / "first.py").write_text(CHOOSE + "return choices[0]")
    told = faults_of(path, GAMES["monkeyland"], others=())
    assert told == ["first.py:2: Its choices never end the match."]


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_a_file_from_notepad_that_prints_plays(tmp_path, mark, encoding):
    source = CHOOSE + "print('{é' * 9999)\n    return choices[0]"
    (path := tmp_path / "A.PY").write_bytes(mark + source.replace("\n", "\r\n").encode(encoding))
    assert faults_of(path) == []


def test_a_file_in_an_old_encoding_is_named_with_the_cure(tmp_path):
    (path := tmp_path / "a.py").write_bytes(b"x = 1\n# Gr\xfc\xdfe")
    assert faults_of(path) == ["a.py:2: this is not UTF-8. Save it as UTF-8."]


def test_durians_view_and_choices_are_as_the_manual_says():
    match = Match(robots_header(DURIAN, ["odds", "odds"], {}, Sets(), 0))

    def asked(*actions):
        for action in actions:
            match.apply(action)
        state, seat = match.state, match.state.on_turn
        view, choices = PUPILS[DURIAN](ROBOTS[DURIAN].view(state, seat), seat, state.offers(seat))
        return view, [*choices]

    cards = map(Deal, ["grape1-banana2", "durian1-grape2", "no-bananas"])
    assert asked(*cards)[1] == ["draw", "ring"]
    view, choices = asked(Draw("strawberry1-banana2"))
    assert (view["left"], view["right"]) == (("strawberry", 1), ("banana", 2))
    assert choices == ["left", "right"]
    view, choices = asked(Place(1), Draw("banana1-grape2"), Place(1), Draw("do-nothing"))
    unseen = view.pop("unseen")
    assert choices == [0, 1]
    assert view == {
        "stock": {"strawberry": 0, "banana": 0, "grape": 2, "durian": 1},
        "ordered": {"strawberry": 0, "banana": 0, "grape": 2, "durian": 0},
        "orders": [("banana", 2), ("grape", 2)],
        "left": None,
        "right": None,
        "cards": ["durian1-grape2", "no-bananas"],
        "mood": "calm",
    }
    assert len(unseen) == len(DURIAN.contents) - 5 and unseen == sorted(unseen)


def test_monkeylands_template_plays():
    assert faults_of(EXAMPLES / "monkeyland/last_jump.py", GAMES["monkeyland"], ["fair"]) == []


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return [*csv.DictReader(file)]


def test_the_lessons_last_robot_beats_beginner(companion, tmp_path):
    robots = f"{EXAMPLES / 'durian/ringer.py'},beginner"
    companion("experiment", "durian", "--robots", robots, "--matches", 60, "--out", tmp_path)
    mine, _ = rows(tmp_path / "summary.csv")
    assert mine["robot"] == "ringer.py" and float(mine["low_95"]) > 0.5


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ndef choose(view, choices)\n", "mine.py:2: SyntaxError"),
        ("import nothing_like_it", "mine.py:1: ModuleNotFoundError"),
        ("def chose(view, choices): pass", "mine.py:1: There is no function choose"),
    ],
)
@pytest.mark.parametrize("command", ["experiment", "demo", "play"])
def test_a_robot_that_does_not_load_is_refused(
    companion, tmp_path, monkeypatch, command, source, cause
):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(source)
    status, out, error = companion(command, "durian", "--robots", "mine.py")
    assert (status, out) == (2, "") and cause in error and not Path("results").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("demo durian --robots gone.py", "gone.py: cannot be read"),
        ("demo durian --robots .", "Name your own by its file"),
        ("league durian gone", "cannot be read as a folder"),
        ("league durian .", "has 0 files"),
    ],
)
def test_a_missing_file_is_named(companion, tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    status, _, error = companion(*command.split())
    assert status == 2 and cause in error


def test_a_stored_match_goes_on_after_its_robots_file_has_gone(companion, tmp_path):
    (path := tmp_path / "mine.py").write_text(CHOOSE + "return choices[0]")
    header = robots_header(DURIAN, robot_names(DURIAN, f"{path},{path}"), {}, Sets(), 0)
    with closing(simulated_table(Journal(tmp_path), Sets(), in_real_time=False)) as table:
        table.session.send(Start(header))
        table.wait(15 * SECOND)
        played = len(table.session.referee.match.records)
        assert table.session.referee.state.orders and table.session.view.warnings == ()
    path.unlink()
    assert companion("history", 1, "--data", tmp_path)[0] == 0
    with closing(simulated_table(Journal(tmp_path), Sets(), in_real_time=False)) as table:
        table.session.reopen_latest()
        table.session.send(Press(Button.OK))
        table.wait(15 * SECOND)
        assert len(table.session.referee.match.records) > played
        assert table.session.view.warnings == ("mine.py:1: The file cannot be read.",)
