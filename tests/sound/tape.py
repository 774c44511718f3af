"""What SDL's real mixer has played, through its `disk` driver."""

import time

import numpy

# Stereo frames a second.
RATE = 44_100


class Tape:
    def __init__(self, path):
        self._path = path

    @property
    def samples(self):
        """The left channel, from -1 to 1."""
        played = self._path.read_bytes() if self._path.exists() else b""
        return numpy.frombuffer(played, "<i2", len(played) // 2)[::2] / 32_767

    @property
    def peak(self):
        return abs(self.samples).max(initial=0)

    def next(self, seconds):
        """Waits for that much more, however long the machine takes to play it."""
        start, length = len(self.samples), int(seconds * RATE)
        assert soon(lambda: len(self.samples) >= start + length)
        return self.samples[start : start + length]


def soon(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return condition()
