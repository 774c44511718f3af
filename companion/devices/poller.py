"""The child process that polls a Pi's readers, clear of the drawing thread's hold on the GIL.

Over one connection it is sent the table file, then each new set of expected readers. It sends
None once the readers are open, then polls; or else the CompanionError that stopped it. It ends
when the connection does, however the parent came to close it.
"""

import sys
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from companion.clock import MonotonicClock
from companion.devices.answers import to_poll
from companion.devices.spi_readers import SpiReaders, in_real_time
from companion.errors import CompanionError
from companion.portable.polling import poll_forever
from companion.portable.schedule import Schedule


def serve(parent: Connection) -> None:
    table = parent.recv()
    schedule = Schedule(table.readers)
    clock = MonotonicClock()

    def report(reader: str, answer: str) -> None:
        parent.send(to_poll(clock.now, reader, answer))
        while parent.poll():
            schedule.expect(parent.recv())

    try:
        spi = SpiReaders(table)
    except CompanionError as error:
        parent.send(error)
        return
    with closing(spi):
        parent.send(None)
        in_real_time(poll_forever(spi.readers, schedule, report))


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))
