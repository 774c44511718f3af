"""A child's review of the games so far."""

from collections.abc import Sequence

from companion.classroom.review import Highlight, highlights_of, longest_run
from companion.core.words import _
from companion.games.durian.rules.check import Check


def highlights(checks: Sequence[Check], seats: int) -> tuple[Highlight, ...]:
    calm, rings, orders = [], [], []
    for seat in range(seats):
        dealt = [check for check in checks if seat in check.holders and seat not in check.gone]
        calm.append(longest_run(check.penalised != seat for check in dealt))
        rings.append(sum(c.ringer == seat and bool(c.tally.exceeded) for c in dealt))
        orders.append(sum(order.seat == seat for check in checks for order in check.orders))
    return highlights_of(
        ("manager-calm", _("Most games in a row with no token"), calm),
        ("bell", _("Most rings at the right time"), rings),
        ("strawberry", _("Most orders taken"), orders),
    )
