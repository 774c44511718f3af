"""The raw stuff of our sounds: struck notes, sung glides and noise, and ways to combine them."""

import wave
from array import array
from cmath import exp
from io import BytesIO
from itertools import accumulate, pairwise, repeat
from math import cos, sin, tau
from operator import add, attrgetter, mul
from random import Random

RATE = 22_050
Wave = list[float]
# Each overtone's multiple of the pitch, and its strength.
Timbre = tuple[tuple[float, float], ...]
PURE: Timbre = ((1, 1),)

_FADES_TO = 6  # e-foldings: what is left at a note's end is too faint to click
_CYCLE = 2048


def hertz(note: float) -> float:
    """Of a MIDI number: 60 is middle C."""
    return 440 * 2 ** ((note - 69) / 12)


def struck(note: float, seconds: float, timbre: Timbre) -> Wave:
    sound = [0.0] * int(seconds * RATE)
    for multiple, strength in timbre:
        if (pitch := hertz(note) * multiple) < RATE / 2:
            # High overtones die first, as they do in anything that is struck.
            length = int(len(sound) / multiple**0.5)
            # Multiplying a complex number again and again is far quicker than calling `sin`.
            step = exp(complex(-_FADES_TO / length, tau * pitch / RATE))
            spiral = accumulate(repeat(step, length - 1), mul, initial=strength + 0j)
            sound[:length] = map(add, sound, map(attrgetter("imag"), spiral))
    return _loudest_at_one(sound)


def sung(notes: tuple[float, ...], seconds: float, timbre: Timbre = PURE) -> Wave:
    """It glides through the notes. The timbre's multiples must be whole."""
    cycle = _loudest_at_one(
        [
            sum(strength * sin(tau * multiple * n / _CYCLE) for multiple, strength in timbre)
            for n in range(_CYCLE)
        ]
    )
    steps = _line(tuple(hertz(note) * _CYCLE / RATE for note in notes), int(seconds * RATE))
    return [cycle[int(phase) % _CYCLE] for phase in accumulate(steps)]


def noise(pitch: float, width: float, seconds: float) -> Wave:
    """A hiss or a rumble, in a band of `width` hertz around `pitch`."""
    damping = 1 - tau / 2 * width / RATE
    pull, drag = 2 * damping * cos(tau * pitch / RATE), damping**2
    random, last, before = Random(pitch).random, 0.0, 0.0
    sound = []
    for _ in range(int(seconds * RATE)):
        last, before = random() - 0.5 + pull * last - drag * before, last
        sound.append(last)
    return _loudest_at_one(sound)


def shaped(sound: Wave, *levels: float) -> Wave:
    """Its loudness passes through the levels, at even steps."""
    return list(map(mul, sound, _line(levels, len(sound))))


def fading(sound: Wave) -> Wave:
    return shaped(sound, 0, 1, 0.6, 0.36, 0.22, 0.13, 0.08, 0.05, 0.03, 0.01, 0)


def rattling(sound: Wave, per_second: float) -> Wave:
    step = tau * per_second / RATE
    return [sample * (0.6 + 0.4 * sin(step * n)) for n, sample in enumerate(sound)]


def softer(share: float, sound: Wave) -> Wave:
    return [share * sample for sample in sound]


def mixed(*parts: tuple[float, Wave], seconds: float = 0) -> Wave:
    """Each part begins at its own time. Silence makes it up to `seconds`."""
    ends = [int(start * RATE) + len(part) for start, part in parts]
    sound = [0.0] * max(*ends, int(seconds * RATE))
    for end, (_start, part) in zip(ends, parts, strict=True):
        span = slice(end - len(part), end)
        sound[span] = map(add, sound[span], part)
    return sound


def in_turn(step: float, *parts: Wave) -> Wave:
    return mixed(*((n * step, part) for n, part in enumerate(parts)))


def as_wav(sound: Wave, peak: float) -> bytes:
    """A file, since the mixer converts a file to whatever rate and channels the device has."""
    gain = peak * 32_767 / max(map(abs, sound))
    file = BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(array("h", map(int, map(gain.__mul__, sound))))
    return file.getvalue()


def _loudest_at_one(sound: Wave) -> Wave:
    return softer(1 / max(map(abs, sound)), sound)


def _line(points: tuple[float, ...], length: int) -> Wave:
    """Straight from each point to the next."""
    span = length // (len(points) - 1) + 1
    steps = (repeat((end - start) / span, span) for start, end in pairwise(points))
    return list(accumulate((step for run in steps for step in run), initial=points[0]))[:length]
