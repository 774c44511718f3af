"""The child process that polls a Pi's readers, so that drawing cannot delay the polls.

Over one connection it is sent the table file, then the expected readers and whether to examine,
whenever those change. It sends None once the readers are open, then signals; or else the
CompanionError that stopped it. It ends when the connection does, however that came about.
"""

import sys
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from companion.core.clock import SECOND, MonotonicClock
from companion.core.errors import CompanionError
from companion.devices.backend import to_poll
from companion.devices.spi_readers import SpiReaders
from companion.portable.polling import poll_forever
from companion.portable.schedule import Schedule
from companion.sensing.signals import ChipTest


def serve(parent: Connection) -> None:
    table = parent.recv()
    schedule = Schedule(table.readers)
    clock = MonotonicClock()

    def report(reader: str, answer: str) -> None:
        parent.send(to_poll(clock.now, reader, answer))
        while parent.poll():
            expected, schedule.examining = parent.recv()
            schedule.expect(expected)

    def report_chip(reader: str, version: int, reads_back: bool) -> None:
        parent.send(ChipTest(clock.now, reader, version, reads_back))

    try:
        spi = SpiReaders(table)
    except CompanionError as error:
        parent.send(error)
        return
    with closing(spi):
        parent.send(None)
        for wait in poll_forever(spi.readers, schedule, report, report_chip, spi.set_reset):
            time.sleep(wait / SECOND)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))
