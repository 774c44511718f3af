"""Microseconds since the start. The Pico's own count wraps every 18 minutes."""

from time import ticks_diff, ticks_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksUs


class Uptime:
    def __init__(self) -> None:
        self._ticks = ticks_us()
        self._us = 0

    def now(self) -> int:
        ticks = ticks_us()
        self._us += ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._us

    def at(self, ticks: "_TicksUs") -> int:
        """The time of a recent reading of `ticks_us`."""
        return self._us + ticks_diff(ticks, self._ticks)
