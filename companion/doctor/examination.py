"""Listens to a back end that is examining its readers."""

from collections import Counter

from companion.devices.table_file import TableFile
from companion.doctor.checkup import ButtonReport, Checkup
from companion.doctor.findings import diagnose, no_link
from companion.doctor.readings import Readings
from companion.doctor.walk import Walk
from companion.sensing.signals import ChipTest, Signal, WiredPress

_ENOUGH_POLLS = 20


class Examination:
    def __init__(self, table: TableFile) -> None:
        self._table = table
        self._readings = {reader: Readings() for reader in table.readers}
        self._presses: Counter[str] = Counter()
        self._walk = Walk((), 0)
        self._walk_begun = self._link_has_dropped = False

    def begin_walk(self, now: int) -> None:
        self._walk_begun = True
        alive = [reader for reader, seen in self._readings.items() if seen.report.reads_back]
        self._walk = Walk([*alive, *self._table.button_pins], now)
        if alive and self._readings[alive[0]].resting:
            self._walk.hear(alive[0], now)

    @property
    def wants_a_button(self) -> bool:
        return self._walk.asking in self._table.button_pins

    def note(self, signal: Signal) -> bool:
        """Whether it is time for a new `checkup`: after a press, and after each sweep."""
        if isinstance(signal, ChipTest):
            self._readings[signal.reader].note_test(signal)
            return False
        if isinstance(signal, WiredPress):
            self._presses[signal.button] += 1
            self._walk.hear(signal.button, signal.at)
            return True
        if self._readings[signal.reader].note_poll(signal):
            self._walk.hear(signal.reader, signal.at)
        if self._cut_off:
            self._link_has_dropped = True
            self._walk.abandon()
        self._walk.tick(signal.at)
        return signal.reader == self._table.readers[-1]

    @property
    def _cut_off(self) -> bool:
        return all(seen.cut_off for seen in self._readings.values())

    @property
    def checkup(self) -> Checkup:
        table, walk = self._table, self._walk
        reports = {reader: seen.report for reader, seen in self._readings.items()}
        judged = all(report.polls >= _ENOUGH_POLLS for report in reports.values())
        findings = [no_link(table)] if self._link_has_dropped else []
        findings += [*walk.findings(table), *diagnose(reports, table)] if judged else []
        return Checkup(
            readers=reports,
            buttons={
                b: ButtonReport(pin, self._presses[b]) for b, pin in table.button_pins.items()
            },
            ready=judged or self._cut_off,
            findings=tuple(findings),
            walk_begun=self._walk_begun,
            asking=walk.asking,
            passed=walk.passed,
        )
