"""What one light can do: a colour, and a rhythm that says the same without colour."""

from typing import NamedTuple

from companion.core.clock import MILLISECOND

# Stronger than the screen's, as a light makes any pale colour look white.
WHITE = "#FFFFFF"
RED = "#FF0000"
ORANGE = "#FF5000"
YELLOW = "#FFB000"
GREEN = "#00FF00"
BLUE = "#0060FF"
VIOLET = "#A000FF"

# How long each level of a rhythm lasts.
BEAT = 250 * MILLISECOND
_LOW, _SOFT = 0.08, 0.25


class Rhythm(NamedTuple):
    """Brightness from 0 to 1: for each beat, and with reduced motion."""

    levels: tuple[float, ...]
    still: float


SOFT = Rhythm((_SOFT,), _SOFT)
BRIGHT = Rhythm((1,), 1)
QUICK = Rhythm((1, _LOW), 1)
SLOW = Rhythm((1, 1, 1, _LOW, _LOW, _LOW), _LOW)
# Together these run from one place to another, and then rest.
FROM = Rhythm((1, 1, _LOW, _LOW, _LOW, _LOW), _SOFT)
TO = Rhythm((_LOW, _LOW, 1, 1, _LOW, _LOW), 1)
# And these go to and fro.
TICK = Rhythm((1, 1, _LOW, _LOW), 1)
TOCK = Rhythm((_LOW, _LOW, 1, 1), 1)


class Light(NamedTuple):
    colour: str
    rhythm: Rhythm = BRIGHT

    @property
    def moves(self) -> bool:
        return len(self.rhythm.levels) > 1

    def held_still(self) -> "Light":
        still = self.rhythm.still
        return Light(self.colour, Rhythm((still,), still))

    def level(self, now: int) -> float:
        levels = self.rhythm.levels
        return levels[now // BEAT % len(levels)]

    def rgb(self, now: int) -> bytes:
        level = self.level(now)
        return bytes(round(level * part) for part in bytes.fromhex(self.colour[1:]))


OFF = Light("#000000")
# A piece may go here.
WAITING = Light(WHITE, SOFT)
