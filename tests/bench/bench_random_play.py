"""Seeded people do anything at all, at every kind of table, in front of the real screen."""

from concurrent.futures import ProcessPoolExecutor

from tests.bench.figures import Figure
from tests.random_play.evening import Setting
from tests.random_play.trial import STEPS, trial


def measure(steps=500_000):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(trial, map(Setting.number, range(steps // STEPS)), chunksize=10))
    yield Figure("Evenings", len(results))
    yield Figure("Steps", sum(result.steps for result in results))
    yield Figure("Steps played again with other secrets", sum(result.twinned for result in results))
    failures = [result.failure for result in results if result.failure]
    yield Figure("Failures", len(failures), at_most=0)
    print(*failures, sep="\n")
