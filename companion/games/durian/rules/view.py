"""Durian as the shared screen, or one seat, may see it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.check import Check, Order, Turn
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.state import Durian


class DurianView(NamedTuple):
    # The whole deck, which says nothing of where any card is.
    deck: tuple[str, ...]
    boxed: bool
    mood: Mood
    # The seats in this game.
    holders: tuple[int, ...]
    # Each card dealt so far, in the holders' order and the dummy's last. None is hidden.
    inventory: tuple[Card | None, ...]
    inventory_size: int
    # The places that wait for a new card.
    replacing: tuple[int, ...]
    # Known to be out of this game: lost, or fallen over.
    aside: tuple[Card, ...]
    retired: tuple[Card, ...]
    # The places whose card could not be scanned, and has yet to be entered at the check.
    unscanned: tuple[int, ...]
    # Those of them that any scan may be, as not even their tag was read.
    tagless: tuple[int, ...]
    held: Card | None
    orders: tuple[Order, ...]
    gorillas: tuple[Card, ...]
    turns: tuple[Turn, ...]
    # Whose turn it is, or was at the bell.
    turn: int
    last_orderer: int | None
    pile_size: int
    tokens: tuple[tuple[int, ...], ...]
    # The same without this game's verdict, which also raises a latecomer's points.
    tokens_at_the_bell: tuple[tuple[int, ...], ...]
    next_token: int
    # This game's check, once the inventories are turned over.
    check: Check | None
    # The held card may have been on the board at the bell, and that would change the verdict.
    side_in_doubt: bool
    # The match's finished checks.
    checks: tuple[Check, ...]

    def seat_at(self, place: int) -> int | None:
        """Whose card stands at that place in the inventory. None for the dummy's."""
        return self.holders[place] if place < len(self.holders) else None

    def place_of(self, seat: int | None) -> int | None:
        """Where that seat's card stands, or with None the dummy's. None if it has no part yet."""
        places = range(self.inventory_size)
        return next((place for place in places if self.seat_at(place) == seat), None)

    def is_dealt(self, place: int) -> bool:
        return place < len(self.inventory) and place not in self.replacing


def hidden_places(state: Durian, viewer: int | None = None) -> Sequence[int]:
    """A seat sees every card but its own. The shared screen, None, sees only the dummy's.

    Robots do not look at the screen, so for one person among them it shows what that seat sees.
    With no person, it shows every card, so that those who watch can see a mistake coming.
    """
    holders = state.holders
    if viewer is None:
        if not state.roster.people:
            return ()
        viewer = state.roster.sole_viewer
    # A seat that is not in this game could tell any player their card.
    return (holders.index(viewer),) if viewer in holders else range(len(holders))


def view_for(state: Durian, viewer: int | None = None) -> DurianView:
    hidden = hidden_places(state, viewer)
    seen = [None if place in hidden else card for place, card in enumerate(state.inventory)]
    tokens, is_judged = state.tokens, state.check and state.check in state.checks[-1:]
    return DurianView(
        deck=state.deck,
        boxed=state.boxed,
        mood=state.mood,
        holders=state.holders,
        inventory=state.inventory if state.check else tuple(seen),
        inventory_size=state.inventory_size,
        replacing=state.replacing,
        aside=tuple(filter(None, state.aside)),
        retired=state.retired,
        unscanned=state.unscanned,
        tagless=state.tagless,
        held=state.held,
        orders=state.orders,
        gorillas=state.gorillas,
        turns=state.turns,
        turn=state.turn,
        last_orderer=state.last_orderer,
        pile_size=state.pile_size,
        tokens=tokens,
        tokens_at_the_bell=state._replace(checks=state.checks[:-1]).tokens if is_judged else tokens,
        next_token=state.next_token,
        check=state.check,
        side_in_doubt=state.side_in_doubt,
        checks=state.checks,
    )
