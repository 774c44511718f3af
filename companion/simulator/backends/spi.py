"""The Pi's own driver and button code, running on the chip model."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing

from companion.core.clock import SimulatedClock
from companion.devices.backend import Report, to_poll
from companion.devices.buttons import Buttons
from companion.devices.spi_readers import SpiReaders
from companion.portable.polling import poll_forever
from companion.sensing.signals import Button, ChipTest
from companion.simulator.backends.base import BUTTON_PINS, SimulatedBackend, table_with
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, standing_in
from companion.simulator.world import World


class SimulatedPi(SimulatedBackend):
    """An SPI transfer costs its bits and `host_us` of simulated time."""

    def __init__(
        self, world: World, clock: SimulatedClock, readers: tuple[str, ...], host_us: int = 14
    ) -> None:
        super().__init__(world, clock, readers)
        self._table = table_with(readers, "spi")
        self.board = Board(world, clock, self._table.select_pins, host_us=host_us)
        self._pins = BoardPins(self.board)
        self._polling: Iterator[int] = iter(())
        self._opened = ExitStack()
        self._timers: list[Callable[[], None]] = []

    def start(self, report: Report) -> None:
        with standing_in(self.board):
            spi = self._opened.enter_context(closing(SpiReaders(self._table, self._pins)))
        buttons = Buttons(BUTTON_PINS, self._clock, report, self._pins, self._timers.append)
        self._opened.enter_context(closing(buttons))

        def report_tests(reader: str, version: int, reads_back: bool) -> None:
            report(ChipTest(self._clock.now, reader, version, reads_back))
            buttons.test()

        self._polling = poll_forever(
            spi.readers,
            self._schedule,
            lambda reader, answer: report(to_poll(self._clock.now, reader, answer)),
            report_tests,
        )

    def close(self) -> None:
        self._opened.close()

    def step(self) -> int:
        return next(self._polling)

    def set_contact(self, button: Button, closed: bool) -> None:
        while self._timers:
            self._timers.pop()()
        pin = self._pins.pin(BUTTON_PINS[button])
        if closed:
            pin.drive_low()
        else:
            pin.drive_high()
