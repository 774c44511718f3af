"""One reader's recent polls and chip tests."""

from collections import Counter, deque

from companion.doctor.view import ReaderReport
from companion.portable.schedule import TAG_READS
from companion.sensing.signals import ChipTest, Poll, Status

WINDOW = 40
_EMPTY_READS = 8
_LONGEST_FLICKER = 5


class Readings:
    def __init__(self) -> None:
        self.resting: str | None = None
        self._answers: deque[tuple[Status, str | None]] = deque(maxlen=WINDOW)
        # One for each poll, or None where the link to the readers was down.
        self._tests: deque[ChipTest | None] = deque(maxlen=WINDOW)
        self._test: ChipTest | None = None
        self._run = 0

    def note_test(self, test: ChipTest) -> None:
        self._test = test

    def note_poll(self, poll: Poll) -> bool:
        """Whether a tag has just arrived."""
        answer, before = (poll.status, poll.uid), self.resting
        self._run = self._run + 1 if self._answers and answer == self._answers[-1] else 1
        self._answers.append(answer)
        self._tests.append(self._test)
        self._test = None
        if self._run >= (TAG_READS if poll.uid else _EMPTY_READS):
            self.resting = poll.uid
        return self.resting not in (None, before)

    @property
    def report(self) -> ReaderReport:
        answers, tests = self._answers, [*filter(None, self._tests)]
        status, uid = Counter(answers).most_common(1)[0][0] if answers else (Status.EMPTY, None)
        spoilt = sum(status in (Status.GARBLED, Status.FAULT) for status, _ in answers)
        versions = Counter(test.version for test in tests).most_common()
        return ReaderReport(
            status=status,
            uid=uid,
            polls=len(answers),
            error_rate=(spoilt + self._misses()) / max(1, len(answers)),
            versions=tuple(version for version, _ in versions),
            reads_back=sum(test.reads_back for test in tests) / max(1, len(tests)),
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
