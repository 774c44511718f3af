"""What a Pi's libraries would be, if the Pi were wired to a `Board`."""

import errno
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from companion.clock import SECOND
from companion.simulator.chip.board import Board

# The select that the kernel itself lowers for each bus and device.
_KERNEL_SELECTS = {(0, 0): 8, (0, 1): 7, (1, 0): 18}
# These bind `spidev` and `RPi.GPIO` as they are imported, so each board needs its own copy.
_DRIVER_PACKAGES = ("mfrc522", "pirc522")


class SpiDev:
    def __init__(self, board: Board) -> None:
        self.mode = 0
        self.max_speed_hz = 125_000_000  # a Pi's default, and far too fast for the chip
        self._board = board
        self._bus = 0
        self._select: int | None = None

    def open(self, bus: int, device: int) -> None:
        if (bus, device) not in _KERNEL_SELECTS:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        self._bus = bus
        self._select = _KERNEL_SELECTS[bus, device]

    def close(self) -> None:
        self._select = None

    def xfer2(self, frame: Sequence[int]) -> list[int]:
        if self._select is None:
            raise OSError(errno.EBADF, "Bad file descriptor")
        if self.mode != 0:
            return [0] * len(frame)
        board = self._board
        board.drive(self._select, False)
        answer = board.transfer(self._bus, frame, self.max_speed_hz)
        board.drive(self._select, True)
        return answer


class _BoardPin(MockPin):  # type: ignore[misc]
    """A mock pin that keeps no history, and whose edges carry the board's time."""

    _state: bool

    def _set_state(self, value: bool) -> None:
        self._state = value
        self._factory.board.drive(self._number, value)

    def _change_state(self, value: bool) -> bool:
        changed = value != self._state
        self._state = value
        return changed

    def _call_when_changed(self) -> None:
        self._last_change = self._factory.board.clock.now / SECOND
        super()._call_when_changed()


class BoardPins(MockFactory):  # type: ignore[misc]
    """A private gpiozero pin factory whose outputs reach the board's selects."""

    def __init__(self, board: Board) -> None:
        super().__init__(revision="a02082", pin_class=_BoardPin)
        self.board = board


def _module(name: str, **members: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def _ignore(*args: object, **keywords: object) -> None:
    """The model has no reset or interrupt line, and one way of numbering pins."""


def pi_modules(board: Board) -> dict[str, ModuleType]:
    """`spidev`, and as much of `RPi.GPIO` as the stock drivers call."""
    ignored = ("getmode", "setmode", "setup", "cleanup", "add_event_detect")
    constants = {"OUT": 0, "IN": 1, "BOARD": 10, "BCM": 11, "PUD_UP": 22, "FALLING": 32}
    gpio = _module("RPi.GPIO", output=board.drive, **constants, **dict.fromkeys(ignored, _ignore))
    return {
        "spidev": _module("spidev", SpiDev=partial(SpiDev, board)),
        "RPi": _module("RPi", GPIO=gpio),
        "RPi.GPIO": gpio,
    }


@contextmanager
def standing_in(board: Board) -> Iterator[None]:
    """Drivers imported in this block talk to `board` for life. `sys.modules` is put back after."""
    modules = pi_modules(board)

    def take_out() -> dict[str, ModuleType]:
        packages = {*modules, *_DRIVER_PACKAGES}
        names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
        return {name: sys.modules.pop(name) for name in names}

    originals = take_out()
    sys.modules.update(modules)
    try:
        yield
    finally:
        take_out()
        sys.modules.update(originals)
