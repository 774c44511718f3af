"""How fast Durian's robots play, and how well. Seats rotate, and ties are split."""

import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from companion.classroom.experiment import run_trials
from companion.classroom.report import write_tables
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from tests.bench.figures import Figure

# The tuning benchmark uses another.
FRESH_SEED = 2


def experiment(robots, matches, seed):
    players = [Player(str(number), robot=robot) for number, robot in enumerate(robots)]
    trials = run_trials(make_header(GAMES["durian"], players, seed=seed), matches)
    with TemporaryDirectory() as folder:
        return write_tables(trials, robots, Path(folder))


def peak_kilobytes(matches):
    tracemalloc.start()
    experiment(["beginner"] * 2, matches, FRESH_SEED)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def measure(matches=4_000):
    began = perf_counter()
    experiment(["odds"] * 4, 10_000, FRESH_SEED)
    yield Figure("10,000 matches between four odds robots", perf_counter() - began, "s", at_most=30)
    few, many = peak_kilobytes(1_000), peak_kilobytes(10_000)
    yield Figure("Peak heap of the writer, 1,000 matches", few, "kB")
    yield Figure("  growth with ten times as many", many - few, "kB", at_most=200)
    for robot, floor in (("sharp", 25), ("never", None), ("beginner", None)):
        rate, low, high = experiment([robot, *["odds"] * 3], matches, FRESH_SEED).win_rate(0)
        yield Figure(f"{robot} against three odds robots, wins of {matches:,}", 100 * rate, "%")
        yield Figure("  95% interval, from", 100 * low, "%", at_least=floor)
        yield Figure("  to", 100 * high, "%")
