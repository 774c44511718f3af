"""A tag that a reader has heard, and that is not yet believed to lie there."""

from companion.core.clock import MILLISECOND, SECOND
from companion.portable.schedule import TAG_READS

# A piece that stays for less was only carried over the reader.
LANDING_TIME = 150 * MILLISECOND
# Later input waits for a newcomer, but never for longer than this.
LONGEST_DOUBT = SECOND
# Misses in a row that dismiss a tag that was heard once, and one that was heard more often.
_MISSES_AFTER_A_GLIMPSE = 2
_MISSES_AFTER_A_VISIT = 4


class Newcomer:
    def __init__(self, uid: str, since: int) -> None:
        self.uid = uid
        self.since = self._last_heard = since
        self._reads = self._misses = 0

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
