"""SIGKILL at random moments of a real `companion run`, all on one data folder."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.bench.figures import Figure
from tests.support.kills import kill_during_match


def measure(kills=200):
    random = Random(0)
    with TemporaryDirectory() as folder:
        results = [kill_during_match(Path(folder), random) for _ in range(kills)]
    yield Figure(f"Moves shown before {kills} kills", sum(len(shown) for shown, _ in results))
    losses = sum(stored[: len(shown)] != shown for shown, stored in results)
    yield Figure("Kills that lost a move that was shown", losses, at_most=0)
