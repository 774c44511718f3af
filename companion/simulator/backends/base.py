"""A back end that runs on a simulated clock, one step at a time and with no threads."""

from abc import ABC, abstractmethod

from companion.core.clock import SimulatedClock
from companion.devices.backend import Report
from companion.devices.table_file import TableFile
from companion.portable.schedule import Schedule
from companion.sensing.signals import PADS, READERS, Button, Scan, Signal
from companion.simulator.world import World

SELECT_PINS = dict(zip(READERS, (5, 6, 12, 13, 16, 22, 23, 24, 25, 26), strict=True))
_ALL_SELECTS = SELECT_PINS | dict(zip(PADS, (14, 15), strict=True))
BUTTON_PINS = dict(zip(Button, (17, 27, 4, 2, 3), strict=True))


class SimulatedBackend(ABC):
    """A `Backend`. Each kind says how it polls, and how its buttons are wired."""

    def __init__(self, world: World, clock: SimulatedClock, readers: tuple[str, ...]) -> None:
        self.readers, self._world, self._clock = readers, world, clock
        self._schedule = Schedule(readers)
        self._report: Report | None = None

    def start(self, report: Report) -> None:
        self._report = report

    def expect(self, readers: frozenset[str], only: bool = False) -> None:
        self._schedule.expect(readers, only)

    def examine(self, on: bool) -> None:
        self._schedule.examining = on

    def close(self) -> None:
        self._report = None

    @abstractmethod
    def step(self) -> int:
        """Run until the poll scheduler next has to wait, and say for how many microseconds.

        A step moves the clock only by the time its bus transfers take. The caller may wait far
        longer than it is told, between any two steps: that is how idle time is skipped.
        """

    @abstractmethod
    def set_contact(self, button: Button, closed: bool) -> None:
        """Close or open a button's contact now. The back end's own debouncing sees the edge."""

    def _send(self, signal: Signal | Scan) -> None:
        if self._report:
            self._report(signal)


def table_with(readers: tuple[str, ...], wiring: str) -> TableFile:
    return TableFile(wiring, {reader: _ALL_SELECTS[reader] for reader in readers}, BUTTON_PINS)
