"""All that the rest of the program knows about readers and buttons."""

from collections.abc import Callable
from typing import Protocol

from companion.sensing.signals import Signal

Report = Callable[[Signal], None]


class Backend(Protocol):
    @property
    def readers(self) -> tuple[str, ...]:
        """The readers that are fitted, in the order of `signals.READERS`."""

    def start(self, report: Report) -> None:
        """Begin to call `report`, from any thread. Raises CompanionError if the wiring cannot."""

    def expect(self, readers: frozenset[str]) -> None:
        """Look at these readers more often: the game is waiting for something there."""

    def examine(self, on: bool) -> None:
        """Poll in plain sweeps, and report a `ChipTest` before each poll."""

    def close(self) -> None:
        """Switch the fields off and let go of the pins. Safe to call twice."""
