"""Noisy matches against their clean runs."""

from concurrent.futures import ProcessPoolExecutor

from tests.bench.figures import Figure
from tests.support.soak import soak


def compare(seed):
    meant, (clean_actions, clean_summary), (noisy_actions, noisy_summary) = soak(seed)
    return len(meant), not meant == clean_actions == noisy_actions, clean_summary != noisy_summary


def measure(matches=2_000):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(compare, range(matches), chunksize=10))
    actions, other_actions, other_verdicts = map(sum, zip(*results, strict=True))
    yield Figure(f"Actions in {matches:,} noisy matches", actions)
    yield Figure("Matches with a lost, doubled or wrong action", other_actions, at_most=0)
    yield Figure("Matches that ended in another summary", other_verdicts, at_most=0)
    for seed, (_, *wrong) in enumerate(results):
        if any(wrong):
            yield Figure("  seed", seed)
