"""A pupil's robot. It runs in a process of its own, so whatever it does, the match goes on."""

import json
import os
import re
import subprocess
import sys
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from companion.classroom.pupils.contract import PUPILS, Question
from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.core.offers import Offer
from companion.core.words import N_, _
from companion.files.text import read_text

THINKING_SECONDS, LOADING_SECONDS = 2, 5
# In one match. Always the same choice could keep a match going for ever.
MOST_CHOICES = 500
# When others wait for its thousands of choices: the seconds for each, and how far it may lag.
HURRIED_SECONDS, LAG_SECONDS = 0.02, 10

_GONE = N_("The file cannot be read.")
_NO_FUNCTION = N_("There is no function choose(view, choices).")
_WRONG = N_("It answered {detail}, which is not one of its choices.")
_HANGS = N_("It took too long, and was stopped.")
_ENDED = N_("It ended its own program.")
_STUCK = N_("Its choices never end the match.")
_LONGEST_DETAIL = 120


class Fault(NamedTuple):
    file: str
    line: int
    cause: str
    detail: str = ""

    def __str__(self) -> str:
        detail = " ".join(self.detail.encode(errors="replace").decode().split())[:_LONGEST_DETAIL]
        # Python's own words get a full stop, as the screen puts several faults in a row.
        words = _(self.cause).format(detail=detail) if self.cause else f"{detail.rstrip('.')}."
        return f"{self.file}:{self.line}: {words}"


class PupilRobot:
    """Where it fails to choose, chance chooses. Once stopped, it is asked no more."""

    def __init__(self, game: Game, path: Path, may_print: bool, hurried: bool) -> None:
        # The first fault, and the one that stopped it.
        self.faults: list[Fault] = []
        self.choices_left = MOST_CHOICES
        self._hurried, self._lag = hurried, 0.0
        self._path, self._question = path, PUPILS[game]
        self._process: subprocess.Popen[bytes] | None = None
        try:
            source = read_text(path)
        except CompanionError as error:
            if known := re.fullmatch(r".*:(\d+): (.*)", str(error)):
                self._stop("", int(known[1]), known[2])
            else:
                self._stop(_GONE)
            return
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-B", str(Path(__file__).with_name("host.py")), str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if may_print else subprocess.DEVNULL,
            # One seed gives one result, even if the robot loops over a set.
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            start_new_session=True,  # Ctrl-C is for us.
        )
        self._end = weakref.finalize(self, _end, self._process)
        reply = self._ask(LOADING_SECONDS, 0, source)
        if "error" in reply or "missing" in reply:
            cause = "" if "error" in reply else _NO_FUNCTION
            self._stop(cause, reply.get("line", 1), reply.get("error", ""))

    def close(self) -> None:
        if self._process:
            self._end()
        self._process = None

    def choose(self, view: Any, seat: int, offers: Sequence[Offer], random: Random) -> Offer:
        question, seed = self._question(view, seat, offers), random.getrandbits(32)
        options = [*question.choices.values()]
        if len(options) < 2:
            return (options or offers)[0]
        picked = self._pick(question, seed)
        return options[seed % len(options) if picked is None else picked]

    def _pick(self, question: Question, seed: int) -> int | None:
        reply = self._ask(THINKING_SECONDS, seed, question.view, [*question.choices])
        self.choices_left -= 1
        if reply and "choice" not in reply and not self.faults:
            cause, detail = (_WRONG, reply["wrong"]) if "wrong" in reply else ("", reply["error"])
            self.faults.append(Fault(self._path.name, reply["line"], cause, detail))
        self._lag = max(0, self._lag + reply.get("took", 0) - HURRIED_SECONDS)
        if reply and self.choices_left < 0:
            self._stop(_STUCK, reply["line"])
        elif reply and self._hurried and self._lag > LAG_SECONDS:
            self._stop(_HANGS, reply["line"])
        return reply.get("choice")

    def _ask(self, *question: object) -> dict[str, Any]:
        """Empty if the robot has been stopped."""
        if (process := self._process) is None:
            return {}
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.write(json.dumps(question).encode() + b"\n")
            process.stdin.flush()
        if (line := process.stdout.readline()).startswith(b"{"):
            return dict(json.loads(line))
        stack = process.stdout.read() if line else b""
        # Innermost first, and with escapes for all that is not ASCII.
        name = re.escape(self._path.name.encode("ascii", "backslashreplace"))
        where = re.search(rb"[/\\]" + name + rb'", line (\d+)', stack)
        self._stop(_HANGS if line else _ENDED, int(where[1]) if where else 1)
        return {}

    def _stop(self, cause: str, line: int = 1, detail: str = "") -> None:
        self.faults.append(Fault(self._path.name, line, cause, detail))
        self.close()


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()
