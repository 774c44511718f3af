"""A bug must not end the evening."""

import time
import traceback
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import TypeVar

from companion.core.errors import CompanionError
from companion.doctor.log import note_crash

T = TypeVar("T")

# A failure this soon after a start will most likely come again.
_AT_ONCE_SECONDS = 5


class Attempt(Enum):
    FIRST = auto()
    AFTER_A_CRASH = auto()
    # The match itself may be the cause. It stays among the unfinished ones.
    WITHOUT_THE_MATCH = auto()


def recovering(play: Callable[[Attempt], T], data_folder: Path) -> T:
    """Call `play` again after an unexpected exception, unless it cannot even start."""
    attempt = Attempt.FIRST
    while True:
        began = time.monotonic()
        try:
            return play(attempt)
        except CompanionError:
            raise
        except Exception as error:
            note_crash(error, data_folder)
            at_once = attempt is not Attempt.FIRST and time.monotonic() - began < _AT_ONCE_SECONDS
            if at_once and attempt is Attempt.WITHOUT_THE_MATCH:
                raise
            traceback.print_exception(error)
            attempt = Attempt.WITHOUT_THE_MATCH if at_once else Attempt.AFTER_A_CRASH
