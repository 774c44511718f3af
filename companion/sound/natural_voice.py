"""Piper's voices: which one each language has, how it is fetched, and how it is run."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_data_path

from companion.core.errors import CompanionError
from companion.core.words import _

MEGABYTES = 64
_HUB = "https://huggingface.co"
# In seconds: for the hub to send anything, and for Piper to load and say a sentence on a slow Pi.
_HUB_PATIENCE, _PIPER_PATIENCE = 30, 120


class NaturalVoice(NamedTuple):
    name: str
    credit: str

    @property
    def model(self) -> Path:
        return user_data_path("companion", appauthor=False) / "voices" / f"{self.name}.onnx"

    @property
    def address(self) -> str:
        locale, speaker, quality = self.name.split("-")
        hub, folder = (
            os.environ.get("HF_ENDPOINT", _HUB),
            f"{locale[:2]}/{locale}/{speaker}/{quality}",
        )
        return f"{hub}/rhasspy/piper-voices/resolve/main/{folder}/{self.name}.onnx"


NATURAL_VOICES = {
    "en": NaturalVoice("en_US-kristin-medium", "Kristin (LibriVox), public domain"),
    "de": NaturalVoice("de_DE-thorsten-medium", "Thorsten-Voice, CC0"),
    "es": NaturalVoice("es_ES-davefx-medium", "davefx, CC0"),
    "fr": NaturalVoice(
        "fr_FR-siwis-medium", "SIWIS (University of Edinburgh), Hi-Fi TTS, CC BY 4.0"
    ),
    "ru": NaturalVoice("ru_RU-denis-medium", "Denis, CC0"),
}


def has_piper() -> bool:
    return find_spec("piper") is not None


class Piper:
    """One voice, in a process of its own. It begins to load at once."""

    def __init__(self, model: Path) -> None:
        self.model = model
        self.has_answered = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "companion.sound.piper_process", model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def record(self, sentence: str) -> bytes:
        """A WAV file, or nothing if Piper has failed."""
        process = self._process
        assert process.stdin and process.stdout
        watchdog = threading.Timer(_PIPER_PATIENCE, process.kill)
        watchdog.start()
        try:
            process.stdin.write(f"{sentence}\n".encode())
            process.stdin.flush()
            length = int(process.stdout.readline())
            wav = process.stdout.read(length)
        except (OSError, ValueError):
            return b""
        finally:
            watchdog.cancel()
        self.has_answered = True
        return wav if len(wav) == length else b""

    def close(self) -> None:
        """From any thread. A sentence that is being recorded fails."""
        with suppress(OSError), self._process:
            self._process.kill()


def can_speak(model: Path) -> bool:
    if not model.exists():
        return False
    with closing(Piper(model)) as piper:
        return bool(piper.record("1, 2, 3."))


def fetch(voice: NaturalVoice, progress: Callable[[float], None]) -> None:
    """It takes its place only once it has spoken, so a failure leaves all as it was."""
    folder = voice.model.parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            model = Path(scratch, voice.model.name)
            settings = model.with_suffix(".onnx.json")
            _download(f"{voice.address}.json", settings, lambda share: None)
            _download(voice.address, model, progress)
            if not can_speak(model):
                raise CompanionError(_("The voice arrived, but it cannot speak."))
            for file in (settings, model):
                file.replace(folder / file.name)
    except OSError as error:
        words = _("The voice cannot be saved: {reason}.")
        raise CompanionError(words.format(reason=error.strerror)) from error


def _download(address: str, file: Path, progress: Callable[[float], None]) -> None:
    with file.open("wb") as saved:
        for chunk, size in _chunks(address):
            saved.write(chunk)
            progress(saved.tell() / size)
        saved.flush()
        os.fsync(saved.fileno())


def _chunks(address: str) -> Iterator[tuple[bytes, int]]:
    """Each with the size of the whole."""
    # Loaded only now, to start quickly.
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    broke_off = _("The download broke off.")
    try:
        with urlopen(address, timeout=_HUB_PATIENCE) as response:
            size = response.length or MEGABYTES * 1_000_000
            while chunk := response.read(100_000):
                yield chunk, size
            if response.length:
                raise CompanionError(broke_off)
    except HTTPError as error:
        words = _("The website with the voices refused: error {number}.")
        raise CompanionError(words.format(number=error.code)) from error
    except URLError as error:
        words = _("There is no connection to the website with the voices: {reason}.")
        reason = getattr(error.reason, "strerror", None) or error.reason
        raise CompanionError(words.format(reason=reason)) from error
    except (OSError, HTTPException) as error:
        raise CompanionError(broke_off) from error
