"""A simulated Pi with one reader, wired as the tutorials wire it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock, Timer
from time import monotonic
from types import ModuleType

from gpiozero import Device

from companion.breadboard.pins import Pins
from companion.core.clock import SimulatedClock
from companion.core.errors import CompanionError
from companion.portable import registers as reg
from companion.portable.iso14443 import GUARD_US
from companion.sensing.signals import SLOT
from companion.simulator.chip.antenna import Reply
from companion.simulator.chip.board import Board
from companion.simulator.chip.imports import importing
from companion.simulator.chip.rpi_gpio import Gpio
from companion.simulator.chip.stand_ins import pi_modules
from companion.simulator.world import World

# Fewer tries than this are no loop, however far apart they are.
_TRIES = 10
# A program that catches every Exception and reads on is stopped at last by SystemExit.
_WARNINGS = 2
CE0, IRQ, RST = 8, 24, 25
# On the chip's clock. The stock drivers leave a tag no time to wake, and real tags forgive that.
_TRANSFER_US = GUARD_US
_UID_REPLY = 5

# The Pi on which the running test's module was imported, if it was.
CHOSEN: ContextVar["Pi | None"] = ContextVar("chosen", default=None)


class Patience:
    def __init__(self) -> None:
        self.seconds = 3.0
        self.renew()

    def renew(self) -> None:
        self._tries = self._warnings = 0
        self._since = 0.0

    def try_again(self, cause: str) -> None:
        """Raises once the tries have been in vain for too long."""
        if not self._tries:
            self._since = monotonic()
        self._tries += 1
        if self._tries >= _TRIES and monotonic() - self._since > self.seconds:
            self._tries, self._warnings = 0, self._warnings + 1
            raise (CompanionError if self._warnings <= _WARNINGS else SystemExit)(
                f"The program would wait for ever: {cause} If it has a time-out of its own,"
                f" set rc522.patience to more than {self.seconds:g} seconds."
            )


class Pi(Board):
    def __init__(self) -> None:
        self.world = World()
        super().__init__(
            self.world, SimulatedClock(), {SLOT: CE0}, host_us=_TRANSFER_US, reset_pin=RST
        )
        self.drive(RST, True)
        self.chip, self.spot = self.chips[SLOT], self.world.spots[SLOT]
        self.chip.eavesdropper = self._overhear
        self.lock, self.patience, self.pins = RLock(), Patience(), Pins(self)
        # What is still to happen.
        self.timers: set[Timer] = set()
        self._irq, self._irq_high = self.pins.pin(IRQ), True
        self._gpio = Gpio(self.pins, lambda: self._wait("nothing presses a button."))
        self._modules = pi_modules(self, self._gpio)

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """What is imported and set up in this block is there in every later `running`."""
        with self._standing_in() as imported:
            yield
        self._modules = imported

    @contextmanager
    def chosen(self) -> Iterator[None]:
        token = CHOSEN.set(self)
        try:
            yield
        finally:
            CHOSEN.reset(token)

    @contextmanager
    def running(self) -> Iterator[None]:
        """What happens in this block is undone after it."""
        restore = (self._gpio.checkpoint(), self.pins.checkpoint(), self._checkpoint())
        with self._standing_in():
            try:
                yield
            finally:
                for timer in [*self.timers]:
                    timer.cancel()
                self.timers.clear()
                for step in restore:
                    step()

    def transfer(self, bus: int, frame: Sequence[int], speed_hz: int) -> list[int]:
        with self.lock:
            answer = super().transfer(bus, frame, speed_hz)
            high = self.chip.irq_level(self.clock.now + _TRANSFER_US)
        if high != self._irq_high:
            self._irq_high = high
            self._irq.drive(high)
        if frame[0] == reg.BIT_FRAMING << 1 and frame[-1] & reg.START_SEND:
            self._wait(self._why_no_tag())
        return answer

    @contextmanager
    def _standing_in(self) -> Iterator[dict[str, ModuleType]]:
        theirs, Device.pin_factory = Device.pin_factory, self.pins
        try:
            with importing(self._modules) as imported:
                yield imported
        finally:
            Device.pin_factory = theirs

    def _checkpoint(self) -> Callable[[], None]:
        registers, field_on = bytes(self.chip.registers), self.chip.antenna.on
        spot, antenna = self.spot, self.chip.antenna

        def restore() -> None:
            with self.lock:
                spot.clear()
                spot.ghosts.clear()
                spot.mend()
                self.world.random.seed(0)
                antenna.memories.clear()
                antenna.notice_tags(self.clock.now)
                self.drive(RST, True)
                self.chip.transfer([reg.READ], self.clock.now)  # It sees any loss of power now.
                self.chip.registers[:] = registers
                antenna.switch(field_on, self.clock.now)
            self.patience = Patience()

        return restore

    def _wait(self, cause: str) -> None:
        if self.timers:
            self.patience.renew()
        else:
            self.patience.try_again(cause)

    def _overhear(self, frame: bytes, reply: Reply | None) -> None:
        if reply and len(reply.data) >= _UID_REPLY and not (reply.damaged or reply.collision):
            self.patience.renew()

    def _why_no_tag(self) -> str:
        spot = self.spot
        if not spot.plugged:
            return "the reader is unplugged."
        if not self.chip.antenna.on:
            return "the reader's field is off. It is not set up, or has lost its settings."
        if not spot.uids:
            return 'there is no tag on the reader. Lay one with rc522.place("DEADBE01").'
        if len(spot.uids) > 1:
            return "several tags lie on the reader, and collide. Call rc522.remove() first."
        if spot.miss_rate or spot.garble_rate:
            return "its reads are missed or garbled."
        return f"the tag gives no UID. Is it halted, the cipher left on, or IRQ not on GPIO {IRQ}?"
