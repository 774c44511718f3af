"""The hub's own firmware on the chip model, heard through the real serial protocol."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.core.clock import SimulatedClock
from companion.devices.hub_link import HubLink
from companion.devices.table_file import TableFile
from companion.sensing.signals import READERS, Button
from companion.simulator.backends.base import SimulatedBackend
from companion.simulator.backends.pico import Pico
from companion.simulator.chip.board import Board
from companion.simulator.world import World

SELECT_PINS = dict(zip(READERS, (17, 0, 1, 2, 3, 4, 5, 6, 7, 8), strict=True))
BUTTON_PINS = dict(zip(Button, (20, 21, 22, 26, 27), strict=True))


class SimulatedHub(SimulatedBackend):
    """An SPI transfer costs its bits and `host_us`. USB takes no time."""

    def __init__(
        self,
        world: World,
        clock: SimulatedClock,
        readers: tuple[str, ...],
        host_us: int = 14,
        light_pins: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__(world, clock, readers)
        # All bytes pass through this, both ways. A test may make it damage them.
        self.cable: Callable[[bytes], bytes] = bytes
        selects = {name: SELECT_PINS[name] for name in readers}
        table = TableFile("hub", selects, BUTTON_PINS, light_pins=light_pins or {})
        self.board = Board(world, clock, table.select_pins, host_us=host_us)
        self._boot = partial(Pico, self.board, clock, files={})
        self._pico = self._boot()
        self._link = HubLink(table, clock, self._send)

    def expect(self, readers: frozenset[str], only: bool = False) -> None:
        self._link.expect(readers, only)

    def examine(self, on: bool) -> None:
        self._link.examining = on

    def close(self) -> None:
        super().close()
        self._pico.step(self.cable(self._link.farewell()))

    def step(self) -> int:
        # Each side sends before the other checks for silence, so skipped time is no time-out.
        sent, wait = self._pico.step(self.cable(self._link.outgoing()))
        self._link.receive(self.cable(sent))
        return wait

    def set_contact(self, button: Button, closed: bool) -> None:
        self._pico.pins[BUTTON_PINS[button]].ground(closed)

    def reboot(self) -> None:
        self._pico = self._boot()
