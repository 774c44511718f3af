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


class HoldableClock:
    """Follows `source`, less the time that it has been held. Any thread may read it."""

    def __init__(self, source: Clock) -> None:
        self.source = source
        # One value, so that no reader sees half a change: the lag, and the time it is held at.
        self._state: tuple[int, int | None] = (0, None)

    @property
    def now(self) -> int:
        lag, held_at = self._state
        return self.source.now - lag if held_at is None else held_at

    def hold(self, at: int) -> None:
        self._state = (0, at)

    def release(self) -> None:
        if (held_at := self._state[1]) is not None:
            self._state = (self.source.now - held_at, None)


def never_held(clock: Clock) -> Clock:
    """The same clock, but running on even while a simulated table is held."""
    return clock.source if isinstance(clock, HoldableClock) else clock
