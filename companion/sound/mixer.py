"""SDL's mixer, kept on the best output as speakers come and go. For one thread only.

Speech comes first. The background ducks under it, and the effects share what room is left, so that
the peaks of all that is playing never add up to more than the device can take.
"""

import time
from contextlib import suppress
from io import BytesIO
from math import inf

import pygame
from pygame.mixer import Channel, Sound

from companion.sound import workshop
from companion.sound.background import LAYERS, Layer
from companion.sound.effects import SCORES, Effect
from companion.sound.outputs import Output, best_first, find_outputs, open_mixer

# A television that is switched on late adds no card, so silence is worth another try.
_RETRY_SECONDS = 20
_SPEECH_CHANNEL = 0
# Just short of 1, as a change of sample rate can raise a peak.
_CEILING = 0.96
_SPEECH_PEAK = 0.65
_BACKGROUND_PEAK = sum(layer.score.peak for layer in LAYERS)
# The share of the background that is left under speech.
_DUCKED = 0.3
# In seconds, from silent to full and back.
_RISE, _FALL = 1.5, 0.5


class Mixer:
    def __init__(self) -> None:
        self.outputs: tuple[Output, ...] = ()
        self.volume = 1.0
        self._tried: list[Output] = []
        self._retry_at = inf
        self._open = False
        self._effects: dict[Effect, Sound] = {}
        self._layers: dict[Layer, Sound] = {}
        self._levels = dict.fromkeys(LAYERS, 0.0)

    def connect(self, chosen: str) -> None:
        """Does nothing if the choices are as they were."""
        # Twice, as a sound server's outputs are known only once the mixer is open.
        for _pass in range(2):
            self.outputs = find_outputs()
            choices = best_first(self.outputs, chosen)
            if choices == self._tried and time.monotonic() < self._retry_at:
                return
            self._reopen(choices)

    @property
    def speaking(self) -> bool:
        return self._open and Channel(_SPEECH_CHANNEL).get_busy()

    def play(self, effect: Effect) -> None:
        """One that is still sounding begins again."""
        if not self._open:
            return
        if effect not in self._effects:
            self._effects[effect] = Sound(file=BytesIO(workshop.wav(SCORES[effect])))
        sound = self._effects[effect]
        sound.stop()
        sound.set_volume(self.volume)
        self._balance(self._speech_peak(), starting=effect)
        sound.play()

    def speak(self, wav: bytes) -> None:
        with suppress(pygame.error):  # The mixer is shut, or cannot read what the voice wrote.
            sound = Sound(file=BytesIO(wav))
            sound.set_volume(_SPEECH_PEAK * self.volume)
            self._balance(sound.get_volume())
            Channel(_SPEECH_CHANNEL).play(sound)

    def hush(self) -> None:
        if self._open:
            Channel(_SPEECH_CHANNEL).stop()

    def fade(self, tension: float | None, seconds: float) -> bool:
        """Move the background on by so much time. Returns whether it has further to go."""
        if not self._open:
            return False
        if tension is not None and not self._layers:
            self._layers = {
                layer: Sound(file=BytesIO(workshop.wav(layer.score))) for layer in LAYERS
            }
            for channel, sound in enumerate(self._layers.values(), start=_SPEECH_CHANNEL + 1):
                sound.set_volume(0)
                Channel(channel).play(sound, loops=-1)
        share = _DUCKED if self.speaking else 1
        goals = {layer: 0 if tension is None else share * layer.level(tension) for layer in LAYERS}
        for layer, level in self._levels.items():
            lowest, highest = level - seconds / _FALL, level + seconds / _RISE
            self._levels[layer] = min(highest, max(lowest, goals[layer]))
        self._balance(self._speech_peak())
        return self._levels != goals

    def close(self) -> None:
        self._open, self._effects, self._layers = False, {}, {}
        self._levels = dict.fromkeys(LAYERS, 0.0)
        pygame.mixer.quit()

    def _speech_peak(self) -> float:
        sound = Channel(_SPEECH_CHANNEL).get_sound()
        return sound.get_volume() if sound else 0

    def _balance(self, speech: float, starting: Effect | None = None) -> None:
        """An effect that is turned down stays down, or it would swell between two sentences."""
        most = _DUCKED if speech else 1
        for layer, sound in self._layers.items():
            self._levels[layer] = min(most, self._levels[layer])
            sound.set_volume(self._levels[layer] * self.volume)
        room = _CEILING - speech - most * _BACKGROUND_PEAK * self.volume
        sounding = {
            effect: sound
            for effect, sound in self._effects.items()
            if effect == starting or sound.get_num_channels()
        }
        wanted = sum(SCORES[effect].peak * sound.get_volume() for effect, sound in sounding.items())
        if wanted > room:
            for sound in sounding.values():
                sound.set_volume(sound.get_volume() * room / wanted)

    def _reopen(self, choices: list[Output]) -> None:
        self.close()
        self._tried, self._retry_at = choices, inf
        self._open = any(map(open_mixer, choices))
        if self._open:
            pygame.mixer.set_num_channels(1 + len(LAYERS) + len(SCORES))
            pygame.mixer.set_reserved(1 + len(LAYERS))
        elif self.outputs:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
