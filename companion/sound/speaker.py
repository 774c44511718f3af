"""All that the screen knows about sound."""

import os
import sys
import wave
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame

from companion.sound.effects import RATE, SCORES, Effect, render
from companion.sound.voice import Voice


class Speaker:
    """Nothing here blocks: a thread opens the device and does the work. No device is no error."""

    def __init__(self) -> None:
        self._volume = 1.0
        self._voice = Voice()
        self._sounds: dict[Effect, pygame.mixer.Sound] = {}
        self._worker = ThreadPoolExecutor(1, "sound")
        self._closed = False
        self._later(self._open)

    @property
    def has_voice(self) -> bool:
        return self._voice.available

    @property
    def volume(self) -> float:
        """From 0, which is mute, to 1."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        if self._volume and not volume:
            self.hush()
        self._volume = volume

    def play(self, effect: Effect) -> None:
        if self._volume:
            self._later(partial(self._play, effect, self._volume))

    def say(self, text: str) -> None:
        """In place of whatever is being said."""
        if self._volume:
            self._later(partial(self._voice.say, text, self._volume))

    def hush(self) -> None:
        self._later(self._voice.hush)

    def close(self) -> None:
        self.hush()
        self._later(pygame.mixer.quit)
        self._closed = True
        self._worker.shutdown()

    def _later(self, work: Callable[[], None]) -> None:
        if not self._closed:
            self._worker.submit(work)

    def _open(self) -> None:
        if sys.platform == "linux" and not Path("/dev/snd").exists():
            # With no sound card, ALSA would fill the terminal with complaints.
            os.environ.setdefault("SDL_AUDIODRIVER", "pipewire,pulseaudio")
        try:
            pygame.mixer.init(buffer=1024)
        except pygame.error:
            return
        for effect in SCORES:
            self._sounds[effect] = pygame.mixer.Sound(file=_as_wav(effect))

    def _play(self, effect: Effect, volume: float) -> None:
        if sound := self._sounds.get(effect):
            sound.set_volume(volume)
            sound.play()


def _as_wav(effect: Effect) -> BytesIO:
    """The mixer converts a file to whatever rate and channels the device has."""
    file = BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(render(effect))
    file.seek(0)
    return file
