"""Noise that comes in runs: tags that fade, tags that barely read, and readers that drop out."""

from functools import partial

from companion.core.clock import microseconds
from companion.sensing.signals import LIANAS

# In seconds: the mean time between two such faults on one reader, and how long one lasts.
FADE_EVERY, FADE = 15, (0.05, 0.6)
TAP_READER_DROPS_EVERY, LIANA_DROPS_EVERY, DROP = 150, 900, (1, 8)
# The share of pieces that are put down so badly that these shares of their reads miss.
MARGINAL, MARGINAL_MISSES = 0.05, (0.3, 0.7)


class BadRadio:
    def __init__(self, simulation, random, readers):
        self._simulation, self._random = simulation, random
        self._spots = simulation.world.spots
        self._fading, self._misses = set(), {}
        for reader in readers:
            self._sometime(FADE_EVERY, self._fade, reader)
            self._await_drop(reader)

    def placed(self, reader, seconds):
        """A piece has been put there. If it lies badly, it does so for that long."""
        if self._random.random() < MARGINAL:
            self._miss(reader, self._random.uniform(*MARGINAL_MISSES))
            self._simulation.after(microseconds(seconds), partial(self._miss, reader, 0))

    def _miss(self, reader, share):
        self._misses[reader] = share
        self._spots[reader].miss_rate = 1 if reader in self._fading else share

    def _sometime(self, mean, work, reader):
        delay = 0.5 + self._random.expovariate(1 / mean)
        self._simulation.after(microseconds(delay), partial(work, reader))

    def _fade(self, reader):
        def recover():
            self._fading.remove(reader)
            self._miss(reader, self._misses.get(reader, 0))
            self._sometime(FADE_EVERY, self._fade, reader)

        self._fading.add(reader)
        self._spots[reader].miss_rate = 1
        self._simulation.after(microseconds(self._random.uniform(*FADE)), recover)

    def _await_drop(self, reader):
        mean = LIANA_DROPS_EVERY if reader in LIANAS else TAP_READER_DROPS_EVERY
        self._sometime(mean, self._drop, reader)

    def _drop(self, reader):
        def come_back():
            spot.plug()
            self._await_drop(reader)

        spot = self._spots[reader]
        spot.unplug()
        self._simulation.after(microseconds(self._random.uniform(*DROP)), come_back)
