"""SDL's mixer, kept on the best output as speakers come and go. For one thread only."""

import time
import wave
from functools import cache
from io import BytesIO
from math import inf

import pygame

from companion.sound.effects import RATE, SCORES, Effect, render
from companion.sound.outputs import Output, best_first, find_outputs, open_mixer

# A television that is switched on late adds no card, so silence is worth another try.
_RETRY_SECONDS = 20
_SPEECH_CHANNEL = 0


class Mixer:
    def __init__(self) -> None:
        self.outputs: tuple[Output, ...] = ()
        self._tried: list[Output] = []
        self._retry_at = inf
        self._sounds: dict[Effect, pygame.mixer.Sound] = {}

    def connect(self, chosen: str) -> None:
        """Does nothing if the choices are as they were."""
        # Twice, as a sound server's outputs are known only once the mixer is open.
        for _pass in range(2):
            self.outputs = find_outputs()
            choices = best_first(self.outputs, chosen)
            if choices == self._tried and time.monotonic() < self._retry_at:
                return
            self._open(choices)

    def play(self, effect: Effect, volume: float) -> None:
        if sound := self._sounds.get(effect):
            sound.set_volume(volume)
            sound.play()

    def speak(self, wav: bytes) -> None:
        if self._sounds:
            pygame.mixer.Channel(_SPEECH_CHANNEL).play(pygame.mixer.Sound(file=BytesIO(wav)))

    def hush(self) -> None:
        if self._sounds:
            pygame.mixer.Channel(_SPEECH_CHANNEL).stop()

    def close(self) -> None:
        self._sounds = {}
        pygame.mixer.quit()

    def _open(self, choices: list[Output]) -> None:
        self.close()
        self._tried, self._retry_at = choices, inf
        if any(map(open_mixer, choices)):
            pygame.mixer.set_reserved(_SPEECH_CHANNEL + 1)
            self._sounds = {name: pygame.mixer.Sound(file=BytesIO(_wav(name))) for name in SCORES}
        elif self.outputs:
            self._retry_at = time.monotonic() + _RETRY_SECONDS


@cache
def _wav(effect: Effect) -> bytes:
    """The mixer converts a file to whatever rate and channels the device has."""
    file = BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(render(effect))
    return file.getvalue()
