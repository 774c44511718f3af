"""Monkeyland for a pupil's robot. docs/teachers/your-own-robot.md promises every name here."""

from collections.abc import Sequence

from companion.classroom.pupils.contract import Question
from companion.core.offers import Offer
from companion.games.monkeyland.robots import Seen
from companion.games.monkeyland.rules.actions import Carry


def question(view: Seen, seat: int, offers: Sequence[Offer]) -> Question:
    jumps = [(leap.source, leap.target, fruit) for leap, fruit, _treat in view.sightings]
    carries = {offer.source: offer for offer in offers if isinstance(offer, Carry)}
    known = {
        "treat": next(iter(view.treats), None),
        "treats": view.treats,
        "jumps": jumps,
        "storms": [(storm.after_moves, *storm.lianas) for storm in view.storms],
    }
    return Question(known, dict(sorted(carries.items())))


PUPILS = question
