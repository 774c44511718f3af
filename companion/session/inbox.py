"""Time-stamped input from any thread, waiting for the session's loop."""

import threading
from collections import deque
from operator import attrgetter
from typing import NamedTuple

from companion.sensing.detail import Detail
from companion.sensing.signals import Scan, Signal
from companion.session.commands import Command


class QueuedCommand(NamedTuple):
    at: int
    command: Command
    revision: int | None


class Inbox:
    def __init__(self) -> None:
        self.wake_up = threading.Event()
        self._items: deque[Signal | Detail | QueuedCommand] = deque()

    def put(self, item: Signal | Scan | Detail | QueuedCommand) -> None:
        # In one step, so that no other thread's poll comes between a scan's.
        self._items.extend(item.polls if isinstance(item, Scan) else (item,))
        if not self.wake_up.is_set():
            self.wake_up.set()

    def take(self) -> list[Signal | Detail | QueuedCommand]:
        """All that has come, in the order of its stamps."""
        batch = [self._items.popleft() for _ in range(len(self._items))]
        if len(batch) > 1:
            batch.sort(key=attrgetter("at"))
        return batch
