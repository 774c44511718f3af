"""The sound effects, each by its name."""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args
from zlib import crc32

from companion.sound.waves import (
    Timbre,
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

FruitSound = Literal[
    "banana", "coconut", "durian", "grape", "mango", "orange",
    "pineapple", "strawberry", "watermelon",
]  # fmt: skip
_Signal = Literal["bell", "hit", "miss", "tick", "verdict", "fanfare", "tap", "refuse", "drumroll"]
_Jungle = Literal["chatter", "stomp", "roar", "step", "snap", "storm", "snore"]
Effect = _Signal | _Jungle | FruitSound

MARIMBA: Timbre = ((1, 1), (4, 0.3), (9.2, 0.06))
# A small speaker cannot play a low note, but the ear rebuilds it from its overtones.
DRUM: Timbre = ((1, 1), (1.5, 0.8), (2, 0.7), (3, 0.5), (4, 0.3))
_DESK_BELL: Timbre = ((1, 1), (1.004, 0.6), (2.72, 0.45), (5.1, 0.15))
_WOOD_BLOCK: Timbre = ((1, 1), (1.6, 0.5), (2.5, 0.3))
_HORN: Timbre = ((1, 1), (2, 0.6), (3, 0.4), (4, 0.2))
_HOOT: Timbre = ((1, 1), (2, 0.2))
_SQUEAL: Timbre = ((1, 0.8), (2, 1), (3, 0.5), (4, 0.2))
# Strong where a wide open mouth is, at the sixth and the eleventh overtone.
_GROWL: Timbre = tuple(enumerate((5, 5, 4, 5, 8, 10, 7, 4, 3, 5, 6, 4, 2, 1, 1, 1), start=1))


def _run(notes: tuple[int, ...], step: float, seconds: float, timbre: Timbre) -> Wave:
    return in_turn(step, *(struck(note, seconds, timbre) for note in notes))


def _call(notes: tuple[float, ...], seconds: float, timbre: Timbre = _HOOT) -> Wave:
    return shaped(sung(notes, seconds, timbre), 0, 1, 1, 0.9, 0.6, 0)


def _verdict() -> Wave:
    return mixed((0, _run((55, 55), 0.16, 0.3, DRUM)), (0.34, struck(48, 1.2, DRUM)))


def _fanfare() -> Wave:
    chord = _run((72, 79, 84), 0, 1.6, _HORN)
    return mixed((0, _run((67, 72, 76, 79, 76), 0.14, 0.5, _HORN)), (0.78, chord))


def _drumroll() -> Wave:
    beat = mixed((0, struck(55, 0.14, DRUM)), (0, fading(noise(2500, 2500, 0.1))))
    return shaped(in_turn(0.05, *[beat] * 24), 0.25, 0.35, 0.5, 0.75, 1)


def _chatter() -> Wave:
    """Oo, oo, ah, ah!"""
    hoots = in_turn(0.1, _call((69, 74, 72), 0.08), _call((71, 76, 74), 0.08))
    squeals = in_turn(0.11, _call((78, 85, 82), 0.09, _SQUEAL), _call((80, 88, 83), 0.12, _SQUEAL))
    return mixed((0, hoots), (0.2, squeals))


def _thud(seconds: float) -> Wave:
    body = fading(sung((59, 47, 42, 39), seconds, _HORN))
    return mixed((0, body), (0, softer(0.7, fading(noise(350, 500, seconds / 2)))))


def _stomp() -> Wave:
    """Three steps, coming nearer."""
    return in_turn(0.36, *(softer(share, _thud(0.34)) for share in (0.5, 0.75, 1)))


def _roar() -> Wave:
    throat, breath = sung((41, 48, 49, 47, 44, 38), 1.1, _GROWL), noise(800, 700, 1.1)
    return shaped(rattling(mixed((0, throat), (0, softer(0.6, breath))), 27), 0, 1, 1, 0.9, 0.5, 0)


def _splash(seconds: float) -> Wave:
    return rattling(fading(noise(2200, 1800, seconds)), 31)


def _step() -> Wave:
    """A crocodile's two wet feet."""
    foot = mixed((0, _thud(0.18)), (0.03, softer(0.8, _splash(0.2))))
    return in_turn(0.24, foot, foot)


def _snap() -> Wave:
    jaws = shaped(rattling(sung((38, 45), 0.35, _GROWL), 22), 0, 0.4, 0.5, 0)
    teeth = mixed((0, struck(86, 0.07, _WOOD_BLOCK)), (0, fading(noise(3200, 2500, 0.05))))
    return mixed((0, jaws), (0.38, teeth), (0.38, softer(0.6, _thud(0.2))))


def _storm() -> Wave:
    crack = fading(noise(1400, 2000, 0.4))
    thunder = shaped(rattling(noise(160, 260, 2.2), 7), 0, 1, 0.6, 0.9, 0.5, 0.6, 0.3, 0.1, 0)
    rain = shaped(noise(4500, 3000, 2.4), 0, 0.15, 0.2, 0.15, 0)
    return mixed((0, crack), (0.05, thunder), (0, rain))


def _snore() -> Wave:
    rasp = mixed((0, sung((36, 41), 0.8, _GROWL)), (0, softer(0.5, noise(600, 400, 0.8))))
    whistle = shaped(sung((88, 86, 79), 0.6), 0, 0.3, 0.2, 0)
    return mixed((0, shaped(rattling(rasp, 24), 0, 0.5, 0.9, 1, 0)), (0.95, whistle))


def _grape() -> Wave:
    """A bunch of bubbles."""
    return in_turn(0.08, *(fading(sung((note, note + 14), 0.08)) for note in (84, 89, 86, 93)))


def _orange() -> Wave:
    """A squeeze, and a drip."""
    squirt = shaped(rattling(noise(3000, 900, 0.2), 45), 0, 0.5, 1, 0)
    return mixed((0, squirt), (0.24, fading(sung((64, 76), 0.1))))


def _durian() -> Wave:
    """Pee-yew!"""
    return in_turn(0.15, _call((64, 65), 0.12, _SQUEAL), _call((63, 62, 55), 0.28, _SQUEAL))


class Score(NamedTuple):
    # From 0 to 1.
    peak: float
    make: Callable[[], Wave]


SCORES: dict[Effect, Score] = {
    "tap": Score(0.4, lambda: struck(76, 0.14, MARIMBA)),
    "hit": Score(0.8, lambda: _run((72, 76, 79, 84), 0.08, 0.55, MARIMBA)),
    "miss": Score(0.55, lambda: _run((67, 64), 0.18, 0.5, MARIMBA)),
    "bell": Score(0.8, lambda: struck(93, 1.8, _DESK_BELL)),
    "tick": Score(0.5, lambda: struck(83, 0.08, _WOOD_BLOCK)),
    "refuse": Score(0.5, lambda: _run((60, 60), 0.12, 0.14, _WOOD_BLOCK)),
    "verdict": Score(0.9, _verdict),
    "fanfare": Score(0.9, _fanfare),
    "drumroll": Score(0.6, _drumroll),
    "chatter": Score(0.32, _chatter),
    "stomp": Score(0.9, _stomp),
    "roar": Score(0.9, _roar),
    "step": Score(0.7, _step),
    "snap": Score(0.9, _snap),
    "storm": Score(0.8, _storm),
    "snore": Score(0.6, _snore),
    # A slide whistle, as on a banana skin.
    "banana": Score(0.32, lambda: _call((72, 76, 88), 0.32)),
    "coconut": Score(0.6, lambda: _run((74, 69, 74), 0.11, 0.12, _WOOD_BLOCK)),
    "durian": Score(0.4, _durian),
    "grape": Score(0.45, _grape),
    # A spring: boing!
    "mango": Score(0.5, lambda: fading(sung((55, 69, 62, 69, 63, 68, 64, 67, 65), 0.45, _HORN))),
    "orange": Score(0.45, _orange),
    # A finger run down its prickles.
    "pineapple": Score(0.5, lambda: _run((91, 88, 86, 84, 81, 79, 76), 0.04, 0.12, MARIMBA)),
    "strawberry": Score(0.4, lambda: _run((88, 95), 0.09, 0.4, _DESK_BELL)),
    "watermelon": Score(0.7, lambda: mixed((0, _thud(0.22)), (0.1, _splash(0.35)))),
}


def fruit_sound(fruit: str) -> Effect:
    """An owner's own fruit borrows a sound, and always the same one."""
    sounds: tuple[FruitSound, ...] = get_args(FruitSound)
    borrowed = sounds[crc32(fruit.encode()) % len(sounds)]
    return next((sound for sound in sounds if sound == fruit), borrowed)
