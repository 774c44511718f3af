"""A class's league, as the teacher runs it: 30 files, of which three misbehave."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.bench.figures import Figure

RINGER = Path(__file__).parents[2] / "docs/examples/robots/durian/ringer.py"


def write_class(folder):
    source = RINGER.read_text(encoding="utf-8")
    for number in range(27):
        (folder / f"pair-{number}.py").write_text(source.replace("= 2", f"= {1 + number % 4}"))
    opening = "def choose(view, choices):\n"
    for name, line in {
        "loops": "while True: pass",
        "raises": "1 / 0",
        "prints": "print(view)",
    }.items():
        (folder / f"{name}.py").write_text(source.replace(opening, f"{opening}    {line}\n"))


def measure(matches=200):
    with TemporaryDirectory() as temporary:
        folder, tables = Path(temporary), set()
        write_class(folder)
        command = [sys.executable, "-m", "companion", "league", "durian", folder, "--out", folder]
        for run in ("first", "second"):
            began = perf_counter()
            subprocess.run([*command, "--matches", str(matches)], check=True, capture_output=True)
            label = f"30 files, {matches} matches each, {run} run"
            yield Figure(label, perf_counter() - began, "s", at_most=60)
            tables.add(table := (folder / "league.csv").read_text(encoding="utf-8"))
        yield Figure("Runs whose table differs from the first", len(tables) - 1, at_most=0)
        yield Figure("Faults named with their line", table.count(".py:11: "), at_least=2, at_most=2)
