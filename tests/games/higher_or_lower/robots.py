"""Robots that count the cards, some of the time."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.classroom.robots import Announcement, RobotKind, Robots
from companion.core.offers import Offer
from companion.core.words import N_

from .rules import Board, Guess, number_on


@dataclass(frozen=True)
class CardCounter:
    # The chance that it counts before it guesses.
    care: float

    def choose(self, view: Board, seat: int, offers: Sequence[Offer], random: Random) -> Offer:
        if view.face_up is None or random.random() >= self.care:
            return random.choice(offers)
        above = sum(number_on(card) > number_on(view.face_up) for card in view.unseen)
        return Guess(higher=2 * above > len(view.unseen))


ROBOTS = Robots(
    kinds={
        "guesser": RobotKind(N_("Guesses"), CardCounter(0)),
        "counter": RobotKind(N_("Counts the cards"), CardCounter(1)),
    },
    view=lambda state, seat: state.board,
    announce=lambda view, offer: Announcement(),
    length=lambda state: len(state.results),
)
