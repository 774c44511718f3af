"""The Pi back end's sweep on the wall clock, with the chip model in its child process."""

import time
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import pytest

from companion.devices.pi import PiBackend
from companion.devices.pinout import PI
from companion.lights.lighting import SHORTEST_SHOW
from companion.screen.app import PAUSE_BETWEEN_STEPS
from companion.screen.display import open_window
from companion.sensing.signals import READERS, SLOT
from companion.simulator.backends.base import SELECT_PINS, table_with
from tests.bench.figures import Figure
from tests.devices.pretend_pi import become_a_pi
from tests.screen.people import People
from tests.support.chip_bench import MONKEYS


def sweeps_during(polls, seconds, pastime):
    first, end = len(polls), time.monotonic() + seconds
    while time.monotonic() < end:
        pastime()
    starts = [poll.at for poll in polls[first:] if poll.reader == SLOT]
    return [(later - earlier) / 1000 for earlier, later in pairwise(starts)]


def measure(rounds=5):
    app = People(open_window((1280, 720), False), "durian", players="ABCDEFG").app
    polls, idle, busy = [], [], []
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        become_a_pi(Path(folder), patch, SELECT_PINS, MONKEYS)
        with closing(PiBackend(table_with(READERS, "spi"))) as backend:
            backend.start(polls.append)
            for _ in range(rounds):
                idle += sweeps_during(polls, 2, lambda: time.sleep(0.1))
                busy += sweeps_during(
                    polls, 2, lambda: (app._draw(), time.sleep(PAUSE_BETWEEN_STEPS))
                )
        lit_table = replace(table_with(READERS, "spi"), light_pins=PI.light_pins)
        with closing(PiBackend(lit_table)) as backend:
            backend.light(lambda now: Random(now // SHORTEST_SHOW).randbytes(3 * len(READERS)))
            backend.start(polls.append)
            lit = sweeps_during(polls, 2 * rounds, lambda: time.sleep(0.1))
    yield Figure("Median sweep with the screen idle", median(idle), "ms")
    yield Figure(
        "  with it drawing flat out, as a ratio", median(busy) / median(idle), "×", at_most=1.2
    )
    label = "  with ten lights that change as often as they may, as a ratio"
    yield Figure(label, median(lit) / median(idle), "×", at_most=1.03)
