"""`--events`: all that is public, nothing that is not, and no waiting for a listener."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from companion.core.match import Record
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.files.feed import Feed
from companion.games.durian.rules.actions import DrawAndPlace
from companion.session.commands import Start
from companion.session.happenings import Chronicle
from tests.games.test_conformance import VARIANTS, random_matches
from tests.support.tables import DEALT, durian, monkeyland, played

MANUAL = (Path(__file__).parents[2] / "docs/makers/events.md").read_text(encoding="utf-8")
ORDERS = "tap grape1-strawberry3\npress right\ntap do-nothing\npress ok\n"
JUMP = "tap token-mango\nput monkey-banana on liana-7\n"


@pytest.fixture
def events(companion, tmp_path):
    def run(script):
        (tmp_path / "a.table").write_text(script)
        assert companion("run", tmp_path / "a.table", "--events", tmp_path / "out")[0] == 0
        return [*map(json.loads, (tmp_path / "out").read_text().splitlines())]

    return run


def gist(events):
    told = [[v for key, v in event.items() if key not in ("text", "scores")] for event in events]
    return [event for event in told if event != ["other"]]


def test_a_game_of_durian_with_a_correction_a_power_cut_and_changing_players(events):
    steps = "press bell\nchoose Cy\nturn-over 1\npress undo\npower-cut\npress ok\n"
    told = events(durian(f"{ORDERS}{steps}join Di\nleave Bo\nend-match"))
    assert gist(told) == [
        ["start", "durian", ["Ana", "Bo", "Cy"]],
        ["turn", "Ana"],
        ["draw", "Ana", "grape1-strawberry3"],
        ["order", "Ana", "strawberry", 3],
        ["turn", "Bo"],
        ["draw", "Bo", "do-nothing"],
        ["flip", "Bo", "grape", 1],
        ["turn", "Cy"],
        ["bell", None],
        ["verdict", [], "Cy", 1],
        ["correction"],
        ["verdict", [], "Cy", 1],
        ["undo"],
        ["join", "Di"],
        ["leave", "Bo"],
        ["correction"],
        ["end", ["Ana"]],
    ]
    assert told[-1]["scores"]["Cy"] == 1


def test_a_pad_draws_and_orders():
    match = played(durian()).simulation.session.referee.match
    told = Chronicle(match.header, match.records).add(Record(DrawAndPlace("grape1-strawberry3", 0)))
    assert gist(told) == [
        ["draw", "Ana", "grape1-strawberry3"],
        ["order", "Ana", "grape", 1],
        ["turn", "Bo"],
    ]


def test_a_rematch_starts_and_undo_brings_the_last_match_back(events):
    told = gist(events(monkeyland(f"{JUMP}end-match\npress ok\npress undo")))
    assert told[2:5] == [["treat", "mango"], ["move", "Ana", 1, 7, False], ["turn", "Bo"]]
    kinds = [event[0] for event in told[5:]]
    assert kinds == ["correction", "end", "start", "turn", "start", "undo", "turn"]


def test_matches_that_differ_only_in_secrets_give_the_same_lines(events):
    other_cards = "tap no-bananas\ntap banana1-grape2\ntap grape1-durian2\n"
    script = durian(f"{ORDERS}new-inventory Bo\ntap no-triples\npress undo\nleave Cy\nredeal")
    other = script.replace(DEALT, other_cards).replace("no-triples", "durian1-grape2")
    assert events(script) == events(other)
    script = monkeyland(f"{JUMP}press undo")
    assert events(script) == events(script.replace("monkey-banana", "monkey-watermelon"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_gives_events_that_the_manual_names(game):
    words = next(words for other, words in VARIANTS if other is game)
    for match in random_matches(game, words)[-4:]:
        chronicle = Chronicle(match.header)
        for record in match.records:
            told = json.loads(json.dumps([*chronicle.add(record)]))
            assert told and all(f"`{name}`" in MANUAL for e in told for name in (e["event"], *e))


@pytest.mark.parametrize("listener", ["none", "deaf", "gone"])
def test_a_fifo_never_holds_the_writer_up(tmp_path, capsys, monkeypatch, listener):
    monkeypatch.setattr("companion.files.feed._LAST_CALL_SECONDS", 0)
    os.mkfifo(fifo := tmp_path / "fifo")
    reader = None if listener == "none" else os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    feed = Feed(fifo)
    for number in range(30_000):
        feed.send("x" * 99)
        if number == 100 and listener == "gone":
            os.close(reader)
    feed.close()
    assert "of 30000 lines were not taken" in capsys.readouterr().err
    if listener == "deaf":
        os.close(reader)


def test_a_late_listener_gets_what_it_missed(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    feed = Feed(fifo)
    feed.send("early")
    with fifo.open() as listener:
        assert listener.readline() == "early\n"
        feed.close()
        assert listener.read() == ""


def test_play_reports_its_matches(companion, tmp_path, monkeypatch):
    def at_the_screen(session, *_):
        published = threading.Event()
        session.on_view(lambda view: view.match and published.set())
        session.send(Start(make_header(GAMES["durian"], [Player("Ana"), Player("Bo")])))
        published.wait()

    monkeypatch.setattr("companion.screen.app.run", at_the_screen)
    assert companion("play", "--data", tmp_path, "--events", tmp_path / "out")[0] == 0
    told = gist(map(json.loads, (tmp_path / "out").read_text().splitlines()))
    assert told == [["start", "durian", ["Ana", "Bo"]], ["turn", "Ana"]]


def test_standard_output_holds_only_json(tmp_path):
    (script := tmp_path / "a.table").write_text(durian())
    command = [sys.executable, "-m", "companion", "run", script, "--events", "-"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert gist(map(json.loads, done.stdout.splitlines()))[1:] == [["turn", "Ana"]]
    assert "Ana is dealt a card." in done.stderr


@pytest.mark.parametrize(("name", "cause"), [("a.table", "Name a new"), ("no/out", "cannot be")])
def test_a_bad_file_is_refused_and_nothing_is_lost(companion, tmp_path, name, cause):
    (script := tmp_path / "a.table").write_text(durian())
    status, _, error = companion("run", script, "--events", tmp_path / name)
    assert (status, cause in error, script.read_text()) == (2, True, durian())
