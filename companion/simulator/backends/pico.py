"""As much of a Pico's MicroPython as the firmware uses, so that CPython can run it unchanged."""

import builtins
import errno
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import StringIO
from operator import sub
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from companion.core.clock import SimulatedClock
from companion.core.installing import shipped
from companion.simulator.chip.board import Board

_GPIO_COUNT = 30
_LONGEST_WATCHDOG_MS = 8388
# A pin can do one SPI job, given by the lowest two bits of its number.
_SPI_JOBS = {"miso": 0, "sck": 2, "mosi": 3}
_POLLIN, _POLLOUT = 1, 4
_USB_BUFFER_BYTES = 256
_USB_PATIENCE_US = 500_000
# What MicroPython adds to a short sleep in mid-poll, at the least, on an emulated RP2040.
_INTERPRETER_LAG_US = 60


class Pin:
    """It starts as an input that is pulled down."""

    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, board: Board, number: int) -> None:
        self.number = number
        self._board = board
        self._mode, self._latch, self._pulled_up, self._grounded = Pin.IN, 0, False, False
        self._handler: Callable[[Pin], None] | None = None
        self._trigger = 0
        board.drive(number, True)

    def init(self, mode: int, pull: int | None = None, *, value: int | None = None) -> None:
        self._mode, self._pulled_up = mode, pull == Pin.PULL_UP
        self.value(self._latch if value is None else value)

    def irq(
        self, handler: Callable[["Pin"], None] | None, trigger: int = 12, hard: bool = False
    ) -> None:
        self._handler, self._trigger = handler, trigger

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            driven = self._mode == Pin.OUT
            return self._latch if driven else int(self._pulled_up and not self._grounded)
        self._latch = level
        # Each select has a pull-up of its own, so only an output can lower it.
        self._board.drive(self.number, bool(level) or self._mode != Pin.OUT)
        return None

    __call__ = value

    def ground(self, closed: bool) -> None:
        """Not MicroPython's: move a contact between this pin and ground."""
        before, self._grounded = self.value(), closed
        edge = Pin.IRQ_FALLING if closed else Pin.IRQ_RISING
        if self.value() != before and self._handler and self._trigger & edge:
            self._handler(self)


class _Spi:
    def __init__(self, board: Board, bus: int, baudrate: int, pins: dict[str, Pin]) -> None:
        if bus not in (0, 1) or not baudrate:
            raise ValueError("bad SPI bus")
        for job, pin in pins.items():
            if (pin.number >> 3 & 1, pin.number & 3) != (bus, _SPI_JOBS[job]):
                raise ValueError(f"bad {job} pin")
        self._board, self._bus, self._baudrate = board, bus, baudrate

    def write(self, sent: bytes) -> None:
        self._board.transfer(self._bus, memoryview(sent), self._baudrate)

    def write_readinto(self, sent: bytes, received: bytearray) -> None:
        # Through a view, as anything but a buffer of the same length is refused.
        answer = self._board.transfer(self._bus, memoryview(sent), self._baudrate)
        memoryview(received)[:] = bytes(answer)


class _SoftSpi:
    def __init__(self, baudrate: int, *, sck: Pin, mosi: Pin, miso: Pin) -> None:
        self._sck, self._mosi = sck, mosi
        sck.init(Pin.OUT, value=0)
        mosi.init(Pin.OUT)
        miso.init(Pin.IN)

    def write(self, sent: bytes) -> None:
        for byte in sent:
            for place in reversed(range(8)):
                self._mosi(byte >> place & 1)
                self._sck(1)
                self._sck(0)


class _Machine:
    """The module `machine`, as strict as its source for the RP2040."""

    def __init__(self, board: Board) -> None:
        self.pins = [Pin(board, number) for number in range(_GPIO_COUNT)]
        self.Pin = _PinClass(self.pins)
        self.SoftSPI = _SoftSpi
        self._board = board

    def SPI(self, bus: int, baudrate: int, **pins: Pin) -> _Spi:
        return _Spi(self._board, bus, baudrate, pins)

    def WDT(self, timeout: int) -> SimpleNamespace:
        if timeout > _LONGEST_WATCHDOG_MS:
            raise ValueError(f"timeout exceeds {_LONGEST_WATCHDOG_MS}")
        return SimpleNamespace(feed=lambda: None)


class _PinClass:
    """`machine.Pin`, which gives the same object whenever it is given the same number."""

    def __init__(self, pins: list[Pin]) -> None:
        self._pins = pins

    def __call__(self, number: int, *settings: int, value: int | None = None) -> Pin:
        if not 0 <= number < len(self._pins):
            raise ValueError("invalid pin")
        if settings:
            self._pins[number].init(*settings, value=value)
        return self._pins[number]

    def __getattr__(self, constant: str) -> object:
        return getattr(Pin, constant)


class _Usb:
    """With a host that does not read, it fills up, keeps the writer waiting, and drops the rest."""

    def __init__(self, clock: SimulatedClock) -> None:
        self.received: deque[int] = deque()
        self.sent = bytearray()
        self.host_reads = True
        self._clock = clock

    def ready_for(self, event: int) -> bool:
        if event == _POLLIN:
            return bool(self.received)
        return self.host_reads or len(self.sent) < _USB_BUFFER_BYTES

    def readinto(self, buffer: bytearray) -> None:
        """Where a Pico would wait for more, this raises."""
        buffer[:] = [self.received.popleft() for _ in buffer]

    def write(self, data: bytes) -> None:
        self.sent += data
        if not self.host_reads and len(self.sent) > _USB_BUFFER_BYTES:
            del self.sent[_USB_BUFFER_BYTES:]
            self._clock.now += _USB_PATIENCE_US


class _Poll:
    def register(self, stream: SimpleNamespace, event: int) -> None:
        self._usb: _Usb = stream.buffer
        self._event = event

    def poll(self, timeout: int) -> bool:
        return self._usb.ready_for(self._event)

    def ipoll(self, timeout: int) -> list[bool]:
        return [self.poll(timeout)]


class Pico:
    """One boot. Its ticks never wrap and its watchdog never fires, as a test may skip days.

    `files` is its flash, which outlives it.
    """

    def __init__(self, board: Board, clock: SimulatedClock, files: dict[str, str]) -> None:
        machine = _Machine(board)
        self.pins = machine.pins
        self.usb = _Usb(clock)
        self._files = files
        stream = SimpleNamespace(buffer=self.usb)
        self._modules: dict[str, Any] = {
            "machine": machine,
            "select": SimpleNamespace(poll=_Poll, POLLIN=_POLLIN, POLLOUT=_POLLOUT),
            "sys": SimpleNamespace(stdin=stream, stdout=stream),
            "time": SimpleNamespace(
                ticks_us=lambda: clock.now, ticks_diff=sub, sleep_us=partial(_sleep, clock)
            ),
        }
        self._hub = self._import("hub").Hub()

    def step(self, received: bytes) -> tuple[bytes, int]:
        """One turn of the firmware's main loop: what it sent, and how long it would now sleep."""
        self.usb.received.extend(received)
        wait = self._hub.step()
        if not self.usb.host_reads:
            return b"", wait
        sent, self.usb.sent = bytes(self.usb.sent), bytearray()
        return sent, wait

    @contextmanager
    def _open(self, name: str, mode: str = "r") -> Iterator[StringIO]:
        if mode == "r" and name not in self._files:
            raise OSError(errno.ENOENT)
        yield (file := StringIO(self._files[name] if mode == "r" else ""))
        self._files[name] = file.getvalue()

    def _import(self, name: str, *context: Any) -> Any:
        """Each Pico has its own copy of the firmware's modules, and `sys.modules` has none."""
        if name not in self._modules:
            if not (code := _firmware_code(name)):
                return builtins.__import__(name, *context)
            module = self._modules[name] = ModuleType(name)
            own = {"__import__": self._import, "open": self._open}
            vars(module)["__builtins__"] = vars(builtins) | own
            exec(code, vars(module))
        return self._modules[name]


def _sleep(clock: SimulatedClock, duration: int) -> None:
    clock.now += max(0, duration) + _INTERPRETER_LAG_US


@cache
def _firmware_code(name: str) -> CodeType | None:
    path = shipped("firmware") / f"{name}.py"
    return compile(path.read_bytes(), path, "exec") if path.exists() else None
