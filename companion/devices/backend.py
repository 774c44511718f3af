"""A back end: all that the rest of the program knows about readers and buttons."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Protocol

from companion.core.clock import MonotonicClock
from companion.devices.table_file import TableFile
from companion.portable.light_frames import dark
from companion.sensing.signals import Poll, Scan, Signal, Status

Report = Callable[[Signal | Scan], None]
# For a time on the monotonic clock: the red, green and blue of each reader's light.
ColoursAt = Callable[[int], bytes]
_TAG = Status.TAG
_STATUSES = {status.value: status for status in Status}
# After a bug, the readers are reported dead so many times, so many seconds apart.
_FAULTS, _FAULT_PERIOD = 20, 0.05

_log = logging.getLogger(__name__)


class Backend(Protocol):
    @property
    def readers(self) -> tuple[str, ...]:
        """The readers that are fitted, in the order of `signals.READERS`."""

    def start(self, report: Report) -> None:
        """Begin to call `report`, from any thread. Raises CompanionError if it cannot."""

    def expect(self, readers: frozenset[str], only: bool = False) -> None:
        """The game is waiting for something on these readers, and perhaps `only` on these."""

    def examine(self, on: bool) -> None:
        """Poll in plain sweeps, and report a `ChipTest` before each poll."""

    def close(self) -> None:
        """Switch the fields off and let go of the pins. Safe to call twice."""


class ThreadedBackend(ABC):
    """A real `Backend`. A thread talks to the readers."""

    def __init__(self, table: TableFile) -> None:
        self.readers = table.readers
        # It is a hub that does not know the lights.
        self.needs_firmware = False
        self._table = table
        self._clock = MonotonicClock()
        self._expectation = frozenset[str](), False
        self._examining = False
        self._colours_at: ColoursAt = lambda now: dark(len(self.readers))
        self._closing = threading.Event()
        self._opened = ExitStack()

    @abstractmethod
    def start(self, report: Report) -> None: ...

    def expect(self, readers: frozenset[str], only: bool = False) -> None:
        self._expectation = readers, only

    def examine(self, on: bool) -> None:
        self._examining = on

    def light(self, colours_at: ColoursAt) -> None:
        """The thread asks for the colours about as often as it polls."""
        self._colours_at = colours_at

    def close(self) -> None:
        self._opened.close()

    def _run_until_closed(self, work: Callable[[], None], report: Report) -> None:
        """If `work` raises, it is called again, and must then connect afresh."""
        thread = threading.Thread(
            target=self._keep_running, args=(work, report), name="readers", daemon=True
        )
        thread.start()
        self._opened.callback(thread.join)
        self._opened.callback(self._closing.set)

    def _keep_running(self, work: Callable[[], None], report: Report) -> None:
        logged = None
        while True:
            try:
                return work()
            except Exception as error:
                if repr(error) != logged:
                    logged = repr(error)
                    _log.exception("The readers' thread failed. Starting it again.")
            for _ in range(_FAULTS):
                with suppress(Exception):  # It may be `report` that failed.
                    self._report_all_dead(report)
                if self._closing.wait(_FAULT_PERIOD):
                    return None

    def _report_all_dead(self, report: Report) -> None:
        for reader in self.readers:
            report(Poll(self._clock.now, reader, Status.FAULT))


def to_poll(at: int, reader: str, answer: str) -> Poll:
    """From an answer of the portable driver: a UID, or a status."""
    status = _STATUSES.get(answer)
    return Poll(at, reader, status) if status else Poll(at, reader, _TAG, answer)
