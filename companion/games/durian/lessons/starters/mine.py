"""Our robot. It makes three decisions, and it makes all three badly.

It sees what a player in its seat would see:

    view.stock      {"banana": 3, "grape": 0, ...}   on the cards, but not on our own
    view.ordered    {"banana": 4, "grape": 1, ...}   the orders, added up
    view.orders     [["banana", 2], ["grape", 1]]    every order, oldest first
    view.left       ["grape", 1]                     the halves of the card that we hold
    view.right      ["banana", 2]
    view.unseen     ["banana1-durian2", ...]         our own card is one of these
"""


def should_ring(view):
    """True to ring the bell, or False to draw a card."""
    return False


def which_side(view):
    """We hold a card. Order its "left" half, or its "right" half."""
    return "left"


def which_order(view, choices):
    """We hold a gorilla. Flip one of the choices, which are positions in view.orders."""
    return choices[0]


# The table calls this. You need not change it.
def choose(view, choices):
    if "ring" in choices:
        return "ring" if should_ring(view) else "draw"
    if "left" in choices:
        return which_side(view)
    return which_order(view, choices)
