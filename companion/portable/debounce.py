"""Turns the edges of a bouncing contact into presses, with no delay."""

# How long a contact must lie open and still before a new press counts.
QUIET_US = {"bell": 250_000, "left": 30_000, "right": 30_000, "ok": 30_000, "undo": 30_000}


class Debouncer:
    def __init__(self, button: str, closed: bool = False) -> None:
        self.closed = closed
        self._quiet_us = QUIET_US[button]
        self._last_edge: int | None = None

    def edge(self, closed: bool, at: int) -> bool:
        """Note an edge and the level after it, and say whether it begins a press.

        Any edge of a quiet, open contact does: a struck bell may have opened again by the time
        its level is read. `at` is in microseconds and must not wrap.
        """
        quiet = self._last_edge is None or at - self._last_edge >= self._quiet_us
        pressed = quiet and not self.closed
        self.closed = closed
        self._last_edge = at
        return pressed
