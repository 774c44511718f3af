"""The bell and the buttons: contacts between a GPIO pin and ground."""

import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

from companion.core.clock import Clock, microseconds
from companion.devices.backend import Report
from companion.devices.gpio import claiming, default_pin_factory
from companion.portable.debounce import QUIET_US, Debouncer
from companion.sensing.signals import Button, ContactTest, WiredPress

# In seconds: when to see whether a contact has stayed closed.
_LOOK_AGAIN_IN = 0.001
Later = Callable[[Callable[[], None]], None]


def _on_a_timer(work: Callable[[], None]) -> None:
    threading.Timer(_LOOK_AGAIN_IN, work).start()


class _Contact:
    def __init__(
        self, button: Button, pin: Any, clock: Clock, report: Report, later: Later
    ) -> None:
        self._button, self._clock, self._report, self._later = button, clock, report, later
        self._pin = pin
        self._lock = threading.Lock()
        # By our clock. The debouncer's times come from the edges' own ticks.
        self._closed_at = 0
        self._debouncer = Debouncer(button, closed=not pin.state)
        self._ticks_diff = pin.factory.ticks_diff
        self._last_ticks: float | None = None
        self._edge_time = 0
        # gpiozero's own `bounce_time` would delay every press and swallow a struck bell.
        pin.edges = "both"
        pin.when_changed = self._on_edge

    @property
    def is_closed(self) -> bool:
        return not self._pin.state

    def close(self) -> None:
        with self._lock:
            self._pin.when_changed, self._debouncer.unsure_since = None, None

    def _on_edge(self, ticks: float, level: int) -> None:
        with self._lock:
            # The edges' own ticks keep their spacing even when this callback runs late.
            if self._last_ticks is not None:
                gap = microseconds(self._ticks_diff(ticks, self._last_ticks))
                self._edge_time += gap if gap >= 0 else QUIET_US[self._button]
            self._last_ticks = ticks
            if self._debouncer.edge(not level, self._edge_time) is not None:
                self._report(WiredPress(self._closed_at, self._button))
            if not level:
                self._closed_at = self._clock.now
                self._later(self._look)

    def _look(self) -> None:
        """If the pin is open by now, its opening edge is on the way, and that will decide."""
        with self._lock:
            if self._debouncer.unsure_since is None or self._pin.state:
                return
            closed_for = self._clock.now - self._closed_at
            if self._debouncer.look(self._edge_time + closed_for) is not None:
                self._report(WiredPress(self._closed_at, self._button))


class Buttons:
    """Reports presses from gpiozero's thread until it is closed."""

    def __init__(
        self,
        pins: Mapping[Button, int],
        clock: Clock,
        report: Report,
        pin_factory: Any = None,
        later: Later = _on_a_timer,
    ) -> None:
        # gpiozero holds its callbacks weakly, so the contacts must be kept here.
        self._contacts: dict[Button, _Contact] = {}
        self._clock, self._report = clock, report
        with ExitStack() as opened:
            for button, pin in pins.items():
                pin_factory = pin_factory or default_pin_factory()
                from gpiozero import InputDevice

                with claiming(pin, f"the {button} button"):
                    device = InputDevice(pin, pull_up=True, pin_factory=pin_factory)
                    opened.callback(device.close)
                    self._contacts[button] = _Contact(button, device.pin, clock, report, later)
                    opened.callback(self._contacts[button].close)
            self._opened = opened.pop_all()

    def test(self) -> None:
        closed = (button for button, contact in self._contacts.items() if contact.is_closed)
        self._report(ContactTest(self._clock.now, frozenset(closed)))

    def close(self) -> None:
        self._opened.close()
