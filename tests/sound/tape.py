"""What SDL's real mixer has played, through its `disk` driver."""

import time

import numpy

# Stereo frames a second.
RATE = 44_100
_FRAME_BYTES, _FULL = 4, 32_767


class Tape:
    def __init__(self, path):
        self._path = path

    @property
    def length(self):
        return self._path.stat().st_size // _FRAME_BYTES if self._path.exists() else 0

    def since(self, start):
        """The left channel, from -1 to 1."""
        if not (frames := self.length - start):
            return numpy.zeros(0)
        return (
            numpy.fromfile(self._path, "<i2", 2 * frames, offset=_FRAME_BYTES * start)[::2] / _FULL
        )

    @property
    def samples(self):
        return self.since(0)

    @property
    def peak(self):
        return abs(self.samples).max(initial=0)

    def next(self, seconds):
        """Waits for that much more, however long the machine takes to play it."""
        start, length = self.length, int(seconds * RATE)
        assert soon(lambda: self.length >= start + length)
        return self.since(start)[:length]


def soon(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return condition()
