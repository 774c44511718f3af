"""Turns the edges of a bouncing contact into presses."""

# A contact that closes for less than this has only picked up interference.
SHORTEST_US = 100
# How long a contact must lie open before a new press counts. A worn one breaks for up to 60 ms.
QUIET_US = {"bell": 250_000, "left": 70_000, "right": 70_000, "ok": 70_000, "undo": 70_000}


class Debouncer:
    """Times are in microseconds, and must not wrap."""

    def __init__(self, button: str, closed: bool = False) -> None:
        self.closed = closed
        # When the contact closed, until it has been closed for long enough to count.
        self.unsure_since: int | None = None
        self._quiet_us = QUIET_US[button]
        self._released_at: int | None = None

    def edge(self, closed: bool, at: int) -> int | None:
        """Note an edge and the level after it. Gives what `look` would have, just before it."""
        pressed_at = self.look(at)
        if closed and not self.closed:
            self.unsure_since = at
        elif self.closed and not closed:
            if self.unsure_since is None:
                self._released_at = at
            self.unsure_since = None
        self.closed = closed
        return pressed_at

    def look(self, now: int) -> int | None:
        """When a press began, if it has now become sure. Each press is given once."""
        since = self.unsure_since
        if since is None or now - since < SHORTEST_US:
            return None
        self.unsure_since = None
        quiet = self._released_at is None or since - self._released_at >= self._quiet_us
        return since if quiet else None
