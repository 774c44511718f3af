"""What the conformance suite needs to know about Durian."""

from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import card_named

# A changing mood brings the other two.
WORDS = {"mood": ["calm", "changing", "spoiled", "salad"]}


def with_other_secrets(state, viewer, random):
    """A seat may not know its own card, and the shared screen may not know any seat's."""
    pile = [card for card in map(card_named, state.deck) if card not in state.out_of_pile]
    random.shuffle(pile)
    viewer = state.roster.sole_viewer if viewer is None else viewer
    hidden = [state.holders.index(viewer)] if viewer in state.holders else range(len(state.holders))
    inventory = tuple(
        pile.pop() if place in hidden and pile and card else card
        for place, card in enumerate(state.inventory)
    )
    return state if state.check else state._replace(inventory=inventory)


def corrections(state, seat, random):
    order = random.randrange(len(state.orders) + 1)
    card = random.choice([*state.deck[::4], *([state.held.name] * 8 if state.held else [])])
    on_orders = act.TurnOrder(order), act.AddOrder(card, order % 2), act.RemoveOrder(order)
    on_orders += (act.AddOrder(card, order % 2, seat, random.choice(state.holders)),)
    new_cards = act.NewInventory(seat), act.CardSeen(seat)
    return [*on_orders, act.WentLast(seat), *new_cards, act.Redeal()]
