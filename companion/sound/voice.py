"""Speech, through whichever program the system has. The words reach it as data, never as code."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from companion.core.words import ENGLISH

_POWERSHELL = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8;"
    "Add-Type -AssemblyName System.Speech;"
    "$voice = New-Object Speech.Synthesis.SpeechSynthesizer;"
    "$voice.GetInstalledVoices() | Select-Object -ExpandProperty VoiceInfo"
    " | Where-Object Culture -Like '{language}-*' | Select-Object -First 1"
    " | ForEach-Object {{ $voice.SelectVoice($_.Name) }};"
    "$voice.Volume = {percent};"
    "$voice.Speak([Console]::In.ReadToEnd())"
)
# In seconds, to record a few sentences.
_TIMEOUT = 10


class _Engine(NamedTuple):
    program: str
    # Its arguments, for a volume in percent and a language. It reads the words from standard input.
    arguments: Callable[[int, str], list[str]]
    # What goes before the words.
    lead_in: str = ""
    # It writes a WAV file to standard output, and plays nothing itself.
    records: bool = False


def _espeak(percent: int, language: str) -> list[str]:
    return ["--stdin", "--stdout", "-b", "1", "-s", "150", "-a", str(percent), "-v", language]


def _say(percent: int, language: str) -> list[str]:
    return [] if language == ENGLISH else _mac_voice(language)


@cache
def _mac_voice(language: str) -> list[str]:
    """A line of the list reads `Anna   de_DE   # Hallo`. Novelty voices have brackets."""
    listing = subprocess.run(["say", "-v", "?"], capture_output=True, timeout=_TIMEOUT).stdout
    names = re.findall(rf"^(.+?) +{language}_\w+ +#", listing.decode(), re.MULTILINE)
    return ["-v", min(names, key=lambda name: "(" in name)] if names else []


def _powershell(percent: int, language: str) -> list[str]:
    return ["-NoProfile", "-Command", _POWERSHELL.format(percent=percent, language=language)]


def _engines() -> list[_Engine]:
    system = {
        "darwin": [_Engine("say", _say, "[[volm {share}]]")],
        "win32": [_Engine("powershell", _powershell)],
    }
    return [
        *system.get(sys.platform, []),
        # With no sound server, a Pi's HDMI takes one client, and that is the mixer.
        _Engine("espeak-ng", _espeak, records=True),
        _Engine("espeak", _espeak, records=True),
    ]


class Voice:
    def __init__(self) -> None:
        self._engine = next((engine for engine in _engines() if shutil.which(engine.program)), None)
        self._speaking: subprocess.Popen[bytes] | None = None

    @property
    def available(self) -> bool:
        return self._engine is not None

    def say(self, text: str, volume: float, language: str = ENGLISH) -> bytes:
        """Returns a WAV file to play, or nothing if the program speaks by itself."""
        self.hush()
        if self._engine is None:
            return b""
        program, arguments, lead_in, records = self._engine
        # Both espeak and say take what stands in double brackets for commands.
        words = (lead_in.format(share=volume) + text.replace("[", " ")).encode()
        with suppress(OSError, subprocess.TimeoutExpired):
            command = [program, *arguments(round(100 * volume), language)]
            if records:
                return subprocess.run(
                    command, input=words, capture_output=True, timeout=_TIMEOUT
                ).stdout
            self._speaking = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            assert self._speaking.stdin
            with self._speaking.stdin as stdin:
                stdin.write(words)
        return b""

    def hush(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
        self._speaking = None
