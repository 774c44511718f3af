"""Who speaks each language: its natural voice if that is here and works, or else the system's."""

import threading
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple

from companion.core.errors import CompanionError
from companion.core.words import speaking
from companion.sound import system_voice
from companion.sound.natural_voice import NATURAL_VOICES, Piper, fetch, has_piper

# In seconds: how long a voice that has stopped is left alone. Each rest is twice the last.
_FIRST_REST = 120


class Stage(Enum):
    """How far a language's natural voice has come."""

    NO_PIPER = auto()
    NOT_FETCHED = auto()
    FETCHING = auto()
    FETCH_FAILED = auto()
    READY = auto()
    STOPPED = auto()


class Status(NamedTuple):
    stage: Stage
    # The share that has been fetched, or why that failed.
    progress: float = 0
    failure: str = ""


class Voices:
    """One thread records. Any may ask how things stand, or start a fetch."""

    def __init__(self) -> None:
        self._program = system_voice.find_program()
        self._has_piper = has_piper()
        self._piper: Piper | None = None
        # By language: what the disk cannot tell.
        self._news: dict[str, Status] = {}
        self._rests_until: dict[str, float] = {}
        self._next_rest = _FIRST_REST

    def status(self, language: str) -> Status:
        if not self._has_piper:
            return Status(Stage.NO_PIPER)
        if news := self._news.get(language):
            return news
        if monotonic() < self._rests_until.get(language, 0):
            return Status(Stage.STOPPED)
        return Status(Stage.READY if NATURAL_VOICES[language].model.exists() else Stage.NOT_FETCHED)

    def name(self, language: str) -> str:
        """Of the voice that speaks that language now."""
        if self.status(language).stage is Stage.READY:
            return NATURAL_VOICES[language].name
        return f"{self._program}-{language}"

    @property
    def warming_up(self) -> bool:
        piper = self._piper
        return piper is not None and not piper.has_answered

    def warm_up(self, language: str) -> Piper | None:
        """Piper takes seconds to load, and holds one language at a time."""
        is_ready = self.status(language).stage is Stage.READY
        model = NATURAL_VOICES[language].model if is_ready else None
        if self._piper and self._piper.model != model:
            self.close()
        if model and not self._piper:
            self._piper = Piper(model)
        return self._piper

    def record(self, language: str, sentence: str) -> bytes:
        """A WAV file, or nothing if that voice fails."""
        # Every voice takes what stands in double brackets for commands.
        words = sentence.replace("[", " ").encode(errors="replace").decode()
        if self.status(language).stage is Stage.READY:
            return self._record_naturally(language, words)
        self.close()
        return system_voice.record(self._program, language, words) if self._program else b""

    def start_fetching(self, language: str) -> None:
        if self.status(language).stage is not Stage.FETCHING:
            self._news[language] = Status(Stage.FETCHING)
            threading.Thread(target=self._fetch, args=[language], name="fetch", daemon=True).start()

    def close(self) -> None:
        piper, self._piper = self._piper, None
        if piper:
            piper.close()

    def _record_naturally(self, language: str, words: str) -> bytes:
        """A busy machine may stall or kill Piper, so a fresh one tries again. Then it rests."""
        for _attempt in range(2):
            piper = self.warm_up(language)
            wav = piper.record(words) if piper else b""
            was_dismissed = piper is None or piper is not self._piper
            if wav or was_dismissed:
                return wav
            self.close()
        self._rests_until[language] = monotonic() + self._next_rest
        self._next_rest *= 2
        return b""

    def _fetch(self, language: str) -> None:
        def note(share: float) -> None:
            self._news[language] = Status(Stage.FETCHING, share)

        try:
            with speaking(language):
                fetch(NATURAL_VOICES[language], note)
            self._rests_until.pop(language, None)
            del self._news[language]
        except CompanionError as error:
            self._news[language] = Status(Stage.FETCH_FAILED, failure=str(error))
