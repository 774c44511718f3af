"""How the host calls an order."""

from collections.abc import Iterator

from companion.core.words import _
from companion.games.durian.rules.cards import FRUITS, Half
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.story import half_name
from companion.games.durian.rules.view import DurianView
from companion.screen.lines import Line, call, capitalised


def last_order(game: DurianView) -> Iterator[Line]:
    """Called so that a wrong side is heard with eyes on the table, and again if it is put right."""
    turn = game.turns[-1]
    if not turn.card.is_gorilla:
        placed = [order for order in game.orders if order.card == turn.card]
        yield from (order_call(order.half) for order in placed[-1:])
        return
    earlier = game.turns[-2].orders if len(game.turns) > 1 else ()
    old_flips = {place for place, order in enumerate(earlier) if order.flipped_by is not None}
    for place, order in enumerate(game.orders):
        if order.flipped_by == turn.seat and place not in old_flips:
            yield flip_call(order)


def order_call(half: Half) -> Line:
    return call(f"{capitalised(spoken(half))}.")


def flip_call(order: Order) -> Line:
    words = _("Before: {old}. Now: {new}.")
    return call(words.format(old=spoken(order.other_way.half), new=spoken(order.half)))


def spoken(half: Half) -> str:
    """Small numbers in words, since a voice reads a figure with no regard for the gender."""
    small = {
        "strawberry": (_("one strawberry"), _("two strawberries"), _("three strawberries")),
        "banana": (_("one banana"), _("two bananas"), _("three bananas")),
        "grape": (_("one grape"), _("two grapes"), _("three grapes")),
        "durian": (_("one durian"), _("two durians"), _("three durians")),
    }[half.fruit]
    return small[half.amount - 1] if half.amount <= len(small) else half_name(half)


def every_order() -> Iterator[Line]:
    return (order_call(Half(fruit, amount)) for amount in (1, 2, 3) for fruit in FRUITS)
