"""Turns the hub's `state` lines into polls and presses: each once, even if lines are lost."""

import re
from operator import attrgetter

from companion.devices.backend import to_poll
from companion.devices.table_file import TableFile
from companion.portable.answers import EMPTY, FAULT, GARBLED, SEVERAL
from companion.portable.hub_lines import Line, number
from companion.portable.schedule import EMPTY_READS
from companion.sensing.signals import Button, ChipTest, Signal, WiredPress

_ANSWER = re.compile(f"{EMPTY}|{GARBLED}|{SEVERAL}|{FAULT}|[0-9A-F]{{8}}([0-9A-F]{{6}}){{0,2}}")
# Sensing has no use for a longer run.
_LONGEST_CATCH_UP = EMPTY_READS
# The hub's clock and ours drift apart by less than one microsecond in this many.
_DRIFT = 5_000


class Ledger:
    def __init__(self, table: TableFile) -> None:
        self.press_count = 0
        self._buttons = table.button_pins
        self._latest = dict.fromkeys(table.readers, (0, ""))
        self._hub_time = 0
        self._offset: int | None = None

    def news(self, state: Line, now: int) -> list[Signal]:
        """What is new in a `state` line, on the host's clock. ValueError changes nothing."""
        hub_time = number(state.value("now"))
        polls = [
            (reader, number(count), number(run), number(at), answer)
            for reader, count, run, at, answer in state.each("poll", 5)
            if reader in self._latest
        ]
        presses = [(number(count), name, number(at)) for count, name, at in state.each("press", 3)]
        chips = [(name, number(version), ok == "1") for name, version, ok in state.each("chip", 3)]
        offset = self._synchronise(hub_time, now)

        signals: list[Signal] = []
        for reader, count, run, at, answer in polls:
            if count > self._latest[reader][0]:
                stamp = min(at, hub_time) + offset
                answers = self._catch_up(reader, count, run, answer)
                signals += [to_poll(stamp, reader, each) for each in answers]
        for count, name, at in presses:
            if count > self.press_count:
                self.press_count = count
                if name in self._buttons:
                    signals.append(WiredPress(min(at, hub_time) + offset, Button(name)))
        signals += [ChipTest(hub_time + offset, *chip) for chip in chips if chip[0] in self._latest]
        return sorted(signals, key=attrgetter("at"))

    def _synchronise(self, hub_time: int, now: int) -> int:
        """A line can be late but never early, so the quickest one tells how the clocks differ."""
        offset = now - hub_time
        if self._offset is not None:
            offset = min(offset, self._offset + (hub_time - self._hub_time) // _DRIFT + 1)
        self._hub_time, self._offset = hub_time, offset
        return offset

    def _catch_up(self, reader: str, count: int, run: int, answer: str) -> list[str]:
        """The polls since the last line. Only the latest run of equal answers is known."""
        answer = answer if _ANSWER.fullmatch(answer) else GARBLED
        counted, previous = self._latest[reader]
        self._latest[reader] = (count, answer)
        answers = [answer] * min(count - counted, run, _LONGEST_CATCH_UP)
        if count - counted > run and answer == previous:
            # Something else came between, unseen. Two runs must not pass for one.
            return [FAULT if answer == GARBLED else GARBLED, *answers]
        return answers
