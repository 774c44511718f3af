"""Touches and presses beyond the box's, in the same matches with buttons and with order pads."""

from collections import Counter

from tests.bench.figures import Figure
from tests.support.gestures import family_match, fruit_cards, gestures


def measure(matches=200):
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
