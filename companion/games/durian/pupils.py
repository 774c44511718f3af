"""Durian for a pupil's robot. docs/teachers/your-own-robot.md promises every name here."""

from collections import Counter
from collections.abc import Sequence

from companion.classroom.pupils.contract import Question
from companion.core.offers import Offer, TurnOver
from companion.games.durian.robots import outlook
from companion.games.durian.rules.actions import Flip, Place, Ring
from companion.games.durian.rules.check import weigh
from companion.games.durian.rules.odds import others_than
from companion.games.durian.rules.view import DurianView

_SIDES = ("left", "right")


def question(view: DurianView, seat: int, offers: Sequence[Offer]) -> Question:
    cards = others_than(seat, view.holders, view.inventory)
    played = [turn.card for turn in view.turns if turn.card.is_gorilla and not view.boxed]
    tally = weigh([*cards, *played], view.orders, view.mood)
    left, right = (view.held and view.held.halves) or (None, None)
    known = {
        "stock": tally.stock,
        "ordered": tally.ordered,
        "orders": [order.half for order in view.orders],
        "mood": view.mood.value,
        "left": left,
        "right": right,
        "cards": [card.face for card in cards],
        "unseen": sorted(Counter(outlook(view, seat).unseen).elements()),
    }
    choices: dict[str | int, Offer] = {"draw": TurnOver()} if TurnOver() in offers else {}
    for offer in offers:
        match offer:
            case Ring() if not view.held:
                choices["ring"] = offer
            case Place(side):
                choices[_SIDES[side]] = offer
            case Flip(order):
                choices[order] = offer
    return Question(known, choices)


PUPILS = question
