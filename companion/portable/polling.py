"""The endless round of polls. Whoever runs it does the waiting."""

from .answers import FAULT
from .iso14443 import REST_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping

    from .reader import Reader
    from .schedule import Schedule

START_UP_US = 50_000
_PULSE_US = 1_000
# A reader gets this many polls to recover by itself, before all are reset for its sake.
_FAULTS_BEFORE_PULSE = 4
# Polls between two pulses, each of which blinds the table for a moment: a second to a minute.
_SHORTEST_GAP = 100
_LONGEST_GAP = 6_400


class _Recovery:
    """When to pulse the reset line: soon for a new fault, and ever more rarely if that fails."""

    def __init__(self) -> None:
        self._faults: dict[str, int] = {}
        self._polls = 0
        self._gap = _SHORTEST_GAP

    def calls_for_pulse(self, reader: str, answer: str) -> bool:
        self._polls += 1
        if answer != FAULT:
            if self._faults.pop(reader, 0) and not self._faults:
                self._gap = _SHORTEST_GAP
            return False
        self._faults[reader] = self._faults.get(reader, 0) + 1
        if self._faults[reader] < _FAULTS_BEFORE_PULSE or self._polls < self._gap:
            return False
        self._polls, self._gap = 0, min(2 * self._gap, _LONGEST_GAP)
        return True


def start_up(
    readers: "Iterable[Reader]", set_reset: "Callable[[bool], None] | None" = None
) -> "Iterator[int]":
    """Reset every chip: a program that was killed may have left a field on."""
    for reader in readers:
        reader.reset()
    if set_reset:
        set_reset(False)
        yield _PULSE_US
        set_reset(True)
    yield START_UP_US


def poll_forever(
    readers: "Mapping[str, Reader]",
    schedule: "Schedule",
    report: "Callable[[str, str], None]",
    report_chip: "Callable[[str, int, bool], None] | None" = None,
    set_reset: "Callable[[bool], None] | None" = None,
) -> "Iterator[int]":
    """Call `report` with a reader's name and its answer as each poll ends.

    While the schedule is examining, `report_chip` first gets its version and read-back test.
    `set_reset` drives the RST line that all readers share, high for True.
    """
    yield from start_up(readers.values(), set_reset)
    recovery = _Recovery()
    previous = None
    while True:
        name = schedule.next_reader()
        if name == previous:
            yield REST_US
        if schedule.examining and report_chip:
            report_chip(name, readers[name].version(), readers[name].reads_back())
        answer = yield from readers[name].poll()
        schedule.record(name, answer)
        report(name, answer)
        previous = name
        if set_reset and recovery.calls_for_pulse(name, answer):
            yield from start_up(readers.values(), set_reset)
