"""Durian on order pads, played by children's hands over a bad radio."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.bench.figures import Figure
from tests.support.human_soak import FAULTS
from tests.support.pad_soak import MISSED, REFUSED, UNHEARD, pad_soak

_COUNTS = ("matches", "actions", "taps", "lost taps", "changes of pad", UNHEARD, REFUSED)


def measure(matches=300):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(pad_soak, range(matches), chunksize=10))
    total = sum(results, Counter())
    for name in _COUNTS:
        yield Figure(name.capitalize(), total[name])
    for fault in (MISSED, *FAULTS):
        yield Figure(fault.capitalize(), total[fault], at_most=0)
        for seed in (seed for seed, counts in enumerate(results) if counts[fault]):
            yield Figure("  seed", seed)
