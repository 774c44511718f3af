"""The manager's check as a scene. The referee, the picture and the voice all keep to its beats."""

from enum import Enum, auto
from typing import NamedTuple, Self

from companion.core.clock import microseconds
from companion.games.durian.rules.cards import FRUITS
from companion.games.durian.rules.check import Check


class Step(Enum):
    # He stomps in, and the cards are turned over.
    ARRIVAL = auto()
    # One fruit's orders are read out, as they lie on the board.
    ORDERS = auto()
    SUSPENSE = auto()
    STOCK = auto()
    # A gorilla that finds nothing to cancel, and one that does.
    SHRUG = auto()
    TWIST = auto()


# Each is as long as its words.
_SECONDS = {
    Step.ARRIVAL: 2.6,
    Step.ORDERS: 1.4,
    Step.SUSPENSE: 1.5,
    Step.STOCK: 1.5,
    Step.SHRUG: 2.6,
    Step.TWIST: 4.0,
}


class Beat(NamedTuple):
    step: Step
    # A fruit, or a gorilla's face.
    subject: str = ""

    @property
    def length(self) -> int:
        return microseconds(_SECONDS[self.step])


def asked(check: Check, fruit: str) -> int:
    """How many were ordered, before any gorilla has had its say."""
    return sum(order.half.amount for order in check.orders if order.half.fruit == fruit)


def to_spare(check: Check, fruit: str) -> int:
    """Under none if it is short, unless a gorilla helps."""
    return check.tally.stock[fruit] - asked(check, fruit)


def cancelled(check: Check, gorilla: str) -> int:
    """How many fruits that gorilla strikes off the orders."""
    struck = zip(check.orders, check.tally.cancelled_by, strict=True)
    return sum(order.half.amount for order, by in struck if by == gorilla)


def beats(check: Check) -> list[Beat]:
    """The closest call comes last, after a pause. Then come the gorillas."""
    ordered = [fruit for fruit in FRUITS if asked(check, fruit)]
    # Those that are short come after the others, so the count does not begin with its end.
    ordered.sort(key=lambda fruit: (to_spare(check, fruit) < 0, -abs(to_spare(check, fruit))))
    scene = [Beat(Step.ARRIVAL)]
    for fruit in ordered:
        scene.append(Beat(Step.ORDERS, fruit))
        if fruit == ordered[-1]:
            scene.append(Beat(Step.SUSPENSE, fruit))
        scene.append(Beat(Step.STOCK, fruit))
    gorillas = {card.face for card in (*check.inventory, *check.gorillas) if card.is_gorilla}
    for gorilla in sorted(gorillas, key=lambda face: (cancelled(check, face), face)):
        scene.append(Beat(Step.TWIST if cancelled(check, gorilla) else Step.SHRUG, gorilla))
    return scene


def scene_length(check: Check) -> int:
    """The verdict is held back for this long, on every screen."""
    return sum(beat.length for beat in beats(check))


class CheckProgress(NamedTuple):
    # The beats that have begun, and how far each has come, from 0 to 1.
    shares: dict[Beat, float]
    over: bool

    @classmethod
    def of(cls, check: Check | None, until_reveal: int) -> Self:
        if check is None:
            return cls({}, over=True)
        shares, played = {}, max(0, scene_length(check) - until_reveal)
        for beat in beats(check):
            if played >= 0:
                shares[beat] = min(1, played / beat.length)
            played -= beat.length
        return cls(shares, over=not until_reveal)

    @property
    def beat(self) -> Beat | None:
        """The one that is being played."""
        return None if self.over else [*self.shares][-1]

    def share(self, step: Step, subject: str = "") -> float:
        return self.shares.get(Beat(step, subject), 0)
