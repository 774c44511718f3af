"""Input that is sure, waiting for whatever happened before it and is still in doubt."""

import heapq
from collections.abc import Iterator
from itertools import count

from companion.sensing.events import Event
from companion.sensing.signals import WiredPress
from companion.session.inbox import QueuedCommand

Waiting = Event | WiredPress | QueuedCommand


class WaitingRoom:
    def __init__(self) -> None:
        self._heap: list[tuple[int, int, Waiting]] = []
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._heap)

    def add(self, happened_at: int, item: Waiting) -> None:
        heapq.heappush(self._heap, (happened_at, next(self._order), item))

    def release(self, until: int) -> Iterator[tuple[int, Waiting]]:
        """All that had happened by then, the earliest first."""
        while self._heap and self._heap[0][0] <= until:
            happened_at, _order, item = heapq.heappop(self._heap)
            yield happened_at, item
