"""The endless round of polls. Whoever runs it does the waiting."""

from .iso14443 import REST_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping

    from .reader import Reader
    from .schedule import Schedule

START_UP_US = 50_000


def start_up(readers: "Iterable[Reader]") -> "Iterator[int]":
    """Reset every chip: a program that was killed may have left a field on."""
    for reader in readers:
        reader.reset()
    yield START_UP_US


def poll_forever(
    readers: "Mapping[str, Reader]",
    schedule: "Schedule",
    report: "Callable[[str, str], None]",
    report_chip: "Callable[[str, int, bool], None] | None" = None,
) -> "Iterator[int]":
    """Call `report` with a reader's name and its answer as each poll ends.

    While the schedule is examining, `report_chip` first gets its version and read-back test.
    """
    yield from start_up(readers.values())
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
