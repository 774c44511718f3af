"""What one reader has been saying, and what is believed to lie on it."""

from enum import Enum, auto

from companion.core.clock import MILLISECOND
from companion.portable.schedule import EMPTY_READS, FAULT_READS, SEVERAL_READS, TAG_READS
from companion.sensing.newcomer import Newcomer
from companion.sensing.signals import Poll, Status

LEAVING_TIME = 400 * MILLISECOND
GARBLED_READS = 12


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


class Watch:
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
        self.newcomer: Newcomer | None = None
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
        if trouble := _TROUBLE.get(poll.status):
            reads, health = trouble
            if self.run >= reads:
                self.health = health
        if self.newcomer or (poll.uid and poll.uid != self.resting):
            self._follow_newcomer(poll)

    def _follow_newcomer(self, poll: Poll) -> None:
        known = self.newcomer
        # Garbled reads count neither for a newcomer nor against it, unless they go on and on.
        if poll.status is Status.GARBLED and self.run < GARBLED_READS:
            return
        if poll.status in _TROUBLE or (poll.uid and poll.uid == self.resting):
            self.newcomer = None
        elif poll.uid and (known is None or known.uid != poll.uid):
            # One stray read does not push aside a tag that has been heard more often.
            stray = known and known.likely and not self.confirmed
            self.newcomer = known if stray else Newcomer(poll.uid, poll.at)
        if self.newcomer:
            self.newcomer.note(poll.uid == self.newcomer.uid, poll.at)
            if self.newcomer.gone:
                self.newcomer = None

    def settle(self, uid: str | None) -> None:
        """Believe the latest answer."""
        if uid and uid != self.resting:
            self.resting_since = self.newcomer.since if self.newcomer else self.run_began
            self.last_seen, self._absent, self.newcomer = self.latest.at, False, None
        self.resting, self.health = uid, Health.SOUND

    @property
    def confirmed(self) -> str | None:
        """The tag that has answered the latest poll, and enough of those before it."""
        new = self.newcomer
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
