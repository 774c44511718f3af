"""What the conformance suite needs to know about Durian."""

from companion.games.durian.rules.cards import card_named


def with_other_secrets(state, viewer, random):
    """A seat may not know its own card, and the shared screen may not know any seat's."""
    pile = [card for card in map(card_named, state.deck) if card not in state.out_of_pile]
    random.shuffle(pile)
    hidden = range(state.seats) if viewer is None else [viewer]
    inventory = tuple(
        pile.pop() if seat in hidden and pile else card for seat, card in enumerate(state.inventory)
    )
    return state if state.check else state._replace(inventory=inventory)
