"""The child process that polls a Pi's readers, so that drawing cannot delay the polls.

Over one connection it is sent the table file, then the expected readers, whether to examine and
the lights' colours, whenever those change. It sends None once the readers are open, then signals;
or else the CompanionError that stopped it. It ends when the connection does, however that came
about, and leaves the fields and the lights off.
"""

import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection

from companion.core.clock import SECOND, MonotonicClock
from companion.core.errors import CompanionError
from companion.devices.backend import to_poll
from companion.devices.pi_lights import PiLights
from companion.devices.spi_readers import SpiReaders
from companion.portable.polling import poll_forever
from companion.portable.schedule import Schedule
from companion.sensing.signals import ChipTest


def serve(parent: Connection) -> None:
    table = parent.recv()
    schedule = Schedule(table.readers)
    clock = MonotonicClock()
    lights: PiLights | None = None

    def report(reader: str, answer: str) -> None:
        parent.send(to_poll(clock.now, reader, answer))
        while parent.poll():
            expectation, schedule.examining, colours = parent.recv()
            schedule.expect(*expectation)
            if lights:
                lights.colours = colours

    def report_chip(reader: str, version: int, reads_back: bool) -> None:
        parent.send(ChipTest(clock.now, reader, version, reads_back))

    with ExitStack() as opened:
        try:
            if table.light_pins:
                lights = opened.enter_context(closing(PiLights(table, clock)))
            spi = opened.enter_context(closing(SpiReaders(table)))
        except CompanionError as error:
            parent.send(error)
            return
        parent.send(None)
        waits = poll_forever(spi.readers, schedule, report, report_chip, spi.set_reset)
        for wait in lights.filling(waits) if lights else waits:
            time.sleep(wait / SECOND)


if __name__ == "__main__":
    # When its service is stopped, this process is told so at the same moment as its parent.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))
