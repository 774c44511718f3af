"""As much of a Pico's MicroPython as the firmware uses, so that CPython can run it unchanged."""

import builtins
import errno
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import StringIO
from operator import sub
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from companion.core.clock import SimulatedClock
from companion.devices.firmware_folder import FIRMWARE
from companion.simulator.backends.pico_machine import PicoMachine
from companion.simulator.chip.board import Board

_POLLIN, _POLLOUT = 1, 4
_USB_BUFFER_BYTES = 256
_USB_PATIENCE_US = 500_000
# What MicroPython adds to a short sleep in mid-poll, at the least, on an emulated RP2040.
_INTERPRETER_LAG_US = 60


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

    def read(self, count: int) -> bytes:
        """Where a Pico would wait for more, this raises."""
        return bytes(self.received.popleft() for _ in range(count))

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


class Pico:
    """One boot. Its ticks never wrap and its watchdog never fires, as a test may skip days.

    `files` is its flash, which outlives it.
    """

    def __init__(self, board: Board, clock: SimulatedClock, files: dict[str, str]) -> None:
        machine = PicoMachine(board)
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
    path = FIRMWARE / f"{name}.py"
    return compile(path.read_bytes(), path, "exec") if path.exists() else None
