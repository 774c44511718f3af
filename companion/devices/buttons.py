"""The bell and the buttons: contacts between a GPIO pin and ground."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from companion.core.clock import Clock, microseconds
from companion.devices.backend import Report
from companion.devices.gpio import claiming, default_pin_factory
from companion.portable.debounce import QUIET_US, Debouncer
from companion.sensing.signals import Button, WiredPress


class _Contact:
    def __init__(self, button: Button, pin: Any, clock: Clock, report: Report) -> None:
        self._button = button
        self._clock = clock
        self._report = report
        self._debouncer = Debouncer(button, closed=not pin.state)
        self._ticks_diff = pin.factory.ticks_diff
        self._last_ticks: float | None = None
        self._edge_time = 0
        # gpiozero's own `bounce_time` would delay every press and swallow a struck bell.
        pin.edges = "both"
        pin.when_changed = self._on_edge

    def _on_edge(self, ticks: float, level: int) -> None:
        # The edges' own ticks keep their spacing even when this callback runs late.
        if self._last_ticks is not None:
            gap = microseconds(self._ticks_diff(ticks, self._last_ticks))
            self._edge_time += gap if gap >= 0 else QUIET_US[self._button]
        self._last_ticks = ticks
        if self._debouncer.edge(not level, self._edge_time):
            self._report(WiredPress(self._clock.now, self._button))


class Buttons:
    """Reports presses from gpiozero's thread until it is closed."""

    def __init__(
        self, pins: Mapping[Button, int], clock: Clock, report: Report, pin_factory: Any = None
    ) -> None:
        # gpiozero holds its callbacks weakly, so the contacts must be kept here.
        self._contacts = []
        with ExitStack() as opened:
            for button, pin in pins.items():
                pin_factory = pin_factory or default_pin_factory()
                from gpiozero import InputDevice

                with claiming(pin, f"the {button} button"):
                    device = InputDevice(pin, pull_up=True, pin_factory=pin_factory)
                    opened.callback(device.close)
                    self._contacts.append(_Contact(button, device.pin, clock, report))
                    opened.callback(setattr, device.pin, "when_changed", None)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()
