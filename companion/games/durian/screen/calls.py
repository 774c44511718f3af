"""The voice calls each order and flip, so that a wrong side is heard with eyes on the table."""

from collections.abc import Sequence

from companion.core.words import _
from companion.games.durian.rules.cards import Half
from companion.games.durian.rules.view import DurianView


def call_last_turn(game: DurianView, names: Sequence[str]) -> list[str]:
    """As the orders lie now, so that one that is put right is called again."""
    if not game.turns:
        return []
    turn = game.turns[-1]
    name = names[turn.seat]
    if not turn.card.is_gorilla:
        placed = [order for order in game.orders if order.card == turn.card][-1:]
        return [_("{name}: {order}.").format(name=name, order=_spoken(o.half)) for o in placed]
    earlier = game.turns[-2].orders if len(game.turns) > 1 else ()
    old_flips = {place for place, order in enumerate(earlier) if order.flipped_by is not None}
    return [
        _("{name} flips an order. Before: {old}. Now: {new}.").format(
            name=name, old=_spoken(order.other_way.half), new=_spoken(order.half)
        )
        for place, order in enumerate(game.orders)
        if order.flipped_by == turn.seat and place not in old_flips
    ]


def _spoken(half: Half) -> str:
    """In words, since a voice reads a figure with no regard for the fruit's gender."""
    return {
        "strawberry": (_("one strawberry"), _("two strawberries"), _("three strawberries")),
        "banana": (_("one banana"), _("two bananas"), _("three bananas")),
        "grape": (_("one grape"), _("two grapes"), _("three grapes")),
        "durian": (_("one durian"), _("two durians"), _("three durians")),
    }[half.fruit][half.amount - 1]
