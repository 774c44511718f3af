"""A class's league and its final."""

import csv
import io
import os
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from companion.classroom.league import draw_tables
from companion.cli.classroom import robots_header
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets

CHOOSE = "def choose(view, choices):\n    "
DICE = "import random\n" + CHOOSE + "return random.choice([*{*choices}])"
NEVER_RINGS = CHOOSE + "return choices[0]"
RINGER = (Path(__file__).parents[2] / "docs/examples/robots/durian/ringer.py").read_text("utf-8")


@pytest.fixture
def league(companion, tmp_path, monkeypatch):
    """Gives the exit code, what was printed, the rows of league.csv by robot, and the page."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def play(files, *flags, game="durian"):
        for name, source in files.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source)
        status, out, error = companion(
            "league", game, tmp_path / "class", "--out", tmp_path, *flags
        )
        if status:
            return status, out + error, {}, ""
        with (tmp_path / "league.csv").open(encoding="utf-8-sig") as file:
            table = {row.pop("robot"): row for row in csv.DictReader(file)}
        return status, out, table, (tmp_path / "league.html").read_text(encoding="utf-8")

    return play


def test_each_plays_once_a_round_and_a_whole_class_meets_each_other():
    header = robots_header(GAMES["durian"], ["beginner"] * 3, {}, Sets(), 0)
    group = [Player(f"{number}.py") for number in range(31)]
    met = set()
    for number in range(200):
        tables = [*draw_tables(header, group, number)]
        assert {len(table) for table in tables} == {3}
        seated = Counter(player for table in tables for player in table)
        assert seated == Counter([*group, *header.players[1:]])
        met |= {frozenset(pair) for table in tables for pair in combinations(table, 2)}
    assert met >= {*map(frozenset, combinations(group, 2))}


@pytest.mark.slow
def test_pupils_robots_take_their_wins_from_each_other(league):
    files = {"ringer.py": RINGER, "dice.py": DICE, "quiet.py": NEVER_RINGS}
    _, _, table, _ = league(files, "--matches", 20)
    rates = {robot: float(row["win_rate"]) for robot, row in table.items()}
    # Six robots fill two tables, so each round has two wins to share.
    assert sum(rates.values()) == pytest.approx(2, abs=0.001)
    assert rates["ringer.py"] > rates["dice.py"]
    assert league(files, "--matches", 20)[2] == table


@pytest.mark.slow
def test_against_named_opponents_each_plays_the_same_matches(league):
    files = {
        "a.py": DICE,
        "b.py": DICE,
        "=<i>.py": CHOOSE + "1 / 0",
        "._a.py": "\0",
        "c.py.txt": "",
    }
    status, out, table, page = league(files, "--matches", 6, "--robots", "beginner,odds")
    assert status == 0 and "=<i>.py:2: ZeroDivisionError" in out
    assert "c.py.txt is left out" in out
    assert table.keys() == {"a.py", "b.py", "'=<i>.py", "beginner", "odds", "sharp"}
    assert table["a.py"] == table["b.py"]
    assert "ZeroDivisionError" in table["'=<i>.py"]["fault"]
    rates = [float(row["win_rate"]) for row in table.values()]
    assert rates == sorted(rates, reverse=True)
    assert ">=&lt;i&gt;</bdi>" in page and "<i>" not in page
    assert ".py" not in page and "Error" not in page


@pytest.mark.slow
def test_subfolders_count_and_a_robot_that_does_not_load_is_ranked_nowhere(league):
    files = {"Ana/mine.py": NEVER_RINGS, "Ben/mine.py": "def choose(", "Cy/mine.py.txt": ""}
    _, out, table, page = league(
        {**files, "venv/pyvenv.cfg": "", "venv/site.py": ""}, "--matches", 3
    )
    assert table.keys() == {"Ana/mine.py", "beginner", "odds", "sharp"}
    assert "Ben/mine.py:1: SyntaxError" in out and out.count("Ben") == 1
    assert "Cy/mine.py.txt is left out" in out
    assert "<bdi>Ana/mine<" in page and ">Ben" not in page
    assert page.count("<bdi><img") == len(["beginner", "odds", "sharp"])


@pytest.mark.slow
def test_a_league_in_which_nothing_loads_is_refused(league):
    status, told, _, _ = league({"a.py": "def choose("}, "--matches", 1)
    assert status == 2 and "a.py:1: SyntaxError" in told and "No robot in" in told


@pytest.mark.slow
def test_a_league_too_large_for_one_group_ranks_everybody(league, monkeypatch):
    monkeypatch.setattr("companion.classroom.league.LARGEST_GROUP", 4)
    files = dict.fromkeys(["a.py", "b.py", os.fsdecode(b"Zo\xeb.py")], DICE)
    _, _, table, page = league(files, "--matches", 2, "--language", "de", game="monkeyland")
    assert len(table) == 6 and {row["matches"] for row in table.values()} == {"2"}
    assert 'lang="de"' in page and "Das Finale" in page


@pytest.mark.slow
def test_the_best_pupils_robots_with_no_fault_play_the_final(league, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    monkeypatch.setattr("companion.screen.app.has_display", lambda: False)
    files = {f"{name}.py": RINGER for name in ("Kiwi", "Lime", "Plum")}
    slips_once = RINGER.replace(
        "choices):\n", "choices, once=[1]):\n    once and 1 / once.clear()\n"
    )
    files |= {"Dice.py": DICE, "Slip.py": slips_once}
    _, out, table, page = league(files, "--matches", 10, "--final")
    best = [robot[:-3] for robot, row in table.items() if robot in files and not row["fault"]][:3]
    final = out.partition("to start the final.\n")[2]
    assert table["Slip.py"]["fault"] and final.startswith(f"Durian: {', '.join(best)}\n")
    assert "Won by" in final and ".py" not in final
    assert all(f"<bdi>{name}</bdi></figure>" in page for name in best)
