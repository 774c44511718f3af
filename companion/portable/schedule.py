"""Which reader to poll next. Only one is polled, and so only one field is on, at a time."""

from .answers import EMPTY, FAULT, GARBLED, SEVERAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence

# Identical answers in a row that confirm a change.
TAG_READS = 2
FAULT_READS = 2
SEVERAL_READS = 3
EMPTY_READS = 14

# Back-to-back polls that one answer may have. A longer run takes turns with the other readers.
_BURST = 3
_READS = {EMPTY: EMPTY_READS, FAULT: FAULT_READS, SEVERAL: SEVERAL_READS, GARBLED: _BURST}
# A reader that changes its answer this often without settling waits for its ordinary turns.
_MAX_FLAPS = 4
# How fast a reader's claim to the next poll grows. A piece can only arrive on an empty one.
_URGENCY_EXPECTED, _URGENCY_EMPTY, _URGENCY_LEAST = 16, 4, 1
# While monkeys are seated, many readers are expected. They must leave the others time.
_FEW, _URGENCY_OF_MANY = 2, 6
_NO_TAG = (EMPTY, GARBLED, None)


class _History:
    def __init__(self, reader: str) -> None:
        self.reader = reader
        self.polled_at = 0
        self.settled: str | None = None
        self.latest: str | None = None
        self.settled_before: str | None = None
        self.run = 0
        self.flaps = 0


class Schedule:
    """Call `next_reader`, poll that reader, `record` its answer, and repeat."""

    def __init__(self, readers: "Sequence[str]") -> None:
        # For the doctor: plain sweeps, with a test of each chip.
        self.examining = False
        self._readers = readers
        self._plain_turn = -1
        self._in_order = [_History(reader) for reader in readers]
        self._histories = {history.reader: history for history in self._in_order}
        # The expected readers, each with its urgency.
        self._expected: dict[str, int] = {}
        self._urgency_of_empty = _URGENCY_EMPTY
        # The radio's time so far, in empty polls. To read a tag takes about two.
        self._now = 0
        self._again: str | None = None
        self._doubtful: list[str] = []
        self._doubt_had_turn = False

    def expect(self, readers: "Container[str]", only: bool = False) -> None:
        """Look at these most often. With none, go round in order.

        The empty ones come next, unless a piece matters `only` where it is expected.
        """
        expected = [reader for reader in self._readers if reader in readers]
        urgency = _URGENCY_EXPECTED if only or len(expected) <= _FEW else _URGENCY_OF_MANY
        self._expected = dict.fromkeys(expected, urgency)
        self._urgency_of_empty = _URGENCY_LEAST if only else _URGENCY_EMPTY

    def next_reader(self) -> str:
        if self.examining:
            return self._next_in_order()
        if self._again is not None:
            reader, self._again = self._again, None
            return reader
        if self._doubtful and not self._doubt_had_turn:
            self._doubt_had_turn = True
            return self._doubtful.pop(0)
        self._doubt_had_turn = False
        return self._most_overdue() if self._expected else self._next_in_order()

    def record(self, reader: str, answer: str) -> None:
        history = self._histories[reader]
        self._now = history.polled_at = self._now + (1 if answer == EMPTY else 2)
        if answer == history.settled == EMPTY and history.latest == history.settled_before:
            # A glimpse of the tag that had left: its absence has to be shown all over again.
            history.settled = history.latest
        glimpsed = history.latest not in (EMPTY, FAULT) and history.flaps < _MAX_FLAPS
        if answer == history.settled == EMPTY and glimpsed:
            # One miss does not dismiss a new tag.
            history.latest, self._again = EMPTY, reader
            history.flaps += 1
            return
        if answer == history.settled or history.settled is None:
            history.settled = history.latest = answer
            history.flaps = 0
            return
        if answer != history.latest:
            history.latest = answer
            history.run = 0
            history.flaps += 1
        history.run += 1
        if history.run >= _READS.get(answer, TAG_READS):
            history.settled_before, history.settled = history.settled, answer
            history.flaps = 0
        elif history.flaps <= _MAX_FLAPS:
            if history.run < _BURST:
                self._again = reader
            elif reader not in self._doubtful:
                self._doubtful.append(reader)

    def _next_in_order(self) -> str:
        self._plain_turn = (self._plain_turn + 1) % len(self._readers)
        return self._readers[self._plain_turn]

    def _most_overdue(self) -> str:
        chosen, strongest = "", -1
        for history in self._in_order:
            if history.reader in self._expected:
                urgency = self._expected[history.reader]
            elif history.latest in _NO_TAG:
                urgency = self._urgency_of_empty
            else:
                urgency = _URGENCY_LEAST
            if (claim := urgency * (self._now - history.polled_at)) > strongest:
                chosen, strongest = history.reader, claim
        return chosen
