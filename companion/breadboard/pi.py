"""A simulated Pi with two readers and a display, wired as the tutorials wire them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import RLock, Timer
from time import monotonic
from types import ModuleType

from gpiozero import Device

from companion.breadboard.lcd import Lcd
from companion.breadboard.libraries import tutorial_modules
from companion.breadboard.own_clock import OwnClock, spend
from companion.breadboard.pins import Pins
from companion.breadboard.program import Program
from companion.core.clock import SimulatedClock
from companion.core.errors import CompanionError
from companion.portable import registers as reg
from companion.portable.iso14443 import GUARD_US
from companion.sensing.signals import READER_NAMES
from companion.simulator.chip.antenna import Reply
from companion.simulator.chip.board import Board
from companion.simulator.chip.imports import importing
from companion.simulator.chip.memory import Memory
from companion.simulator.chip.rpi_gpio import Gpio
from companion.simulator.chip.stand_ins import pi_modules
from companion.simulator.world import Spot, World

# Fewer tries than this are no loop, however far apart they are.
_TRIES = 10
# A program that catches every Exception and reads on is stopped at last by SystemExit.
_WARNINGS = 2
CE0, CE1, IRQ, RST = 8, 7, 24, 25
_SELECTS = dict(zip(READER_NAMES, (CE0, CE1), strict=False))
# On a program's own clock. With no tag, `mfrc522` asks the chip 2,000 times before it gives up.
_POLL_SECONDS, _EMPTY_POLL_SECONDS = 0.02, 0.1
# On the chip's clock. The stock drivers leave a tag no time to wake, and real tags forgive that.
_TRANSFER_US = GUARD_US
_UID_REPLY = 5
_READ_IRQS = reg.READ | reg.COM_IRQ << 1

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
                " To test an endless loop, do not import it: use rc522.run."
            )


class Pi(Board):
    def __init__(self) -> None:
        self.world = World()
        super().__init__(
            self.world, SimulatedClock(), _SELECTS, host_us=_TRANSFER_US, reset_pin=RST
        )
        self.drive(RST, True)
        # These two are in the order of the readers' SPI device numbers.
        self._chips = [*self.chips.values()]
        self.spots = [self.world.spots[name] for name in self.chips]
        self.memories: dict[str, Memory] = {}
        for chip in self._chips:
            chip.eavesdropper, chip.antenna.memories = self._overhear, self.memories
        self.lock, self.patience, self.pins, self.lcd = RLock(), Patience(), Pins(self), Lcd()
        self.on_first_use: Callable[[int], None] = lambda reader: None
        self._last: tuple[int | None, Sequence[int], list[int]] = (None, (), [])
        self._settled = False
        self._used: set[int] = set()
        self._given_tags: set[int] = set()
        # What is still to happen, in the order in which it was asked for.
        self._timers: dict[Timer, Callable[[], None]] = {}
        self._program: Program | None = None
        self._irq, self._irq_high = self.pins.pin(IRQ), [True] * len(self._chips)
        self._gpio = Gpio(self.pins, lambda: self._wait("nothing presses a button."))
        self._stand_ins = pi_modules(self, self._gpio) | tutorial_modules(self, self.pins, self.lcd)
        self._modules = self._stand_ins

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
        parts = (self._gpio, self.pins, self.lcd)
        restore = [*(part.checkpoint() for part in parts), self._checkpoint()]
        with self._standing_in():
            try:
                yield
            finally:
                self._take_timers()
                for step in restore:
                    step()

    def later(self, seconds: float, change: Callable[[], None]) -> None:
        """In real seconds, unless `run` comes first and takes it onto the program's clock."""

        def when_due() -> None:
            try:
                change()
            finally:
                self._timers.pop(timer, None)

        timer = Timer(seconds, when_due)
        timer.daemon = True
        self._timers[timer] = change
        timer.start()

    def run(self, path: Path, typed: str) -> str:
        timers = self._take_timers()
        program = Program(path, self.patience.seconds)
        for timer, change in timers.items():
            program.clock.call_later(timer.interval, change)
        self._gpio.cleanup()
        self.pins.free()
        self._used.clear()
        self._program = program
        with importing(self._stand_ins):
            printed = program.run(typed)
        if self._used == {1} and self._given_tags == {0}:
            raise CompanionError(
                f"{path.name} uses only the reader on CE1, which had no tag. {_lay_one(1)}"
            )
        return printed

    def lay(self, uid: str, reader: int) -> None:
        with self.lock:
            self._given_tags.add(reader)
            if uid not in self.spots[reader].uids:
                self.world.put(uid, [*self.chips][reader])
            self._notice_tags()

    def lift(self, spots: Sequence[Spot]) -> None:
        with self.lock:
            for spot in spots:
                spot.clear()
            self._notice_tags()

    def exchange(self, bus: int, select: int | None, frame: Sequence[int], hz: int) -> list[int]:
        if self._settled and self._last[:2] == (select, frame):
            return self._last[2]
        reader = int(select == CE1)
        sends = frame[0] == reg.BIT_FRAMING << 1 and frame[-1] & reg.START_SEND
        # Every poll begins with a short frame.
        if sends and frame[-1] & reg.LAST_BITS:
            spend(_POLL_SECONDS if self.spots[reader].uids else _EMPTY_POLL_SECONDS)
        with self.lock:
            answer = super().exchange(bus, select, frame, hz)
            high = self._chips[reader].irq_level(self.clock.now + _TRANSFER_US)
        # Once the chip has timed out, asking it again changes nothing. That is most of an idle run.
        timed_out = frame[0] == _READ_IRQS and answer[-1] & reg.TIMER_IRQ
        self._settled = bool(timed_out) and self._last == (select, frame, answer)
        self._last = (select, frame, answer)
        if reader not in self._used:
            self._used.add(reader)
            self.on_first_use(reader)
        if high != self._irq_high[reader]:
            self._irq_high[reader] = high
            self._irq.drive(high)
        if sends:
            self._wait(self._why_no_tag(reader))
        return answer

    def _notice_tags(self) -> None:
        for chip in self._chips:
            chip.antenna.notice_tags(self.clock.now)

    def _take_timers(self) -> dict[Timer, Callable[[], None]]:
        timers, self._timers = self._timers.copy(), {}
        for timer in timers:
            timer.cancel()
        return timers

    @contextmanager
    def _standing_in(self) -> Iterator[dict[str, ModuleType]]:
        theirs, Device.pin_factory = Device.pin_factory, self.pins
        try:
            with importing(self._modules) as imported:
                yield imported
        finally:
            Device.pin_factory = theirs

    def _checkpoint(self) -> Callable[[], None]:
        settings = [(chip, bytes(chip.registers), chip.antenna.on) for chip in self._chips]

        def restore() -> None:
            with self.lock:
                for spot in self.spots:
                    spot.ghosts.clear()
                    spot.mend()
                self.world.random.seed(0)
                self.memories.clear()
                self.lift(self.spots)
                self.drive(RST, True)
                for chip, registers, field_on in settings:
                    chip.transfer([reg.READ], self.clock.now)  # It sees any loss of power now.
                    chip.registers[:] = registers
                    chip.antenna.switch(field_on, self.clock.now)
            self._given_tags.clear()
            self._settled = False
            self.patience, self._program = Patience(), None

        return restore

    def _wait(self, cause: str) -> None:
        if self._timers or OwnClock.current():
            self.patience.renew()
        else:
            self.patience.try_again(cause)

    def _overhear(self, frame: bytes, reply: Reply | None) -> None:
        if reply and len(reply.data) >= _UID_REPLY and not (reply.damaged or reply.collision):
            self.patience.renew()

    def _why_no_tag(self, reader: int) -> str:
        spot = self.spots[reader]
        if not spot.plugged:
            return "the reader is unplugged."
        if not self._chips[reader].antenna.on:
            return "the reader's field is off. It is not set up, or has lost its settings."
        if not spot.uids:
            return f"there is no tag on the reader on CE{reader}. {_lay_one(reader)}"
        if len(spot.uids) > 1:
            return "several tags lie on the reader, and collide. Call rc522.remove() first."
        if spot.miss_rate or spot.garble_rate:
            return "its reads are missed or garbled."
        return f"the tag gives no UID. Is it halted, the cipher left on, or IRQ not on GPIO {IRQ}?"


def _lay_one(reader: int) -> str:
    where = f", reader={reader}" if reader else ""
    return f'Lay one with rc522.place("DEADBE01"{where}).'
