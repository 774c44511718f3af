"""The sound effects. Each is a few struck notes, and each note a few fading overtones."""

from array import array
from cmath import exp, tau
from collections.abc import Iterator
from itertools import accumulate, repeat
from operator import add, attrgetter, mul
from typing import Literal, NamedTuple

RATE = 22_050
Effect = Literal["bell", "hit", "miss", "tick", "verdict", "fanfare", "tap", "refuse"]

# Each overtone's multiple of the pitch, and its strength.
_Timbre = tuple[tuple[float, float], ...]
_DESK_BELL: _Timbre = ((1, 1), (1.004, 0.6), (2.72, 0.45), (5.1, 0.15))
_MARIMBA: _Timbre = ((1, 1), (4, 0.3), (9.2, 0.06))
_WOOD_BLOCK: _Timbre = ((1, 1), (1.6, 0.5), (2.5, 0.3))
# A small speaker cannot play a low note, but the ear rebuilds it from its overtones.
_DRUM: _Timbre = ((1, 1), (1.5, 0.8), (2, 0.7), (3, 0.5), (4, 0.3))
_HORN: _Timbre = ((1, 1), (2, 0.6), (3, 0.4), (4, 0.2))

_FADES_TO = 6  # e-foldings: what is left at a note's end is too faint to click


class _Note(NamedTuple):
    start: float
    # As a MIDI number: 60 is middle C.
    pitch: float
    seconds: float
    timbre: _Timbre


def _run(pitches: tuple[int, ...], step: float, seconds: float, timbre: _Timbre) -> list[_Note]:
    return [_Note(n * step, pitch, seconds, timbre) for n, pitch in enumerate(pitches)]


# Each effect's loudness, from 0 to 1, and its notes.
SCORES: dict[Effect, tuple[float, list[_Note]]] = {
    "bell": (0.8, [_Note(0, 93, 1.8, _DESK_BELL)]),
    "hit": (0.8, _run((72, 76, 79, 84), 0.08, 0.55, _MARIMBA)),
    "miss": (0.55, _run((67, 64), 0.18, 0.5, _MARIMBA)),
    "tick": (0.5, [_Note(0, 83, 0.08, _WOOD_BLOCK)]),
    "tap": (0.4, [_Note(0, 76, 0.14, _MARIMBA)]),
    "refuse": (0.5, _run((60, 60), 0.12, 0.14, _WOOD_BLOCK)),
    "verdict": (0.9, [*_run((55, 55), 0.16, 0.3, _DRUM), _Note(0.34, 48, 1.2, _DRUM)]),
    "fanfare": (
        0.9,
        [
            *_run((67, 72, 76, 79, 76), 0.14, 0.5, _HORN),
            *(_Note(0.78, pitch, 1.6, _HORN) for pitch in (72, 79, 84)),
        ],
    ),
}


def _fading_sine(hertz: float, strength: float, length: int) -> Iterator[float]:
    """Made by multiplying a complex number again and again: far quicker than calling `sin`."""
    step = exp(complex(-_FADES_TO / length, tau * hertz / RATE))
    return map(attrgetter("imag"), accumulate(repeat(step, length - 1), mul, initial=strength + 0j))


def render(effect: Effect) -> "array[int]":
    """Mono, signed 16-bit samples."""
    loudness, notes = SCORES[effect]
    wave = [0.0] * round(max(note.start + note.seconds for note in notes) * RATE + 1)
    for start, pitch, seconds, timbre in notes:
        first, hertz = int(start * RATE), 440 * 2 ** ((pitch - 69) / 12)
        for multiple, strength in timbre:
            if hertz * multiple > RATE / 2:
                continue
            # High overtones die first, as they do in anything that is struck.
            length = int(seconds * RATE / multiple**0.5)
            span = slice(first, first + length)
            wave[span] = map(add, wave[span], _fading_sine(hertz * multiple, strength, length))
    gain = loudness * 32_767 / max(map(abs, wave))
    return array("h", map(int, map(gain.__mul__, wave)))
