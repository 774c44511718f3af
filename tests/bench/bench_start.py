"""From the command to the first frame, against the last commit that had no natural voice."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from companion.cli.voice import voice
from tests.bench.bench_screen import TO_FIRST_FRAME, seconds
from tests.bench.figures import Figure

ROOT = Path(__file__).parents[2]
BEFORE = "52017b6"


def start(checkout):
    sleep(2)  # The run before this one was cut off, and its Piper may still be loading.
    with TemporaryDirectory() as data:
        command = [sys.executable, "-c", TO_FIRST_FRAME, data]
        return seconds(lambda: subprocess.run(command, cwd=checkout, check=True))


def measure(runs=15):
    voice("en")
    with TemporaryDirectory() as before:
        tree = subprocess.check_output(["git", "archive", BEFORE, "companion"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", before], input=tree, check=True)
        _compiling, *pairs = [(start(before), start(ROOT)) for _ in range(runs + 1)]
    old, new = map(median, zip(*pairs, strict=True))
    yield Figure(f"Start to first frame at {BEFORE}, median of {runs}", old, "s")
    yield Figure("  now, with the natural voice installed", new, "s")
    yield Figure("  the ratio", new / old, "×", 1.1)
