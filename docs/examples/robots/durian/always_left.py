def choose(view, choices):
    if "left" in choices:  # We hold a fruit card.
        return "left"
    if "draw" in choices:  # We may draw a card, or ring the bell.
        return "draw"
    return choices[0]  # We hold a gorilla, and must flip an order.
