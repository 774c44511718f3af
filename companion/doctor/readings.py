"""One reader's recent polls and chip tests."""

from collections import Counter, deque

from companion.doctor.checkup import UNREACHABLE, ReaderReport
from companion.portable.schedule import TAG_READS
from companion.sensing.signals import ChipTest, Poll, Status

WINDOW = 40
_EMPTY_READS = 8
_LONGEST_FLICKER = 5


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
            gap += status is Status.EMPTY
            if uid:
                misses += gap if uid == last_uid and gap <= _LONGEST_FLICKER else 0
                gap, last_uid = 0, uid
        return misses
