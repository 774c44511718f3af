"""Frames and saved actions in real time, while the second copy of a long history is renewed."""

from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import pygame

from companion.core.clock import SECOND
from companion.core.corrections import GiveTurn
from companion.games.durian.rules.cards import DECK
from companion.journal.database import COPY_NAME
from companion.journal.journal import Journal
from companion.screen.display import open_window
from companion.simulator.simulation import Simulation
from tests.bench.bench_journal import fill
from tests.bench.bench_screen import SIZE, seconds
from tests.bench.figures import Figure, percentile_95
from tests.screen.people import People

FRAME = 1 / 60
FRAMES_AN_ACTION = 5
COPIES = 40


def play(people, turns, frames, actions):
    """One action, and the frames until the next. Each frame is painted whole."""
    session = people.simulation.session
    stored = len(session.referee.match.records)
    session.send(GiveTurn(next(turns)))
    actions.append(1000 * seconds(lambda: people.simulation.wait(SECOND // 60)))
    assert (len(session.referee.match.records), session.journal.warnings) == (stored + 1, ())
    for _ in range(FRAMES_AN_ACTION):
        pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        taken = seconds(people.app.step)
        frames.append(1000 * taken)
        sleep(max(0, FRAME - taken))


def compare(label, quiet, copying, slowest=None):
    usual, added = percentile_95(quiet), percentile_95(copying) - percentile_95(quiet)
    yield Figure(f"{label}, p95 of {len(quiet):,} with no copy", usual, "ms")
    yield Figure("  what a copy adds to that", added, "ms", at_most=5)
    yield Figure("  the slowest with no copy", max(quiet), "ms")
    yield Figure("  the slowest in mid-copy", max(copying), "ms", at_most=slowest)


def measure(matches=5_000):
    quiet, copying, copies, turns = ([], []), ([], []), [], cycle((1, 0))
    with TemporaryDirectory() as name:
        copy = Path(name, COPY_NAME)
        fill(Path(name), matches)
        with closing(Simulation(Journal(Path(name)))) as simulation:
            window = open_window(SIZE, fullscreen=False)
            people = People(window, "durian", real=True, simulation=simulation)
            for card in DECK[:3]:
                people.tap(card)
            for _ in range(10):  # The first frames render the pictures.
                play(people, turns, [], [])
            for number in range(COPIES):
                earlier, began, rounds = copy.stat().st_mtime_ns, perf_counter(), 0
                simulation.session.journal.assign({DECK[-1]: f"04A1B2{number:02X}"})
                while copy.stat().st_mtime_ns == earlier:
                    play(people, turns, *copying)
                    rounds += 1
                copies.append(perf_counter() - began)
                for _ in range(rounds):
                    play(people, turns, *quiet)
    yield Figure(f"A checked copy of {matches:,} matches, the median", median(copies), "s")
    yield from compare("A frame", quiet[0], copying[0], slowest=round(1000 * FRAME, 1))
    # Most of this is the wait for the disk.
    yield from compare("An action, judged and saved", quiet[1], copying[1])
