"""Makes every sound ahead of need, in a process of its own: the sums would hold up the screen."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from companion.sound.background import LAYERS
from companion.sound.effects import SCORES, Score
from companion.sound.waves import as_wav

_ALL: list[Score] = [*SCORES.values(), *(layer.score for layer in LAYERS)]
_made: dict[Score, bytes] = {}


def wav(score: Score) -> bytes:
    """One that is needed before it has arrived is made here and now."""
    if score not in _made:
        _made[score] = as_wav(score.make(), score.peak)
    return _made[score]


def make_all(closed: threading.Event) -> None:
    """It waits until the first frames are drawn."""
    if len(_made) == len(_ALL) or closed.wait(0.2):
        return
    command = [sys.executable, "-P", "-m", __name__]
    with (
        suppress(OSError, EOFError, pickle.UnpicklingError),
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
    ):
        assert process.stdout
        for score in _ALL:
            _made[score] = pickle.load(process.stdout)
            if closed.is_set():
                return


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    for each in _ALL:
        pickle.dump(wav(each), sys.stdout.buffer)
        sys.stdout.buffer.flush()
