"""The back end for readers and buttons wired to a Raspberry Pi's own pins."""

import logging
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from typing import Any

from companion.core.clock import SECOND
from companion.core.errors import CompanionError
from companion.devices.backend import Report, ThreadedBackend
from companion.devices.buttons import Buttons
from companion.devices.table_file import TableFile
from companion.portable.schedule import FAULT_READS
from companion.sensing.signals import ChipTest

# In seconds.
_START_LIMIT = 30.0
_SILENCE_LIMIT = 2.0
_EXIT_LIMIT = 1.0
_RESTART_DELAY = 0.5
_LONGEST_DELAY = 3.0
_HEALTHY_RUN = 60.0
_TICK = 0.05

_log = logging.getLogger(__name__)


class _Poller:
    """The parent's end of one `companion.devices.poller` process."""

    def __init__(self, table: TableFile) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "companion.devices.poller", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                # Ctrl-C is for the parent, which then ends this process in good order.
                start_new_session=True,
            )
            self.connection = Connection(ours.detach())
        self.send(table)

    def send(self, message: object) -> None:
        # A dead process is noticed by whoever receives from it.
        with suppress(OSError):
            self.connection.send(message)

    def receive(self, limit: float) -> Any:
        try:
            if not self.connection.poll(limit):
                raise CompanionError(
                    "The process that polls the readers does not answer. Reboot the Pi."
                )
            message = self.connection.recv()
        except (EOFError, OSError) as error:
            raise CompanionError(
                "The process that polls the readers has stopped. Run `companion doctor`."
            ) from error
        if isinstance(message, CompanionError):
            raise message
        return message

    def close(self) -> None:
        self.connection.close()
        try:
            self._process.wait(_EXIT_LIMIT)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class PiBackend(ThreadedBackend):
    """A `Backend`. While the polling process is being restarted, every reader reports FAULT."""

    def start(self, report: Report) -> None:
        with ExitStack() as opened:
            poller = opened.enter_context(closing(_Poller(self._table)))
            poller.receive(_START_LIMIT)
            self._buttons = Buttons(self._table.button_pins, self._clock, report)
            opened.callback(self._buttons.close)
            self._opened = opened.pop_all()
        self._closing.clear()
        first = iter([poller])
        self._run_until_closed(lambda: self._supervise(next(first, None), report), report)

    def _supervise(self, poller: _Poller | None, report: Report) -> None:
        failures = 0
        while not self._closing.is_set():
            began = self._clock.now
            try:
                if poller is None:
                    poller = _Poller(self._table)
                    if not self._report_faults(report, _START_LIMIT, poller.connection):
                        break
                    poller.receive(0)
                self._forward(poller, report)
            except (CompanionError, OSError) as error:
                if self._clock.now - began > _HEALTHY_RUN * SECOND:
                    failures = 0
                if not failures:
                    _log.warning("%s Trying again.", error)
                # Report the faults first: a process that hangs takes a while to end.
                self._report_faults(report, FAULT_READS * _TICK)
                if poller:
                    poller.close()
                    poller = None
                self._report_faults(report, min(failures * _RESTART_DELAY, _LONGEST_DELAY))
                failures += 1
            except Exception:
                if poller:
                    poller.close()
                raise
        if poller:
            poller.close()

    def _forward(self, poller: _Poller, report: Report) -> None:
        sent = None
        while not self._closing.is_set():
            wanted = self._expectation, self._examining, self._colours_at(self._clock.now)
            if wanted != sent:
                sent = wanted
                poller.send(sent)
            report(signal := poller.receive(_SILENCE_LIMIT))
            if isinstance(signal, ChipTest):
                self._buttons.test()

    def _report_faults(
        self, report: Report, seconds: float, until: Connection | None = None
    ) -> bool:
        """Report FAULT for every reader for a while, or until a message comes. False if closing."""
        for _ in range(round(seconds / _TICK)):
            if until and until.poll():
                break
            self._report_all_dead(report)
            if self._closing.wait(_TICK):
                return False
        return True
