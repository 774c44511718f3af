"""As much of a Pico's MicroPython as the firmware uses, so that CPython can run it unchanged."""

import builtins
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from operator import sub
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from companion.devices.firmware_folder import FIRMWARE
from companion.devices.pinout import PICO
from companion.simulator.chip.board import Board

_POLLIN, _POLLOUT = 1, 4


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, board: Board, number: int) -> None:
        self._board = board
        self._number = number
        self._level = 1
        self._handler: Callable[[Pin], None] | None = None

    def init(self, *settings: int, value: int | None = None) -> None:
        self.value(value)

    def irq(self, handler: Callable[["Pin"], None] | None, *_: int, hard: bool = False) -> None:
        self._handler = handler

    def value(self, level: int | None = None) -> int:
        if level is not None and level != self._level:
            self._level = level
            self._board.drive(self._number, bool(level))
            if self._handler:
                self._handler(self)
        return self._level


class _PinClass:
    """`machine.Pin`, which gives the same object whenever it is given the same number."""

    def __init__(self, pins: dict[int, Pin]) -> None:
        self._pins = pins

    def __call__(self, number: int, *settings: int, value: int | None = None) -> Pin:
        if number not in self._pins:
            raise ValueError("invalid pin")
        self._pins[number].init(*settings, value=value)
        return self._pins[number]

    def __getattr__(self, constant: str) -> Any:
        return getattr(Pin, constant)


class _Spi:
    def __init__(self, board: Board, bus: int, baudrate: int, **pins: Pin) -> None:
        if bus not in (0, 1) or not baudrate:
            raise ValueError("bad SPI bus")
        self._board, self._bus, self._baudrate = board, bus, baudrate

    def write_readinto(self, sent: bytearray, received: bytearray) -> None:
        received[:] = self._board.transfer(self._bus, sent, self._baudrate)


class _Poll:
    def __init__(self, received: deque[int]) -> None:
        self._received = received

    def register(self, stream: object, event: int) -> None:
        self._event = event

    def poll(self, timeout: int) -> bool:
        return self._event == _POLLOUT or bool(self._received)


class Pico:
    """One boot. Its ticks never wrap and its watchdog never bites, as a rig may skip whole days."""

    def __init__(self, board: Board) -> None:
        self.pins = {number: Pin(board, number) for number in PICO.pins}
        self._received: deque[int] = deque()
        self._sent = bytearray()
        usb = SimpleNamespace(
            buffer=SimpleNamespace(
                read=lambda _: (self._received.popleft(),), write=self._sent.extend
            )
        )
        self._modules: dict[str, Any] = {
            "machine": SimpleNamespace(
                Pin=_PinClass(self.pins),
                SPI=partial(_Spi, board),
                WDT=lambda timeout: SimpleNamespace(feed=lambda: None),
            ),
            "select": SimpleNamespace(
                poll=partial(_Poll, self._received), POLLIN=_POLLIN, POLLOUT=_POLLOUT
            ),
            "sys": SimpleNamespace(stdin=usb, stdout=usb),
            "time": SimpleNamespace(ticks_us=lambda: board.clock.now, ticks_diff=sub),
        }
        self._hub = self._import("hub").Hub()

    def step(self, received: bytes) -> tuple[bytes, int]:
        """One turn of the firmware's main loop: what it sent, and how long it would now sleep."""
        self._received.extend(received)
        wait = self._hub.step()
        sent = bytes(self._sent)
        self._sent.clear()
        return sent, wait

    def _import(self, name: str, *context: Any) -> Any:
        """Each Pico has its own copy of the firmware's modules, and `sys.modules` has none."""
        if name not in self._modules:
            if not (code := _firmware_code(name)):
                return builtins.__import__(name, *context)
            module = self._modules[name] = ModuleType(name)
            vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
            exec(code, vars(module))
        return self._modules[name]


@cache
def _firmware_code(name: str) -> CodeType | None:
    path = FIRMWARE / f"{name}.py"
    return compile(path.read_bytes(), path, "exec") if path.exists() else None
