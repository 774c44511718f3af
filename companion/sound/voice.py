"""Speech, through whichever program the system has. The words reach it as data, never as code."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

_POWERSHELL = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8;"
    "Add-Type -AssemblyName System.Speech;"
    "$voice = New-Object Speech.Synthesis.SpeechSynthesizer;"
    "$voice.Volume = {percent};"
    "$voice.Speak([Console]::In.ReadToEnd())"
)
# In seconds, to record a few sentences.
_TIMEOUT = 10


class _Engine(NamedTuple):
    program: str
    # Its arguments, for a volume in percent. It reads the words from standard input.
    arguments: Callable[[int], list[str]]
    # What goes before the words.
    lead_in: str = ""
    # It writes a WAV file to standard output, and plays nothing itself.
    records: bool = False


def _espeak(percent: int) -> list[str]:
    return ["--stdin", "--stdout", "-b", "1", "-s", "150", "-a", str(percent)]


def _engines() -> list[_Engine]:
    system = {
        "darwin": [_Engine("say", lambda percent: [], "[[volm {share}]]")],
        "win32": [
            _Engine(
                "powershell", lambda p: ["-NoProfile", "-Command", _POWERSHELL.format(percent=p)]
            )
        ],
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

    def say(self, text: str, volume: float) -> bytes:
        """Returns a WAV file to play, or nothing if the program speaks by itself."""
        self.hush()
        if self._engine is None:
            return b""
        program, arguments, lead_in, records = self._engine
        command = [program, *arguments(round(100 * volume))]
        # Both espeak and say take what stands in double brackets for commands.
        words = (lead_in.format(share=volume) + text.replace("[", " ")).encode()
        with suppress(OSError, subprocess.TimeoutExpired):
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
