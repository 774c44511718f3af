"""What a Pi's libraries would be, if the Pi were wired to a `Board`.

They refuse what the real ones refuse: tests/devices/test_pi_libraries.py runs on both.
"""

import errno
import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from operator import attrgetter
from types import ModuleType
from typing import Any, Self

from gpiozero.exc import PinSetInput
from gpiozero.pins.mock import MockFactory, MockPin

from companion.core.clock import SECOND
from companion.simulator.chip.board import Board
from companion.simulator.chip.imports import importing
from companion.simulator.chip.rpi_gpio import Gpio

# The select that the kernel itself lowers for each bus and device.
_KERNEL_SELECTS = {(0, 0): 8, (0, 1): 7, (1, 0): 18}
_LONGEST_FRAME = 4096
# With any other of these settings, the chip understands nothing.
_FRAMING = {"mode": 0, "bits_per_word": 8, "lsbfirst": False, "cshigh": False, "threewire": False}
_framing_of, _GOOD_FRAMING = attrgetter(*_FRAMING), (*_FRAMING.values(),)
_PI_3 = "a02082"


def _os_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


def claim(pin: int) -> None:
    if pin in (7, 8):  # The kernel holds CE0 and CE1 while SPI is on.
        raise OSError(errno.EBUSY, "GPIO busy")


class SpiDev:
    __slots__ = ("_board", "_bus", "_select", "max_speed_hz", "no_cs", *_FRAMING)
    max_speed_hz: int
    no_cs: bool

    def __init__(self, board: Board, bus: int | None = None, device: int = 0) -> None:
        self._board = board
        self._bus = 0
        self._select: int | None = None
        if bus is not None:
            self.open(bus, device)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("mode", "max_speed_hz"):
            if not isinstance(value, int) or (name == "mode" and value not in range(4)):
                raise TypeError(f"{name} cannot be {value!r}")
            if self._select is None:
                raise _os_error(errno.EBADF)
        super().__setattr__(name, value)

    def open(self, bus: int, device: int) -> None:
        if (bus, device) not in _KERNEL_SELECTS:
            raise _os_error(errno.ENOENT)
        self._bus = bus
        self._select = _KERNEL_SELECTS[bus, device]
        for name, value in _FRAMING.items():
            setattr(self, name, value)
        self.no_cs = False
        self.max_speed_hz = 125_000_000  # a Pi's default, and far too fast for the chip

    def close(self) -> None:
        self._select = None

    def xfer2(
        self, frame: Sequence[int], speed_hz: int = 0, delay_us: int = 0, bits: int = 8, /
    ) -> Sequence[int]:
        """The reply takes the place of a list's own contents."""
        if not frame:
            raise TypeError("Empty argument list.")
        if len(frame) > _LONGEST_FRAME:
            raise OverflowError(f"Argument list size exceeds {_LONGEST_FRAME} bytes.")
        sent = [byte & 0xFF for byte in frame]
        if self._select is None:
            raise _os_error(errno.EBADF)
        answer = [0] * len(sent)
        if _framing_of(self) == _GOOD_FRAMING:
            select = None if self.no_cs else self._select
            answer = self._board.exchange(self._bus, select, sent, speed_hz or self.max_speed_hz)
        if isinstance(frame, list):
            frame[:] = answer
            return frame
        return tuple(answer) if isinstance(frame, tuple) else answer

    xfer = xfer3 = xfer2

    def writebytes(self, frame: Sequence[int]) -> None:
        self.xfer2([*frame])

    writebytes2 = writebytes

    def readbytes(self, count: int) -> Sequence[int]:
        return self.xfer2([0] * count)


class _BoardPin(MockPin):  # type: ignore[misc]
    """A mock pin that keeps no history, and whose edges carry the board's time."""

    _state: bool

    def __init__(self, factory: Any, info: Any) -> None:
        super().__init__(factory, info)
        claim(self._number)

    def _set_state(self, value: bool) -> None:
        if self._function == "input":
            raise PinSetInput(f"cannot set state of pin {self!r}")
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

    def __init__(self, board: Board, pin_class: type = _BoardPin) -> None:
        super().__init__(revision=_PI_3, pin_class=pin_class)
        self.board = board


def module_of(name: str, **members: Any) -> ModuleType:
    module = module_from_spec(ModuleSpec(name, None))
    vars(module).update(members)
    return module


def pi_modules(board: Board, gpio: Gpio | None = None) -> dict[str, ModuleType]:
    gpio = gpio or Gpio(BoardPins(board))
    return {
        "spidev": module_of("spidev", SpiDev=partial(SpiDev, board)),
        "RPi": module_of("RPi", GPIO=gpio),
        "RPi.GPIO": gpio,
    }


def standing_in(board: Board) -> AbstractContextManager[object]:
    """Drivers imported in this block talk to `board` for life. `sys.modules` is put back after."""
    return importing(pi_modules(board))
