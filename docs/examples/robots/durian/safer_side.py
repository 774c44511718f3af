def spare(view, half):
    """How much of that fruit would be left, as far as we can see."""
    fruit, amount = half
    return view.stock[fruit] - view.ordered[fruit] - amount


def choose(view, choices):
    if "left" in choices:
        if spare(view, view.left) >= spare(view, view.right):
            return "left"
        return "right"
    if "draw" in choices:
        return "draw"
    return choices[0]
