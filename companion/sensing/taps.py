"""Whether a tag that turns up on a reader is a new tap, or has been there all along."""

from enum import Enum, auto

from companion.core.clock import MILLISECOND
from companion.portable.schedule import EMPTY_READS, SEVERAL_READS
from companion.sensing.signals import Poll, Status

# A tag can fall silent for nearly this long while it lies still.
SAME_TAP_WITHIN = 800 * MILLISECOND
# Some readers that type send a resting tag again, as seldom as every 2 s.
_REPEATED_WITHIN = 2_300 * MILLISECOND
# A tag that answers only now and then must be silent for longer to count as lifted.
_WEAK_TAG_LIFTED_AFTER = 2_500 * MILLISECOND
_LONG_AGO = -10 * _WEAK_TAG_LIFTED_AFTER


class Tap(Enum):
    NEW = auto()
    SAME = auto()
    # It may have been lying there, unread, since before the latest entry by hand or pause.
    STALE = auto()


class _State(Enum):
    # Any tag is a new tap.
    OPEN = auto()
    # Any tag but the last one is.
    HELD = auto()
    # As HELD, but something has happened since, so the last one is new too if it was lifted.
    RELEASED = auto()
    # As HELD, with a tag that was hard to read, and so may once fall silent for longer.
    WEAK = auto()
    # Something unread may lie here. The next tag is stale.
    SUSPECT = auto()
    # As SUSPECT, because the reader was down. It ends with a silence that no resting tag keeps.
    DEAD = auto()


class Taps:
    """One reader's taps. Call `note` with every poll, and `judge` with every arrival."""

    def __init__(self) -> None:
        self._state = _State.OPEN
        self._last_tag: str | None = None
        self._latest = Poll(0, "", Status.EMPTY)
        # The latest poll that was not empty.
        self._heard = self._latest._replace(at=_LONG_AGO)
        # When the reader last gave an answer that led to no arrival.
        self._unclear_at = _LONG_AGO
        self._entered_at = _LONG_AGO

    def note(self, poll: Poll, resting: str | None, run: int) -> None:
        before, self._latest = self._latest, poll
        if poll.status is Status.EMPTY:
            return
        if before.status is Status.EMPTY and poll.at - self._heard.at > self._longest_silence:
            self._state = _State.OPEN
        self._heard = poll

        if poll.uid and poll.uid == resting:
            self._state = _State.WEAK if self._state is _State.WEAK else _State.HELD
            self._last_tag = resting
        elif poll.uid is None or poll.uid != self._last_tag:
            self._unclear_at = poll.at
        elif self._state is _State.RELEASED:
            self._state = _State.OPEN

        garbling = poll.status is Status.GARBLED and run >= SEVERAL_READS
        if garbling and poll.at - self._entered_at <= SAME_TAP_WITHIN:
            # The piece was lying there, silent, as it was entered.
            self._state = _State.SUSPECT

    def judge(self, uid: str) -> Tap:
        state, again = self._state, uid == self._last_tag
        self._state, self._last_tag, self._unclear_at = _State.HELD, uid, _LONG_AGO
        if state is _State.SUSPECT:
            self._state = _State.WEAK
        if state is _State.OPEN:
            return Tap.NEW
        if again:
            return Tap.SAME
        return Tap.STALE if state in (_State.SUSPECT, _State.DEAD) else Tap.NEW

    def interrupt(self) -> None:
        """Something else has happened. A reader that types cannot say if its tag has left since."""
        if self._state is _State.HELD and not self._heard.typed:
            self._state = _State.RELEASED

    def note_arrival_elsewhere(self, uid: str) -> None:
        if uid == self._last_tag and self._state not in (_State.SUSPECT, _State.DEAD):
            self._state = _State.OPEN
        self.interrupt()

    def distrust(self, now: int) -> None:
        """A piece that this reader could not read may have been dealt with, as by hand."""
        self._entered_at = now
        if self._latest.status is Status.FAULT:
            self._state = _State.DEAD
        elif now - self._unclear_at <= _WEAK_TAG_LIFTED_AFTER:
            self._state = _State.SUSPECT

    def assume_unchanged(self, until: int) -> None:
        if self._latest.status is not Status.EMPTY:
            self.note(self._latest._replace(at=until), self._latest.uid, EMPTY_READS)

    @property
    def _longest_silence(self) -> int:
        """For which a tag may still be lying here."""
        if self._heard.typed:
            return _REPEATED_WITHIN
        weak = self._state in (_State.SUSPECT, _State.WEAK)
        return _WEAK_TAG_LIFTED_AFTER if weak else SAME_TAP_WITHIN
