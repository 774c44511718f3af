"""All that the screen knows about sound."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from companion.core.words import language
from companion.sound.effects import Effect
from companion.sound.mixer import Mixer
from companion.sound.outputs import Output
from companion.sound.voice import Voice

# How often to look for a speaker that has been plugged in or pulled out.
LOOK_SECONDS = 2.0


class Speaker:
    """Nothing here blocks: threads open the device and do the work. No device is no error."""

    def __init__(self) -> None:
        self._volume = 1.0
        self._output = ""
        self._mixer, self._voice = Mixer(), Voice()
        # Speech takes a while to make, and must not hold up the bell.
        self._mixing = ThreadPoolExecutor(1, "sound")
        self._speaking = ThreadPoolExecutor(1, "voice")
        # Counts up at each interruption, after which the speech that is being made is dropped.
        self._turn = 0
        self._closed = threading.Event()
        self._connect()
        threading.Thread(target=self._watch, name="sound outputs", daemon=True).start()

    @property
    def has_voice(self) -> bool:
        return self._voice.available

    @property
    def outputs(self) -> tuple[Output, ...]:
        return self._mixer.outputs

    @property
    def output(self) -> str:
        """The name of the one to use whenever it is there. With none, the choice is automatic."""
        return self._output

    @output.setter
    def output(self, name: str) -> None:
        if name != self._output:
            self._output = name
            self._connect()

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
            _later(self._mixing, partial(self._mixer.play, effect, self._volume))

    def say(self, text: str) -> None:
        """In the present language, and in place of whatever is being said."""
        if self._volume:
            self.hush()
            _later(self._speaking, partial(self._say, text, self._volume, language(), self._turn))

    def hush(self) -> None:
        self._turn += 1
        _later(self._speaking, self._voice.hush)
        _later(self._mixing, self._mixer.hush)

    def close(self) -> None:
        self._closed.set()
        self.hush()
        self._speaking.shutdown()
        self._mixing.shutdown()
        self._mixer.close()

    def _connect(self) -> None:
        _later(self._mixing, lambda: self._mixer.connect(self._output))

    def _watch(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            self._connect()

    def _say(self, text: str, volume: float, code: str, turn: int) -> None:
        if turn == self._turn and (wav := self._voice.say(text, volume, code)):
            _later(self._mixing, lambda: self._mixer.speak(wav) if turn == self._turn else None)


def _later(worker: ThreadPoolExecutor, work: Callable[[], None]) -> None:
    with suppress(RuntimeError):  # The speaker is closed.
        worker.submit(work)
