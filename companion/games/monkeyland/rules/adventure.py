"""The adventure's levels. `./setup.sh bench ladder` shows how hard each is."""

from enum import StrEnum
from typing import NamedTuple


class Twist(StrEnum):
    # Two treats lie face up, and either will do.
    PICNIC = "picnic"
    # A monkey that has been fed sleeps until the next treat is found.
    NAP = "nap"
    # After each miss, the parrot brings another treat.
    PARROT = "parrot"
    # After every few treats, two monkeys change lianas. With dealt tastes, they swap those.
    STORM = "storm"


class Level(NamedTuple):
    monkeys: int
    per_fruit: int
    slips: int
    # The picture that its winners get.
    sticker: str
    twists: tuple[Twist, ...] = ()


LEVELS = {
    1: Level(4, 2, 13, "sticker-ladybird"),
    2: Level(4, 3, 7, "sticker-snail", (Twist.PICNIC,)),
    3: Level(5, 2, 14, "sticker-flower", (Twist.NAP,)),
    4: Level(5, 2, 14, "sticker-feather", (Twist.PARROT,)),
    5: Level(5, 2, 14, "sticker-rainbow", (Twist.STORM,)),
    6: Level(6, 2, 7, "sticker-mushroom", (Twist.PICNIC, Twist.NAP)),
    7: Level(6, 2, 12, "sticker-fish", (Twist.PARROT,)),
    8: Level(7, 2, 8, "sticker-turtle", (Twist.PICNIC, Twist.STORM)),
    9: Level(7, 2, 9, "sticker-moon", (Twist.NAP, Twist.PARROT)),
    10: Level(8, 2, 10, "sticker-snake", (Twist.NAP, Twist.STORM)),
    11: Level(8, 2, 9, "sticker-gem", (Twist.PARROT, Twist.STORM)),
    12: Level(8, 3, 9, "sticker-treasure", (Twist.NAP, Twist.PARROT, Twist.STORM)),
}
