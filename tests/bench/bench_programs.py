"""Tutorial-style programs under `rc522.run`, each with its test's story."""

from time import perf_counter

from companion.testing import Rc522
from tests.bench.figures import Figure
from tests.breadboard import test_programs


def measure(runs=5):
    for name, story in vars(test_programs).items():
        if name.startswith("test_"):
            label = f"{name.removeprefix('test_')}, the slowest of {runs}"
            yield Figure(label, max(_seconds(story) for _ in range(runs)), "s", at_most=2)


def _seconds(story):
    began = perf_counter()
    with Rc522() as rc522:
        story(rc522)
    return perf_counter() - began
