"""All that the screen knows about sound."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory

from companion.core.words import language
from companion.files.recordings import Recordings
from companion.sound import workshop
from companion.sound.effects import Effect
from companion.sound.mixer import Mixer
from companion.sound.outputs import Output
from companion.sound.speech_queue import SpeechQueue
from companion.sound.studio import Expected, Studio, sentences
from companion.sound.voices import Voices

# How often to look for a speaker that has been plugged in or pulled out, and for a new voice.
LOOK_SECONDS = 2.0
# How often to tend the speech and the background, while either is on the move.
_TICK_SECONDS = 0.02


class Speaker:
    """Nothing here blocks: one thread plays, and another records. No device is no error.

    Recordings are kept in the data folder. With none, they last until the speaker is closed.
    """

    def __init__(self, data_folder: Path | None = None) -> None:
        self._cleanup = ExitStack()
        folder = data_folder or Path(self._cleanup.enter_context(TemporaryDirectory()))
        self.voices = Voices()
        self._studio = Studio(self.voices, Recordings(folder))
        self._mixer = Mixer()
        self._speech = SpeechQueue(self._studio, self._mixer)
        self._volume, self._output = 1.0, ""
        self._tension: float | None = None
        # For the thread that plays, which alone touches the mixer and the speech.
        self._work: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._more_to_record, self._closed = threading.Event(), threading.Event()
        self._playing = _started("sound", self._keep_playing)
        self._recording = _started("voice", self._keep_recording)
        _started("workshop", partial(workshop.make_all, self._closed))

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
            self._work.put(partial(self._mixer.connect, name))

    @property
    def volume(self) -> float:
        """From 0, which is mute, to 1."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        if volume != self._volume:
            self._volume = volume
            self._work.put(partial(setattr, self._mixer, "volume", volume))
            if not volume:
                self.hush()

    @property
    def tension(self) -> float | None:
        """Of the background, from 0 to 1. With None there is no background."""
        return self._tension

    @tension.setter
    def tension(self, tension: float | None) -> None:
        if tension != self._tension:
            self._tension = tension
            self._work.put(lambda: None)  # To wake the thread.

    def play(self, effect: Effect) -> None:
        if self._volume:
            self._work.put(partial(self._mixer.play, effect))

    def say(self, text: str) -> None:
        """In the present language, after whatever is being said. `hush` drops all that."""
        if self._volume:
            self._work.put(partial(self._speech.add, sentences(language(), [text])))

    def is_ready(self, text: str) -> bool:
        """Whether it could be said with no wait."""
        return self._studio.has(language(), text)

    def expect(self, lines: Sequence[Sequence[str]]) -> None:
        """The wordings of each line that may be said next, in place of the last such list."""
        if (expected := Expected(language(), lines)) != self._studio.expected:
            self._studio.expected = expected
            self._more_to_record.set()

    def hush(self) -> None:
        self._work.put(self._speech.hush)

    def close(self) -> None:
        self._work.put(self._closed.set)
        self._playing.join()
        while self._recording.is_alive():
            self._more_to_record.set()
            self.voices.close()
            self._recording.join(_TICK_SECONDS)
        self.voices.close()
        self._mixer.close()
        self._cleanup.close()

    def _keep_playing(self) -> None:
        look_at, busy, voice = 0.0, False, ""
        while not self._closed.is_set():
            if (began := time.monotonic()) >= look_at:
                self._mixer.connect(self._output)
                look_at = began + LOOK_SECONDS
                # A voice that has just been fetched, or has had its rest, sets to work at once.
                code = self._studio.expected.language
                if code and voice != (voice := self.voices.name(code)):
                    self._more_to_record.set()
            with suppress(Empty):
                self._work.get(timeout=_TICK_SECONDS if busy else look_at - began)()
            due = self._studio.due
            self._speech.tend(time.monotonic())
            if self._studio.due != due:
                self._more_to_record.set()
            fading = self._mixer.fade(self._tension, min(time.monotonic() - began, _TICK_SECONDS))
            busy = fading or self._speech.busy

    def _keep_recording(self) -> None:
        while self._more_to_record.wait() and not self._closed.is_set():
            self._more_to_record.clear()
            if self._studio.record_next():
                self._more_to_record.set()
            elif (expected := self._studio.expected).lines:
                self.voices.warm_up(expected.language)


def _started(name: str, job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, name=name, daemon=True)
    thread.start()
    return thread
