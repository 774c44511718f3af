"""What the Pi's and the hub's back ends share: a thread that passes signals on."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

from companion.core.clock import MonotonicClock
from companion.devices.table_file import TableFile


class ThreadedBackend:
    """All of a `Backend` but `start`. The thread passes the wishes on when it next can."""

    def __init__(self, table: TableFile) -> None:
        self.readers = table.readers
        self._table = table
        self._clock = MonotonicClock()
        self._expected: frozenset[str] = frozenset()
        self._examining = False
        self._closing = threading.Event()
        self._opened = ExitStack()

    def expect(self, readers: frozenset[str]) -> None:
        self._expected = readers

    def examine(self, on: bool) -> None:
        self._examining = on

    def close(self) -> None:
        self._opened.close()

    def _run_until_closed(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, name="readers", daemon=True)
        thread.start()
        self._opened.callback(thread.join)
        self._opened.callback(self._closing.set)
