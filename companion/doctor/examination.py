"""Listens to a back end that is examining its readers."""

from collections import Counter, deque

from companion.core.clock import SECOND
from companion.devices.table_file import TableFile
from companion.doctor.checkup import UNREACHABLE, ButtonReport, Checkup, ReaderReport
from companion.doctor.findings import diagnose, no_link, stuck
from companion.doctor.walk import Walk
from companion.portable.schedule import TAG_READS
from companion.sensing.signals import (
    Button,
    ChipTest,
    ContactTest,
    Poll,
    Signal,
    Status,
    WiredPress,
)

WINDOW = 40
_EMPTY_READS = 8
_LONGEST_FLICKER = 5
_ENOUGH_POLLS = 20
_LONGEST_PRESS = 3 * SECOND


class Readings:
    def __init__(self) -> None:
        self.resting: str | None = None
        self._answers: deque[tuple[Status, str | None]] = deque(maxlen=WINDOW)
        self._tests: deque[ChipTest] = deque(maxlen=WINDOW)
        self._just_tested = False
        # Faults with no chip test before them: the back end cannot reach the chips.
        self._unreached = 0
        self._run = 0

    def note_test(self, test: ChipTest) -> None:
        self._tests.append(test)
        self._just_tested, self._unreached = True, 0

    @property
    def cut_off(self) -> bool:
        """The first few polls may have been under way before the tests began."""
        return self._unreached >= (1 if self._tests else WINDOW)

    def note_poll(self, poll: Poll) -> bool:
        """Whether a tag has just arrived."""
        unreached, self._just_tested = poll.status is Status.FAULT and not self._just_tested, False
        self._unreached = self._unreached + 1 if unreached else 0
        if unreached:
            return False
        answer, before = (poll.status, poll.uid), self.resting
        self._run = self._run + 1 if self._answers and answer == self._answers[-1] else 1
        self._answers.append(answer)
        if self._run >= (TAG_READS if poll.uid else _EMPTY_READS):
            self.resting = poll.uid
        return self.resting not in (None, before)

    @property
    def report(self) -> ReaderReport:
        if self.cut_off:
            return UNREACHABLE
        answers, tests = self._answers, self._tests
        status, uid = Counter(answers).most_common(1)[0][0] if answers else (Status.EMPTY, None)
        spoilt = sum(status in (Status.GARBLED, Status.FAULT) for status, _ in answers)
        versions = Counter(test.version for test in tests if test.version is not None).most_common()
        return ReaderReport(
            status=status,
            uid=uid,
            polls=len(answers),
            error_rate=(spoilt + self._misses()) / max(1, len(answers)),
            versions=tuple(version for version, _ in versions),
            reads_back=sum(test.reads_back for test in tests) / max(1, len(tests)),
            obstacle=tests[-1].obstacle if tests else None,
        )

    def _misses(self) -> int:
        """Empty reads in a gap too short for a hand to have lifted the tag and put it back."""
        misses, gap, last_uid = 0, 0, None
        for status, uid in self._answers:
            if status is Status.EMPTY:
                gap += 1
            if uid:
                misses += gap if uid == last_uid and gap <= _LONGEST_FLICKER else 0
                gap, last_uid = 0, uid
        return misses


class Examination:
    def __init__(self, table: TableFile) -> None:
        self._table = table
        self._readings = {reader: Readings() for reader in table.readers}
        self._presses: Counter[str] = Counter()
        # For each contact that has been seen open: when it last was.
        self._open_at: dict[str, int] = {}
        self._stuck: list[Button] = []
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
        if isinstance(signal, ContactTest):
            self._note_contacts(signal)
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

    def _note_contacts(self, test: ContactTest) -> None:
        buttons, long_ago = self._table.button_pins, test.at - _LONGEST_PRESS
        self._open_at |= {button: test.at for button in buttons if button not in test.closed}
        self._stuck = [each for each in buttons if self._open_at.get(each, long_ago) <= long_ago]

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
        findings += [stuck(button, table) for button in self._stuck] if judged else []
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
            has_lights=bool(table.light_pins),
        )
