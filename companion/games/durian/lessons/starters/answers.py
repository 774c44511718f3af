"""For the teacher: one way to write each idea on the worksheet.

To try one, copy it and `spare` into mine.py, and call it: return too_many(view)
"""

import random


def spare(view, fruit):
    """How much of that fruit is left, as far as we can see."""
    return view.stock[fruit] - view.ordered[fruit]


# For should_ring


def too_many(view, nerve=2):
    return any(spare(view, fruit) <= -nerve for fruit in view.stock)


def long_list(view, longest=6):
    return len(view.orders) >= longest


def gambler(view, chance=0.2):
    missing = -min(spare(view, fruit) for fruit in view.stock)
    return random.random() < chance * missing


# For which_side


def careful(view):
    left, right = (spare(view, fruit) - amount for fruit, amount in (view.left, view.right))
    return "left" if left >= right else "right"


def trap(view):
    fruit, amount = view.right
    return "right" if spare(view, fruit) >= amount else "left"


def parrot(view):
    fruit, _amount = view.right
    return "right" if view.orders and view.orders[-1][0] == fruit else "left"
