"""Whole scripted matches via mock readers, start-up aside."""

from statistics import median
from time import perf_counter

from tests.bench.figures import Figure
from tests.support.matches import random_match, script_for
from tests.support.tables import played


def measure(matches=40):
    for game in ("monkeyland", "durian"):
        seconds = []
        for seed in range(matches):
            text = script_for(random_match(game, seed))
            began = perf_counter()
            assert played(text).summary["over"]
            seconds.append(perf_counter() - began)
        yield Figure(f"A whole match of {game}, median of {matches}", median(seconds), "s")
        yield Figure("  the slowest", max(seconds), "s", at_most=1)
