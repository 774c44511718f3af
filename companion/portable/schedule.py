"""Which reader to poll next. Only one is polled, and so only one field is on, at a time."""

from .answers import EMPTY, FAULT, GARBLED, SEVERAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Sequence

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
# Looks at expected readers between two steps of the sweep.
_EXTRA_LOOKS = 2


class _History:
    def __init__(self) -> None:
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
        self._histories = {reader: _History() for reader in readers}
        self._expected: list[str] = []
        self._rota = self._sweep_with_extra_looks()
        self._again: str | None = None
        self._doubtful: list[str] = []
        self._doubt_had_turn = False

    def expect(self, readers: "Container[str]") -> None:
        """Look at these readers more often. To favour all of them is to favour none."""
        expected = [reader for reader in self._readers if reader in readers]
        self._expected = expected if len(expected) < len(self._readers) else []

    def next_reader(self) -> str:
        if self.examining:
            self._plain_turn = (self._plain_turn + 1) % len(self._readers)
            return self._readers[self._plain_turn]
        if self._again is not None:
            reader, self._again = self._again, None
            return reader
        if self._doubtful and not self._doubt_had_turn:
            self._doubt_had_turn = True
            return self._doubtful.pop(0)
        self._doubt_had_turn = False
        return next(self._rota)

    def record(self, reader: str, answer: str) -> None:
        history = self._histories[reader]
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

    def _sweep_with_extra_looks(self) -> "Iterator[str]":
        turn = 0
        just_seen: list[str] = []
        while True:
            for reader in self._readers:
                if reader in just_seen and reader in self._expected:
                    continue
                yield reader
                expected = self._expected
                just_seen = []
                while expected and len(just_seen) < min(len(expected), _EXTRA_LOOKS):
                    turn = (turn + 1) % len(expected)
                    just_seen.append(expected[turn])
                    yield expected[turn]
