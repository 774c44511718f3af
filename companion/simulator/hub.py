"""The hub's own firmware on the chip model, heard through the real serial protocol."""

from collections.abc import Callable
from functools import partial

from companion.core.clock import SimulatedClock
from companion.devices.backend import Report
from companion.devices.hub_link import HubLink
from companion.devices.table_file import TableFile
from companion.sensing.signals import READERS, Button, Signal
from companion.simulator.chip.board import Board
from companion.simulator.pico import Pico
from companion.simulator.world import World

SELECT_PINS = dict(zip(READERS, (17, 0, 1, 2, 3, 4, 5, 6, 7, 8), strict=True))
BUTTON_PINS = dict(zip(Button, (20, 21, 22, 26, 27), strict=True))


class SimulatedHub:
    """A `SimulatedBackend`. An SPI transfer costs its bits and `host_us`. USB takes no time."""

    def __init__(
        self, world: World, clock: SimulatedClock, readers: tuple[str, ...], host_us: int = 14
    ) -> None:
        self.readers = readers
        # What the cable makes of the bytes that pass, either way.
        self.cable: Callable[[bytes], bytes] = bytes
        table = TableFile("hub", {name: SELECT_PINS[name] for name in readers}, BUTTON_PINS)
        self.board = Board(world, clock, table.select_pins, host_us=host_us)
        self._boot = partial(Pico, self.board, clock, files={})
        self._pico = self._boot()
        self._link = HubLink(table, clock, self._pass_on)
        self._report: Report | None = None

    def start(self, report: Report) -> None:
        self._report = report

    def expect(self, readers: frozenset[str]) -> None:
        self._link.expected = readers

    def examine(self, on: bool) -> None:
        self._link.examining = on

    def close(self) -> None:
        self._report = None
        self._pico.step(self.cable(self._link.farewell()))

    def step(self) -> int:
        # Each side speaks before the other looks for its silence, so skipped time alarms neither.
        sent, wait = self._pico.step(self.cable(self._link.outgoing()))
        self._link.receive(self.cable(sent))
        return wait

    def set_contact(self, button: Button, closed: bool) -> None:
        self._pico.pins[BUTTON_PINS[button]].ground(closed)

    def reboot(self) -> None:
        self._pico = self._boot()

    def _pass_on(self, signal: Signal) -> None:
        if self._report:
            self._report(signal)
