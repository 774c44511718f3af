"""Touches and presses beyond the box's, in a match and before the very first move."""

from collections import Counter

from tests.bench.figures import Figure
from tests.bench.first_evening import before_the_first_jump, before_the_first_order
from tests.support.gestures import family_match, fruit_cards, gestures, one_reader_round

WAYS = {
    "any things": {"tastes": "dealt"},
    "printed monkeys": {"tokens": "screen"},
    "tagged tokens too": {"tokens": "tagged"},
}


def measure(matches=200):
    yield from durian(matches)
    yield from monkeyland(matches)
    jump, order = before_the_first_jump(), before_the_first_order()
    yield Figure("First evening, Monkeyland: taps before the first jump", jump["taps"], at_most=7)
    yield Figure("  touches of the screen", jump["touches"], at_most=6)
    yield Figure("First evening, Durian: taps before the first order", order["taps"])
    yield Figure("  touches of the screen", order["touches"])


def monkeyland(rounds):
    for way, options in WAYS.items():
        played = [one_reader_round(seed, **options) for seed in range(rounds)]
        counts, jumps = sum((made for made, _ in played), Counter()), sum(n for _, n in played)
        yield Figure(f"Monkeyland on one reader, {way}: gestures", counts.total() / rounds)
        for (purpose, gesture), count in sorted(counts.items()):
            yield Figure(f"  {purpose}, by {gesture}", count / rounds)
        yield Figure("  one judged jump, by touch", counts["jumps", "touch"] / jumps, at_most=1)


def durian(matches):
    meant = [family_match(seed) for seed in range(matches)]
    cards = sum(map(fruit_cards, meant))
    for orders in ("buttons", "pads"):
        counts, wrong = Counter(), 0
        for match in meant:
            made, summary = gestures(match, orders)
            counts += made
            wrong += not summary["over"] or tuple(summary["scores"].values()) != match.state.scores
        yield Figure(f"With {orders}: gestures in a four-player match", counts.total() / matches)
        for (purpose, gesture), count in sorted(counts.items()):
            yield Figure(f"  {purpose}, by {gesture}", count / matches)
        for gesture, most in (("touch", 1), ("press", 0)):
            each, target = (
                counts["fruit cards", gesture] / cards,
                most if orders == "pads" else None,
            )
            yield Figure(f"  one fruit card, by {gesture}", each, at_most=target)
        yield Figure("  matches with another result", wrong, at_most=0)
