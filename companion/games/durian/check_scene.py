"""The manager's check as a scene. The referee, the picture and the voice all keep to its beats."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple, Self

from companion.core.clock import microseconds
from companion.games.durian.rules.check import Check


class Step(IntEnum):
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
_LENGTHS = {
    Step.ARRIVAL: microseconds(2.6),
    Step.ORDERS: microseconds(1.4),
    Step.SUSPENSE: microseconds(1.5),
    Step.STOCK: microseconds(1.6),
    Step.SHRUG: microseconds(2.6),
    Step.TWIST: microseconds(4.4),
}


class Count(NamedTuple):
    """Of one fruit, or of those that a mood counts together, before any gorilla has had its say."""

    fruits: tuple[str, ...] = ()
    asked: int = 0
    stock: int = 0

    @property
    def is_short(self) -> bool:
        return self.asked > self.stock


class Beat(NamedTuple):
    step: Step
    counting: Count = Count()
    # Its face, and how many fruits it crosses out.
    gorilla: str = ""
    cancelled: int = 0


def counts(check: Check) -> list[Count]:
    asked = Counter[str]()
    for fruit, amount in (order.half for order in check.orders):
        asked[fruit] += amount
    return [
        Count(fruits, sum(asked[fruit] for fruit in fruits), check.tally.totals(fruits)[1])
        for fruits in check.tally.mood.groups
    ]


def beats(check: Check | None) -> tuple[Beat, ...]:
    """The closest call comes last, after a pause. Then come the gorillas."""
    if check is None:
        return ()
    ordered = [count for count in counts(check) if count.asked]
    # Those that are short come after the others, so the count does not begin with its end.
    ordered.sort(key=lambda count: (count.is_short, -abs(count.stock - count.asked)))
    scene = [Beat(Step.ARRIVAL)]
    for count in ordered:
        scene.append(Beat(Step.ORDERS, count))
        if count == ordered[-1]:
            scene.append(Beat(Step.SUSPENSE, count))
        scene.append(Beat(Step.STOCK, count))
    return *scene, *_gorillas(check)


def _gorillas(check: Check) -> list[Beat]:
    """The one that crosses out the most comes last."""
    cancelled = {card.face: 0 for card in (*check.inventory, *check.gorillas) if card.is_gorilla}
    for order, gorilla in zip(check.orders, check.tally.cancelled_by, strict=True):
        if gorilla:
            cancelled[gorilla] += order.half.amount
    return [
        Beat(Step.TWIST if fruits else Step.SHRUG, gorilla=gorilla, cancelled=fruits)
        for gorilla, fruits in sorted(cancelled.items(), key=lambda each: each[1])
    ]


def scene_length(scene: Sequence[Beat]) -> int:
    """The verdict is held back for this long, on every screen."""
    return sum(_LENGTHS[beat.step] for beat in scene)


class CheckProgress(NamedTuple):
    # The beats that have begun, and how far each has come, from 0 to 1.
    shares: dict[Beat, float]
    over: bool

    @classmethod
    def of(cls, scene: Sequence[Beat], until_reveal: int) -> Self:
        shares, played = {}, max(0, scene_length(scene) - until_reveal)
        for beat in scene:
            if played >= 0:
                shares[beat] = min(1, played / _LENGTHS[beat.step])
            played -= _LENGTHS[beat.step]
        return cls(shares, over=not (scene and until_reveal))

    @property
    def beat(self) -> Beat | None:
        """The one that is being played."""
        return None if self.over else [*self.shares][-1]

    def share(self, step: Step, about: str = "") -> float:
        """Of that step, for that fruit or gorilla."""
        for beat, share in self.shares.items():
            if beat.step is step and about in (beat.gorilla, *beat.counting.fruits):
                return share
        return 0
