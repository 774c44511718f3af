"""A long history, and a long day."""

import gc
import subprocess
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from companion.core.clock import SECOND
from companion.core.registry import GAMES
from companion.journal import database, rows
from companion.journal.journal import Journal
from companion.journal.tables import MATCHES, RECORDS
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.session.commands import Start
from companion.simulator.autoplay import Hands, Host, demo_header
from companion.simulator.simulation import Simulation
from tests.bench.figures import Figure
from tests.support.matches import random_match, store_matches

# The real `companion play`, which leaves as soon as it has drawn its first frame.
TO_FIRST_FRAME = """
import sys, companion.screen.app as app
def leave(self, **_): self.running = False
app.App.step = leave
from companion.cli import main
main(["play", "--data", sys.argv[1]])
"""
ROUNDS = 15
STARTED = "2026-01-01T00:00:00+00:00"


def fill(folder, finished):
    """So many finished matches, and then an unfinished one."""
    with Journal(folder) as journal:
        store_matches(journal, min(50, finished))
    last = random_match("durian", 1, most_actions=40)
    with closing(database.connect(folder)) as db, db:
        for number in range(50, finished):  # The same matches again, under new ids.
            for table in (MATCHES, RECORDS):
                table.put(db, (number + 1, *table.get(db, number % 50 + 1)[1:]))
        rows.write(db, rows.Entry(last, STARTED, True, False))
    Journal(folder).close()  # It makes the second copy.


def start_up(folder):
    subprocess.run([sys.executable, "-c", TO_FIRST_FRAME, folder], check=True)


def resume(folder):
    with Journal(folder) as journal:
        assert len(journal.latest(simulated=True).match.records) == 40


def compare(label, task, folders, rounds):
    times = [[], []]
    for _ in range(rounds):
        for folder, taken in zip(folders, times, strict=True):
            began = perf_counter()
            task(folder)
            taken.append(perf_counter() - began)
    empty, full = map(median, times)
    yield Figure(f"{label}, with no history", empty * 1000, "ms")
    yield Figure("  with the long history, as a ratio", full / empty, "×", at_most=1.2)


def school_day(folder):
    """The Python heap after each hour of back-to-back matches."""
    with closing(Simulation(Journal(folder))) as simulation:
        Hands(simulation)
        Host(simulation)
        tracemalloc.start()
        for hour in range(7):
            simulation.session.send(Start(demo_header([*GAMES.values()][hour % 2], hour)))
            for _ in range(360):
                simulation.wait(10 * SECOND)
                if simulation.session.view.match.winners:
                    simulation.session.send(Press(Button.OK))
            gc.collect()
            yield tracemalloc.get_traced_memory()[0] / 1000
        tracemalloc.stop()


def measure(matches=5_000):
    with TemporaryDirectory() as root:
        folders = [Path(root, name) for name in ("empty", "full")]
        fill(folders[0], 0)
        fill(folders[1], matches)
        size = (folders[1] / database.FILE_NAME).stat().st_size
        yield Figure(f"The database with {matches:,} matches", size / 1e6, "MB")
        yield from compare("Start, resume, draw and quit", start_up, folders, ROUNDS)
        yield from compare("Opening the journal and resuming", resume, folders, 20 * ROUNDS)
        heap = list(school_day(Path(root, "day")))
    yield Figure("Heap in use, the most in the first two hours of seven", max(heap[:2]), "kB")
    yield Figure("  growth by the last two", max(heap[-2:]) - max(heap[:2]), "kB", at_most=200)
