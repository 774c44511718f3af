"""Chips on SPI buses, each listening while its select pin is low."""

from collections.abc import Collection, Mapping, Sequence
from operator import or_

from companion.core.clock import Clock, SimulatedClock
from companion.simulator.chip.mfrc522 import Chip
from companion.simulator.world import World

MAX_SPEED_HZ = 10_000_000


class Board:
    """A transfer moves a simulated clock on by its bits and by `host_us` of the host's time.

    The chips' RST is tied high, unless it is on `reset_pin`, which starts low.
    """

    def __init__(
        self,
        world: World,
        clock: Clock,
        select_pins: Mapping[str, int],
        second_bus: Collection[str] = (),
        host_us: int = 14,
        reset_pin: int | None = None,
    ) -> None:
        self.clock = clock
        self.chips = {reader: Chip(world, reader) for reader in select_pins}
        self.transfers = 0
        self._wiring = {
            (int(reader in second_bus), pin): self.chips[reader]
            for reader, pin in select_pins.items()
        }
        self._host_us = host_us
        self._simulated_clock = clock if isinstance(clock, SimulatedClock) else None
        self._low_pins: set[int] = set()
        self._reset_pin = reset_pin
        if reset_pin is not None:
            self.drive(reset_pin, False)

    def drive(self, pin: int, high: bool) -> None:
        if pin == self._reset_pin:
            for chip in self.chips.values():
                chip.set_reset(high)
        if high:
            self._low_pins.discard(pin)
        else:
            self._low_pins.add(pin)

    def exchange(self, bus: int, select: int | None, frame: Sequence[int], hz: int) -> list[int]:
        """A transfer as the kernel makes it, with its own select low, if it has one."""
        if select is None:
            return self.transfer(bus, frame, hz)
        self.drive(select, False)
        try:
            return self.transfer(bus, frame, hz)
        finally:
            self.drive(select, True)

    def transfer(self, bus: int, frame: Sequence[int], speed_hz: int) -> list[int]:
        """What comes back on MISO: zeros from no chip, and a muddle from more than one."""
        self.transfers += 1
        if self._simulated_clock:
            self._simulated_clock.now += self._host_us + len(frame) * 8_000_000 // speed_hz
        heard = None
        for pin in self._low_pins if speed_hz <= MAX_SPEED_HZ else ():
            chip = self._wiring.get((bus, pin))
            if chip and (answer := chip.transfer(frame, self.clock.now)):
                heard = list(map(or_, heard, answer)) if heard else answer
        return heard or [0] * len(frame)
