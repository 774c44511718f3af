"""A reader that steadily hears its neighbour's tag.

That does no harm while the tag rests, as a tag counts in one place only. But when it is lifted
and put back, the wrong reader may hear it first. So such a pair of readers is remembered.
"""

from companion.portable.schedule import EMPTY_READS
from companion.sensing.reader_state import Health, ReaderState
from companion.sensing.signals import Poll, Status

# Times that both readers must see one tag before the pair is believed.
_SIGHTINGS = 3
# Polls that the source gets to see a new tag. If 20% of reads miss, all 8 miss once in 400,000.
_POLLS_TO_CLAIM = 8


class Crosstalk:
    """The evidence that one reader overhears `source`."""

    def __init__(self, source: ReaderState) -> None:
        self.source = source
        self._sightings = 0
        self._last_sighting = 0
        # Times that the source saw a tag and the listener then did not.
        self._silences = 0
        self._last_silence = 0
        self._claimed: str | None = None
        self._offered: tuple[str, int] | None = None

    @property
    def suspected(self) -> bool:
        return self._sightings > 0

    @property
    def proven(self) -> bool:
        return self._sightings >= _SIGHTINGS

    @property
    def cured(self) -> bool:
        return self._silences >= EMPTY_READS

    def note_rivalry(self, listener: ReaderState) -> None:
        """`listener` has confirmed the tag that rests on the source."""
        if self.source.last_seen > max(listener.run_began, self._last_sighting):
            self._last_sighting = self.source.last_seen
            self._sightings += 1

    def explains(self, poll: Poll) -> bool:
        """Whether the listener, in this poll, only overheard the source's tag."""
        source = self.source
        if source.confirmed or source.misses >= _POLLS_TO_CLAIM:
            self._claimed = source.confirmed
        if poll.status is Status.EMPTY:
            self._offered = None
            if source.confirmed and source.latest.at > self._last_silence:
                self._silences += 1
                self._last_silence = poll.at
        if not self.proven or poll.uid is None:
            return False
        if poll.uid == self._claimed or (poll.uid == source.resting and not source.lost_sight):
            self._silences = 0
            return True
        return False

    def rules_out(self, uid: str) -> bool:
        """Whether the source has shown that a tag, new to the listener, does not lie there."""
        source = self.source
        if not self.proven or source.confirmed not in (None, uid):
            return True
        if self._offered is None or self._offered[0] != uid:
            self._offered = (uid, source.polls)
        had_its_chance = source.polls - self._offered[1] >= _POLLS_TO_CLAIM
        return had_its_chance and source.health is Health.SOUND
