"""The back end for readers that are plugged in by USB."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Protocol

from companion.devices.backend import Report, ThreadedBackend, to_poll
from companion.portable.answers import FAULT
from companion.sensing.signals import ChipTest, Obstacle, Scan, Signal

TICK_SECONDS = 0.02


class UsbReaders(Protocol):
    """All the readers of one kind. They look for a lost device by themselves."""

    def look(self) -> tuple[Mapping[str, str | Obstacle], list[Scan]]:
        """Each reader's answer to a poll, and what was typed since the last look."""

    def close(self) -> None: ...


def sweep(readers: UsbReaders, now: int, examining: bool) -> Iterator[Signal | Scan]:
    answers, scans = readers.look()
    for reader, answer in answers.items():
        obstacle = answer if isinstance(answer, Obstacle) else None
        if examining:
            yield ChipTest(now, reader, None, obstacle is None, obstacle)
        yield to_poll(now, reader, FAULT if obstacle else answer)
    yield from scans


class UsbBackend(ThreadedBackend):
    """A `Backend`. It starts even with no reader, which reports FAULT until it is plugged in."""

    def start(self, report: Report) -> None:
        readers = self._opened.enter_context(closing(self._open()))
        self._closing.clear()

        def poll() -> None:
            while not self._closing.wait(TICK_SECONDS):
                for signal in sweep(readers, self._clock.now, self._examining):
                    report(signal)

        self._run_until_closed(poll, report)

    def _open(self) -> UsbReaders:
        if self._table.wiring == "keyboard":
            from companion.devices.typing_readers import TypingReaders

            return TypingReaders(self._table, self._clock)
        from companion.devices.pcsc import PcscReaders, PcscService

        return PcscReaders(self._table, self._clock, PcscService(self._clock))
