"""Whether a tag that turns up on a reader is a new tap, or has been there all along."""

from companion.core.clock import MILLISECOND
from companion.portable.schedule import EMPTY_READS, SEVERAL_READS
from companion.sensing.signals import Poll, Status

# A tag can fall silent for nearly this long while it lies still.
SAME_TAP_WITHIN = 800 * MILLISECOND
# A tag that answers only now and then must be silent for longer to count as lifted.
_WEAK_TAG_LIFTED_AFTER = 2_500 * MILLISECOND


class Taps:
    """One reader's taps. Call `note` with every poll, and `counts` with every arrival."""

    def __init__(self, read_late: set[str]) -> None:
        """Tags that could not be read at an entry by hand, but then were, go in `read_late`."""
        self._read_late = read_late
        # The tag of the latest tap, for as long as that tap lasts, and when it last answered.
        self._tapped: str | None = None
        self._tapped_seen = 0
        self._interrupted = False
        # Tags that were heard and never arrived, and when the reader last gave such an answer.
        self._glimpses: dict[str, int] = {}
        self._unclear_at: int | None = None
        # The longest silence among those answers. A fade comes on top of a weak tag's own gaps.
        self._longest_gap = 0
        # What must be lifted after an entry by hand: whatever is found next, and these tags.
        self._blind = self._was_dead = False
        self._barred: set[str] = set()
        self._entered_at: int | None = None
        self._latest = Poll(0, "", Status.EMPTY)

    def note(self, poll: Poll, resting: str | None, run: int) -> None:
        before, self._latest = self._latest, poll
        if poll.status is Status.EMPTY:
            return
        if poll.uid and poll.uid == resting:
            self._tapped = resting
        else:
            self._lapse(poll.at, after_silence=before.status is Status.EMPTY)
        if poll.uid is None or poll.uid == self._tapped:
            if self._interrupted and resting is None and self._tapped not in self._barred:
                self._tapped = None
            self._tapped_seen, self._interrupted = poll.at, False
        if poll.uid is None or poll.uid not in (resting, self._tapped):
            if self._unclear_at is None:
                self._longest_gap = 0
            elif before.status is Status.EMPTY:
                self._longest_gap = max(self._longest_gap, poll.at - self._unclear_at)
            self._unclear_at = poll.at
        if poll.status is Status.GARBLED and run >= SEVERAL_READS and self._entered_at is not None:
            # The piece may have been lying there, silent, as it was entered.
            self._blind |= poll.at - self._entered_at <= SAME_TAP_WITHIN
        if poll.uid and poll.uid == resting and run >= EMPTY_READS:
            self._blind = False
            self._glimpses.pop(poll.uid, None)
        elif poll.uid and (poll.uid != resting or poll.uid in self._glimpses):
            self._glimpses[poll.uid] = poll.at

    def counts(self, uid: str) -> bool:
        again = uid == self._tapped
        if self._blind:
            self._barred.add(uid)
        elif uid not in self._barred:
            self._barred.clear()
            self._glimpses.pop(uid, None)
        if uid in self._barred and not (again or self._was_dead):
            self._read_late.add(uid)
        self._tapped, self._tapped_seen = uid, self._latest.at
        self._blind, self._interrupted, self._unclear_at = False, False, None
        return not again and uid not in self._barred

    def interrupt(self) -> None:
        """Something else has happened, so a tag that has left and comes back is tapped anew."""
        self._interrupted = True

    def distrust(self, now: int, resting: str | None) -> None:
        """A piece that this reader could not read may have been dealt with, as by hand."""
        troubled = self._latest.status is not Status.EMPTY and self._latest.uid is None
        self._lapse(now, after_silence=not troubled and resting is None)
        self._entered_at, self._was_dead = now, self._latest.status is Status.FAULT
        self._blind = troubled or self._unclear_at is not None
        self._barred |= {*self._glimpses, *filter(None, [resting])}

    def assume_unchanged(self, until: int) -> None:
        if self._latest.status is not Status.EMPTY:
            self.note(self._latest._replace(at=until), self._latest.uid, EMPTY_READS)

    def _lapse(self, now: int, after_silence: bool) -> None:
        """Forget whatever has been away for long enough to have been lifted."""
        if after_silence and now - self._tapped_seen > SAME_TAP_WITHIN:
            self._tapped = None
        patience = min(SAME_TAP_WITHIN + self._longest_gap, _WEAK_TAG_LIFTED_AFTER)
        if self._unclear_at is not None and now - self._unclear_at > patience:
            self._unclear_at, self._blind = None, self._blind and not after_silence
        recent = now - _WEAK_TAG_LIFTED_AFTER
        self._glimpses = {uid: at for uid, at in self._glimpses.items() if at > recent}
        self._barred &= {*self._glimpses, self._tapped}
