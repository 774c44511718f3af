"""The sentences that are waiting their turn to be said. For the mixer's thread only."""

from collections import deque

from companion.sound.mixer import Mixer
from companion.sound.studio import Sentence, Studio

# A sentence that is still not recorded, so long after its turn has come, is dropped.
PATIENCE_SECONDS = 4.0


class SpeechQueue:
    def __init__(self, studio: Studio, mixer: Mixer) -> None:
        self._studio, self._mixer = studio, mixer
        self._waiting: deque[Sentence] = deque()
        self._turn_came: float | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._mixer.speaking

    def add(self, more: list[Sentence]) -> None:
        self._waiting.extend(more)

    def hush(self) -> None:
        self._waiting.clear()
        self._turn_came = None
        self._mixer.hush()

    def tend(self, now: float) -> None:
        """Begin the next sentence if it can, and tell the studio what is still due."""
        if self._waiting and not self._mixer.speaking:
            # The wait for a voice to load comes only once, and is worth it.
            if self._turn_came is None or self._studio.warming_up:
                self._turn_came = now
            if wav := self._studio.recording(self._waiting[0]):
                self._mixer.speak(wav)
            if wav is not None or now > self._turn_came + PATIENCE_SECONDS:
                self._waiting.popleft()
                self._turn_came = None
        self._studio.due = tuple(self._waiting)
