"""The crashes that play has come back from, and what the game's service has written."""

import re
import subprocess
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

_CRASHES = "crashes.log"
_CRASH_LINES = 300
_JOURNALCTL = ("journalctl", "-b", "-t", "companion")
_FORMAT = ("--lines=300", "--output=short-monotonic", "--no-hostname", "--no-pager", "--quiet")
_TIME_LIMIT_SECONDS = 20
_ENTRY = re.compile(r"(\[[ \d.]+\] \S+: )?(.*)")
# These errors' words come from the system. Any other's may quote a player, even a forgotten one.
_SYSTEM_ERROR = re.compile(r"(ImportError|ModuleNotFoundError|\w+\.error): |\w+: \[Errno ")


def note_crash(error: Exception, data_folder: Path) -> None:
    """Where it happened and its kind. Its words may quote a player, or name a secret card."""
    places = "".join(traceback.format_tb(error.__traceback__))
    entry = f"{datetime.now():%Y-%m-%d %H:%M}\n{places}{type(error).__name__}\n"
    # Play goes on even if the disk is full.
    with suppress(OSError), (data_folder / _CRASHES).open("a", encoding="utf-8") as log:
        log.write(entry)


def crash_log(data_folder: Path) -> list[str]:
    try:
        text = (data_folder / _CRASHES).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ["None."]
    except OSError as error:
        return [f"They cannot be read: {error}"]
    return text.splitlines()[-_CRASH_LINES:]


def service_log() -> Iterator[str]:
    """On Raspberry Pi OS Lite the service is the system's, and on a desktop the user's."""
    for scope in ((), ("--user",)):
        command = [*_JOURNALCTL, *scope]
        yield f"$ {' '.join(command)}"
        try:
            done = subprocess.run(
                [*command, *_FORMAT],
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_TIME_LIMIT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            yield f"It cannot be read: {error}"
        else:
            yield from _without_private_text(done.stdout + done.stderr or "It is empty.")


def _without_private_text(log: str) -> Iterator[str]:
    """A crash keeps its traceback and its error's kind, and the phones' address loses its code."""
    in_traceback = False
    for heading, words in (_ENTRY.findall(line)[0] for line in log.splitlines()):
        if words.startswith(" "):
            in_traceback |= words.startswith('  File "')
        elif in_traceback:
            in_traceback = False
            words = words if _SYSTEM_ERROR.match(words) else words.partition(":")[0]
        yield heading + re.sub(r"/#\S+", "/", words)
