"""The Pi's own driver and button code, running on the chip model."""

from collections.abc import Iterator
from contextlib import ExitStack, closing

from companion.clock import SimulatedClock
from companion.devices.answers import to_poll
from companion.devices.backend import Report
from companion.devices.buttons import Buttons
from companion.devices.spi_readers import SpiReaders
from companion.devices.table_file import TableFile
from companion.portable.polling import poll_forever
from companion.portable.schedule import Schedule
from companion.sensing.signals import READERS, Button
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, standing_in
from companion.simulator.world import World

SELECT_PINS = dict(zip(READERS, (5, 6, 12, 13, 16, 22, 23, 24, 25, 26), strict=True))
BUTTON_PINS = dict(zip(Button, (17, 27, 4, 14, 15), strict=True))


class SpiRig:
    """A `Rig`. Each SPI transfer costs `host_us` of simulated time, on top of its bits."""

    def __init__(
        self, world: World, clock: SimulatedClock, readers: tuple[str, ...], host_us: int = 14
    ) -> None:
        self.readers = readers
        self._clock = clock
        self._table = TableFile("spi", {name: SELECT_PINS[name] for name in readers}, BUTTON_PINS)
        self.board = Board(world, clock, self._table.select_pins, host_us=host_us)
        self._pins = BoardPins(self.board)
        self._schedule = Schedule(readers)
        self._polling: Iterator[int] = iter(())
        self._opened = ExitStack()

    def start(self, report: Report) -> None:
        with standing_in(self.board):
            spi = self._opened.enter_context(closing(SpiReaders(self._table, self._pins)))
        self._opened.enter_context(closing(Buttons(BUTTON_PINS, self._clock, report, self._pins)))
        self._polling = poll_forever(
            spi.readers,
            self._schedule,
            lambda reader, answer: report(to_poll(self._clock.now, reader, answer)),
        )

    def expect(self, readers: frozenset[str]) -> None:
        self._schedule.expect(readers)

    def close(self) -> None:
        self._opened.close()

    def step(self) -> int:
        return next(self._polling)

    def set_contact(self, button: Button, closed: bool) -> None:
        pin = self._pins.pin(BUTTON_PINS[button])
        if closed:
            pin.drive_low()
        else:
            pin.drive_high()
