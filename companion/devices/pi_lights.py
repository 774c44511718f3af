"""A chain of lights on two of a Pi's pins. It has no timing to meet, so it waits for the radio."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

from companion.core.clock import Clock
from companion.devices.gpio import open_output
from companion.devices.table_file import TableFile
from companion.portable.iso14443 import GUARD_US
from companion.portable.light_frames import dark, light_frame


class PiLights:
    """Set `colours` at any time. Raises CompanionError if the pins cannot be had."""

    def __init__(self, table: TableFile, clock: Clock, pin_factory: Any = None) -> None:
        self.colours = self._dark = dark(len(table.readers))
        self._clock = clock
        # Not known at first: a program that was killed may have left them on.
        self._shown: bytes | None = None
        self._unsent: deque[int] = deque()
        with ExitStack() as opened:
            self._data_pin, self._clock_pin = (
                opened.enter_context(
                    open_output(table.light_pins[job], f"the lights' {job}", False, pin_factory)
                ).pin
                for job in ("data", "clock")
            )
            self._opened = opened.pop_all()

    def filling(self, waits: Iterable[int]) -> Iterator[int]:
        """Use up to half of each long wait, and give what is left of it."""
        for wait in waits:
            began = self._clock.now
            if self.colours != self._shown and not self._unsent:
                self._shown = self.colours
                self._unsent.extend(light_frame(self.colours))
            while self._unsent and wait >= GUARD_US and self._clock.now - began < wait // 2:
                self._send(self._unsent.popleft())
            yield max(0, began + wait - self._clock.now)

    def close(self) -> None:
        with self._opened:
            for byte in light_frame(self._dark):
                self._send(byte)

    def _send(self, byte: int) -> None:
        level = None
        for place in reversed(range(8)):
            if (bit := bool(byte >> place & 1)) != level:
                self._data_pin.state = level = bit
            self._clock_pin.state = True
            self._clock_pin.state = False
