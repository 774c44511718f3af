"""MicroPython's `machine` module on a Pico, as strict as its source for the RP2040."""

from collections.abc import Callable
from types import SimpleNamespace

from companion.simulator.chip.board import Board

_GPIO_COUNT = 30
_LONGEST_WATCHDOG_MS = 8388
# A pin can do one SPI job, given by the lowest two bits of its number.
_SPI_JOBS = {"miso": 0, "sck": 2, "mosi": 3}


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


class PicoMachine:
    def __init__(self, board: Board) -> None:
        self.pins = [Pin(board, number) for number in range(_GPIO_COUNT)]
        self.Pin = _PinClass(self.pins)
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
