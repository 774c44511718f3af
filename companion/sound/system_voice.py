"""The voice of whichever program the system has. The words reach it as data, never as code."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.core.words import ENGLISH

# Each program reads the words from standard input, and writes this file in its working folder.
_FILE = "speech.wav"
_POWERSHELL = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8;"
    "Add-Type -AssemblyName System.Speech;"
    "$voice = New-Object Speech.Synthesis.SpeechSynthesizer;"
    "$voice.GetInstalledVoices() | Select-Object -ExpandProperty VoiceInfo"
    " | Where-Object Culture -Like '{language}-*' | Select-Object -First 1"
    " | ForEach-Object {{ $voice.SelectVoice($_.Name) }};"
    "$voice.SetOutputToWaveFile((Join-Path $PWD '{file}'));"
    "$voice.Speak([Console]::In.ReadToEnd());"
    "$voice.Dispose()"
)
# In seconds, to record a sentence.
_TIMEOUT = 10


def _espeak(language: str) -> list[str]:
    # With -z there is no pause at the end.
    return ["--stdin", "-w", _FILE, "-z", "-b", "1", "-s", "150", "-v", language]


def _say(language: str) -> list[str]:
    voice = [] if language == ENGLISH else _mac_voice(language)
    return ["-o", _FILE, "--data-format=LEI16@22050", *voice]


@cache
def _mac_voice(language: str) -> list[str]:
    """A line of the list reads `Anna   de_DE   # Hallo`. Novelty voices have brackets."""
    listing = subprocess.run(["say", "-v", "?"], capture_output=True, timeout=_TIMEOUT).stdout
    names = re.findall(rf"^(.+?) +{language}_\w+ +#", listing.decode(), re.MULTILINE)
    return ["-v", min(names, key=lambda name: "(" in name)] if names else []


def _powershell(language: str) -> list[str]:
    return ["-NoProfile", "-Command", _POWERSHELL.format(language=language, file=_FILE)]


_ARGUMENTS: dict[str, Callable[[str], list[str]]] = {
    "say": _say,
    "powershell": _powershell,
    "espeak-ng": _espeak,
    "espeak": _espeak,
}


def find_program() -> str | None:
    own = {"darwin": ["say"], "win32": ["powershell"]}.get(sys.platform, [])
    return next(filter(shutil.which, [*own, "espeak-ng", "espeak"]), None)


def record(program: str, language: str, sentence: str) -> bytes:
    """A WAV file, or nothing if the program fails."""
    try:
        with TemporaryDirectory() as folder:
            command, words = [program, *_ARGUMENTS[program](language)], sentence.encode()
            subprocess.run(command, input=words, cwd=folder, capture_output=True, timeout=_TIMEOUT)
            return Path(folder, _FILE).read_bytes()
    except (OSError, subprocess.TimeoutExpired):
        return b""
