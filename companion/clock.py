"""Time, in whole microseconds from an arbitrary start. The wall clock never times anything."""

import time
from typing import Protocol

MILLISECOND = 1_000
SECOND = 1_000_000


def microseconds(seconds: float) -> int:
    return round(seconds * SECOND)


class Clock(Protocol):
    @property
    def now(self) -> int: ...


class MonotonicClock:
    """Real time. All processes on one machine read the same value."""

    @property
    def now(self) -> int:
        return time.monotonic_ns() // 1_000


class SimulatedClock:
    """Stands still until its owner moves `now`."""

    def __init__(self, now: int = 0) -> None:
        self.now = now
