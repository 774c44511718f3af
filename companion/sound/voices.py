"""Who speaks each language: its natural voice if that is here and works, or else the system's."""

import threading
from enum import Enum, auto
from typing import NamedTuple

from companion.core.errors import CompanionError
from companion.core.words import speaking
from companion.sound import system_voice
from companion.sound.natural_voice import NATURAL_VOICES, Piper, fetch, has_piper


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

    def status(self, language: str) -> Status:
        if not self._has_piper:
            return Status(Stage.NO_PIPER)
        is_here = NATURAL_VOICES[language].model.exists()
        return self._news.get(language, Status(Stage.READY if is_here else Stage.NOT_FETCHED))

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
        if piper := self.warm_up(language):
            if not (wav := piper.record(words)):
                self._news[language] = Status(Stage.STOPPED)
                self.close()
            return wav
        return system_voice.record(self._program, language, words) if self._program else b""

    def start_fetching(self, language: str) -> None:
        if self.status(language).stage is not Stage.FETCHING:
            self._news[language] = Status(Stage.FETCHING)
            threading.Thread(target=self._fetch, args=[language], name="fetch", daemon=True).start()

    def close(self) -> None:
        piper, self._piper = self._piper, None
        if piper:
            piper.close()

    def _fetch(self, language: str) -> None:
        def note(share: float) -> None:
            self._news[language] = Status(Stage.FETCHING, share)

        try:
            with speaking(language):
                fetch(NATURAL_VOICES[language], note)
            del self._news[language]
        except CompanionError as error:
            self._news[language] = Status(Stage.FETCH_FAILED, failure=str(error))
