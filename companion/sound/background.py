"""The jungle behind a match: loops that play together, and fade in and out with the tension."""

from typing import NamedTuple

from companion.sound.effects import DRUM, MARIMBA, Score
from companion.sound.waves import (
    Wave,
    fading,
    in_turn,
    mixed,
    noise,
    rattling,
    shaped,
    softer,
    struck,
    sung,
)

_BEAT = 0.6


def _leaves() -> Wave:
    wind = shaped(noise(700, 900, 7), 0, 0.5, 0.9, 0.6, 1, 0.5, 0.3, 0)
    cricket = shaped(rattling(sung((108, 108), 0.16), 38), 0, 0.25, 0.25, 0)
    return mixed((0, wind), *((start, cricket) for start in (0, 0.3, 0.6, 3.1, 3.4, 6.4, 6.7)))


def _birds() -> Wave:
    def call(*notes: float, seconds: float) -> Wave:
        return shaped(sung(notes, seconds), 0, 1, 0.7, 0)

    tweet, coo = call(96, 103, 100, seconds=0.11), call(74, 76, 73, seconds=0.35)
    return mixed(
        (1.5, softer(0.7, in_turn(0.16, tweet, tweet))),
        (5.2, in_turn(0.5, coo, softer(0.7, coo))),
        (9.4, softer(0.5, in_turn(0.07, *[call(101, 97, seconds=0.05)] * 7))),
        (14.1, softer(0.6, in_turn(0.4, call(88, 95, seconds=0.3), call(95, 86, seconds=0.4)))),
        seconds=19,
    )


def _heartbeat() -> Wave:
    strong, weak = struck(52, 0.4, DRUM), softer(0.6, struck(50, 0.4, DRUM))
    return mixed((0, strong), (_BEAT / 2, weak), seconds=2 * _BEAT)


def _tiptoes() -> Wave:
    notes = in_turn(
        _BEAT / 2, *(struck(n, 0.25, MARIMBA) for n in (57, 60, 57, 63, 57, 60, 64, 63))
    )
    shaker = in_turn(_BEAT / 4, *[softer(0.3, fading(noise(6000, 2500, 0.07)))] * 16)
    return mixed((0, notes), (0, shaker), seconds=4 * _BEAT)


class Layer(NamedTuple):
    score: Score
    # The tensions at which it is silent, and at which it is in full.
    silent_at: float
    full_at: float

    def level(self, tension: float) -> float:
        return min(1, max(0, (tension - self.silent_at) / (self.full_at - self.silent_at)))


LAYERS = (
    Layer(Score(0.035, _leaves), silent_at=2, full_at=0),
    Layer(Score(0.045, _birds), silent_at=0.6, full_at=0),
    Layer(Score(0.11, _heartbeat), silent_at=0.1, full_at=0.7),
    Layer(Score(0.07, _tiptoes), silent_at=0.45, full_at=1),
)
