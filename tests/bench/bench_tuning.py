"""Each ringing threshold against three odds robots as they are tuned. An even share is 25%."""

from tests.bench.bench_robots import experiment
from tests.bench.figures import Figure

SEED = 1
CANDIDATES = {"odds": (0.5, 0.7, 0.8, 0.9, 0.95, 0.99), "sharp": (0.5, 0.75, 0.9)}


def measure(matches=2_000):
    for kind, thresholds in CANDIDATES.items():
        for threshold in thresholds:
            rate = experiment([f"{kind}:{threshold}", *["odds"] * 3], matches, SEED).win_rate(0)
            yield Figure(f"{kind} ringing above {threshold}", 100 * rate.value, "%")
    rate = experiment(["never", *["odds:0.5"] * 3], matches, SEED).win_rate(0)
    yield Figure("never ringing, against three untuned robots (0.5)", 100 * rate.value, "%")
