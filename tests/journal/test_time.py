"""A Pi has no clock battery, so its wall clock leaps when it finds the network."""

import re
import time
from contextlib import closing
from pathlib import Path

import pytest

import companion
from companion.core.clock import SECOND, MonotonicClock
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.rules.cards import DECK
from companion.journal import archive
from companion.referee.inputs import Enter
from companion.session.commands import Start
from companion.simulator.simulation import Simulation
from companion.testing import Table
from tests.support.tables import DEALT, durian, played

WALL_CLOCK = re.compile(
    r"\btime\.time(_ns)?\b|from time import .*\btime|\.(now|utcnow|today)\(|CLOCK_REALTIME"
)


def test_real_time_is_the_monotonic_clock():
    assert time.monotonic_ns() // 1_000 <= MonotonicClock().now <= time.monotonic_ns() // 1_000


def test_the_wall_clock_is_read_only_to_write_down_a_date():
    source = Path(companion.__file__).parent
    # That file gives makers' own programs their date, and times nothing of ours.
    paths = {*source.rglob("*.py")} - {source / "breadboard/waiting.py"}
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    reads = [line for line in lines if WALL_CLOCK.search(line)]
    assert reads
    assert [line for line in reads if not re.search(r"isoformat|%Y", line)] == []


@pytest.mark.parametrize("leap", [10**9, -(10**9)])
def test_a_wall_clock_that_jumps_changes_no_timer(monkeypatch, leap):
    with closing(Simulation(real_time=MonotonicClock())) as simulation:
        session = simulation.session
        players = [Player("Ana"), Player("Bo")]
        session.send(Start(make_header(GAMES["durian"], players, turn_seconds=3_600)))
        for card in DECK[:4]:
            session.send(Enter(card))
        simulation.advance(session.clock.now)
        now = time.time() + leap
        monkeypatch.setattr(time, "time", lambda: now)
        monkeypatch.setattr(time, "time_ns", lambda: int(now * 10**9))
        session.advance(session.clock.now)
        assert session.view.match.phase == "side"
        assert 3_000 < session.view.match.seconds_left(session.clock.now) <= 3_600


def seconds_played(table):
    session = table.simulation.session
    return session.view.match.played.read(session.clock.now) / SECOND


def test_time_played_leaves_out_the_wait_to_begin_a_pause_and_a_power_cut(tmp_path):
    script = f"game durian\nplayers Ana, Bo, Cy\nclock off\nwait 900\n{DEALT}wait 100\n"
    script += "pause\nwait 900\npress ok\nwait 100\ntap grape1-banana2"
    with played(script, Table(data=tmp_path)) as table:
        stored = [record.played / SECOND for record in archive.load(tmp_path, 1).match.records]
        assert stored[0] == 0
        assert 200 < stored[-1] < seconds_played(table) < 215
        table.power_cut()
        table.wait(900)
        assert seconds_played(table) == stored[-1]
        table.press("ok")
        table.wait(100)
        assert 100 < seconds_played(table) - stored[-1] < 102


def test_time_played_stops_with_the_match():
    alarm = "press bell\nchoose Ana\n"
    table = played(durian(f"{alarm}press ok\n{DEALT}" * 3 + alarm))
    at_the_end = seconds_played(table)
    table.wait(100)
    assert seconds_played(table) == at_the_end > 0
