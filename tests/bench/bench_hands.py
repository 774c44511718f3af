"""Matches played by children's hands over a bad radio, against what the hands meant."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.bench.figures import Figure
from tests.support.human_soak import FAULTS, human_soak

_COUNTS = ("matches", "actions", "landings", "fly-overs", "entries by hand")
_COSTS = ("needless repairs", "moves made again", "taps on a dying reader", "taps", "lost taps")


def measure(matches=5_000):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(human_soak, range(matches), chunksize=10))
    total = sum(results, Counter())
    for name in (*_COUNTS, *_COSTS):
        yield Figure(name.capitalize(), total[name])
    lost = 100 * total["lost taps"] / total["taps"]
    yield Figure("Taps of 0.15 s or more that were lost", lost, "%", at_most=1)
    for fault in FAULTS:
        yield Figure(fault.capitalize(), total[fault], at_most=0)
        for seed in (seed for seed, counts in enumerate(results) if counts[fault]):
            yield Figure("  seed", seed)
