"""Durian as the shared screen, or one seat, may see it."""

from typing import NamedTuple

from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.check import Check, Order, Turn
from companion.games.durian.rules.state import Durian


class DurianView(NamedTuple):
    # The whole deck, which says nothing of where any card is.
    deck: tuple[str, ...]
    boxed: bool
    # One entry for each card dealt so far, in seat order and the dummy's last. None is hidden.
    inventory: tuple[Card | None, ...]
    inventory_size: int
    # The seats whose card could not be scanned, and has yet to be entered at the check.
    unscanned: tuple[int, ...]
    held: Card | None
    orders: tuple[Order, ...]
    gorillas: tuple[Card, ...]
    turns: tuple[Turn, ...]
    last_orderer: int | None
    pile_size: int
    tokens: tuple[tuple[int, ...], ...]
    next_token: int
    # This game's check, once the inventories are turned over.
    check: Check | None
    # The match's finished checks.
    checks: tuple[Check, ...]


def view_for(state: Durian, viewer: int | None = None) -> DurianView:
    """A seat sees every card but its own. The shared screen, None, sees only the dummy's."""
    hidden = range(state.seats) if viewer is None else (viewer,)
    seen = [None if seat in hidden else card for seat, card in enumerate(state.inventory)]
    return DurianView(
        deck=state.deck,
        boxed=state.boxed,
        inventory=state.inventory if state.check else tuple(seen),
        inventory_size=state.inventory_size,
        unscanned=tuple([seat for seat, card in enumerate(state.inventory) if card is None]),
        held=state.held,
        orders=state.orders,
        gorillas=state.gorillas,
        turns=state.turns,
        last_orderer=state.last_orderer,
        pile_size=state.pile_size,
        tokens=state.tokens,
        next_token=state.next_token,
        check=state.check,
        checks=state.checks,
    )
