"""A back end that runs on a simulated clock, one step at a time and with no threads."""

from typing import Protocol

from companion.devices.backend import Backend
from companion.sensing.signals import Button


class SimulatedBackend(Backend, Protocol):
    def step(self) -> int:
        """Run until the poll scheduler next has to wait, and say for how many microseconds.

        A step moves the clock only by the time its bus transfers take. The caller may wait far
        longer than it is told, between any two steps: that is how idle time is skipped.
        """

    def set_contact(self, button: Button, closed: bool) -> None:
        """Close or open a button's contact now. The back end's own debouncing sees the edge."""
