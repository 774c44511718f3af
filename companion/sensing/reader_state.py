"""What one reader has been saying, and what is believed to lie on it."""

from enum import Enum, auto

from companion.core.clock import MILLISECOND, SECOND
from companion.portable.schedule import EMPTY_READS, FAULT_READS, SEVERAL_READS, TAG_READS
from companion.sensing.signals import Poll, Status
from companion.sensing.taps import SAME_TAP_WITHIN

# A piece that stays for less was only carried over the reader.
LANDING_TIME = 150 * MILLISECOND
# Later input waits for a candidate, but never for longer than this.
LONGEST_DOUBT = SECOND
# Misses in a row that dismiss a tag that was heard once, and one that was heard more often.
_MISSES_AFTER_A_GLIMPSE = 2
_MISSES_AFTER_A_VISIT = 4
LEAVING_TIME = 400 * MILLISECOND
GARBLED_READS = 12


class Candidate:
    def __init__(self, uid: str, since: int) -> None:
        self.uid = uid
        self.since = self._last_heard = since
        self._reads = self._misses = 0

    def followed_by(self, poll: Poll) -> "Candidate":
        """A weak tag is soon given up for gone. If it is back as soon, its reads still count."""
        new = Candidate(poll.uid or "", poll.at)
        if new.uid == self.uid and poll.at - self._last_heard <= SAME_TAP_WITHIN:
            new._reads = self._reads
        return new

    def note(self, heard: bool, at: int) -> None:
        if heard:
            self._reads, self._misses, self._last_heard = self._reads + 1, 0, at
        else:
            self._misses += 1

    @property
    def likely(self) -> bool:
        """More than a ghost read."""
        return self._reads >= TAG_READS

    @property
    def persistent(self) -> bool:
        """Heard so often that it need not be twice in a row, as a weak tag seldom is."""
        return self._reads > TAG_READS

    @property
    def landed(self) -> bool:
        return self._last_heard - self.since >= LANDING_TIME

    @property
    def gone(self) -> bool:
        return self._misses >= (_MISSES_AFTER_A_VISIT if self.likely else _MISSES_AFTER_A_GLIMPSE)


class Health(Enum):
    SOUND = auto()
    CROWDED = auto()
    GARBLING = auto()
    DOWN = auto()


_TROUBLE = {
    Status.FAULT: (FAULT_READS, Health.DOWN),
    Status.SEVERAL: (SEVERAL_READS, Health.CROWDED),
    Status.GARBLED: (GARBLED_READS, Health.GARBLING),
}


class ReaderState:
    def __init__(self, reader: str) -> None:
        self.reader = reader
        self.health = Health.SOUND
        # The belief: which tag rests here, since when, and when it last answered.
        self.resting: str | None = None
        self.resting_since = 0
        self.last_seen = 0
        # The evidence: the latest poll, and the run of identical answers that it ends.
        self.latest = Poll(0, reader, Status.EMPTY)
        self.run = 0
        self.run_began = 0
        self.polls = 0
        self.candidate: Candidate | None = None
        self._given_up = Candidate("", 0)
        # The last read of a tag that did not stay long enough to rest, but may yet lie here.
        self._glimpse: Poll | None = None
        # Once enough empty reads have shown the tag gone, a stray answer does not undo that.
        self._absent = False

    def note(self, poll: Poll) -> None:
        if poll.status is self.latest.status and poll.uid == self.latest.uid:
            self.run += 1
        else:
            self.run, self.run_began = 1, poll.at
        self.latest = poll
        self.polls += 1
        if poll.status is Status.SEVERAL or (poll.uid and poll.uid == self.resting):
            self.last_seen, self._absent = poll.at, False
        elif self.misses >= EMPTY_READS or self.confirmed:
            self._absent = True
        if self._glimpse and self.misses and not self.glimpsed(poll.at):
            self._glimpse = None
        if trouble := _TROUBLE.get(poll.status):
            reads, health = trouble
            if self.run >= reads:
                self.health = health
        if self.candidate or (poll.uid and poll.uid != self.resting):
            self._follow_candidate(poll)

    def _follow_candidate(self, poll: Poll) -> None:
        known = self.candidate
        # Garbled reads count neither for a candidate nor against it, unless they go on and on.
        if poll.status is Status.GARBLED and self.run < GARBLED_READS:
            return
        if poll.status in _TROUBLE or (poll.uid and poll.uid == self.resting):
            self.candidate = None
        elif poll.uid and (known is None or known.uid != poll.uid):
            # One stray read does not push aside a tag that has been heard more often.
            stray = known and known.likely and not self.confirmed
            self.candidate = known if stray else self._given_up.followed_by(poll)
        if self.candidate:
            self.candidate.note(poll.uid == self.candidate.uid, poll.at)
            if poll.uid == self.candidate.uid and self.candidate.likely:
                self._glimpse = poll
            if self.candidate.gone:
                self._given_up, self.candidate = self.candidate, None

    def settle(self, uid: str | None) -> None:
        """Believe the latest answer."""
        if uid and uid != self.resting:
            self.resting_since = self.candidate.since if self.candidate else self.run_began
            self.last_seen, self._absent, self.candidate = self.latest.at, False, None
            self._glimpse = None
        self.resting, self.health = uid, Health.SOUND

    def glimpsed(self, now: int) -> str | None:
        """A tag that fell silent as it landed, or whose reader went down then."""
        poll = self._glimpse
        if poll and (self.health is Health.DOWN or now - poll.at <= SAME_TAP_WITHIN):
            return poll.uid
        return None

    @property
    def confirmed(self) -> str | None:
        """The tag that has answered the latest poll, and enough of those before it."""
        new = self.candidate
        persistent = new and new.persistent and new.uid == self.latest.uid
        return self.latest.uid if self.run >= TAG_READS or persistent else None

    @property
    def misses(self) -> int:
        """Clean empty reads in a row."""
        return self.run if self.latest.status is Status.EMPTY else 0

    @property
    def lost_sight(self) -> bool:
        """Whether this reader can no longer vouch for its tag, should it turn up elsewhere."""
        return self._absent or self.health is Health.DOWN

    @property
    def vacated(self) -> bool:
        return self._absent and self.misses > 0 and self.latest.at - self.last_seen >= LEAVING_TIME

    @property
    def steady(self) -> bool:
        """Whether more of the same answer would change nothing."""
        if trouble := _TROUBLE.get(self.latest.status):
            return self.health is trouble[1]
        return self.health is Health.SOUND and self.latest.uid == self.resting
