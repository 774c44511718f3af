"""The recorded moments, and which of them is on show."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from companion.core.clock import MILLISECOND, SECOND, Clock
from companion.core.match import Match
from companion.sensing.detail import Exchange
from companion.sensing.signals import SLOT, Status
from companion.session.inside.moments import Moment, Pace, ReadCount, Settling, Station

LENGTH = 1_000
# How long a moment stays: one more dot in a count, most others, and a ruling in slow motion.
_GLIMPSE, _LOOK, _READ = 250 * MILLISECOND, 800 * MILLISECOND, 2 * SECOND
# A frame's first bytes say which question it is, and are the same for every tag.
_COMMAND_BYTES = 2


class Recording:
    def __init__(self, clock: Clock) -> None:
        self.pace = Pace.LIVE
        self.shown: Moment | None = None
        # Whether `shown` has yet to have its time, or its step.
        self.dwelling = False
        self._clock = clock
        self._shown_at = 0
        self._past: deque[Moment] = deque(maxlen=LENGTH)
        self._future: deque[Moment] = deque(maxlen=LENGTH)
        # Live, there is time only for the first and the latest of what happened meanwhile.
        self._missed: list[Moment] = []

    @property
    def ahead(self) -> int:
        return len(self._future)

    @property
    def due(self) -> int | None:
        """When to move on without being asked."""
        if not self.dwelling or self.pace is Pace.STEPS:
            return None
        slow = self.shown if self.pace is Pace.SLOW else None
        return self._shown_at + (_time_for(slow) if slow else _LOOK)

    def add(self, moment: Moment) -> None:
        if self.pace is not Pace.LIVE:
            self._future.append(moment)
        else:
            self._past.append(moment)
            if _is_headline(moment):
                self._missed, self.dwelling = [moment], False
            elif moment.patchy_reads and moment.status is Status.TAG:
                self._missed = [*self._failure_before(moment), moment]
            elif moment.reached >= Station.SETTLING:
                self._missed[1:] = [moment]
        if not self.dwelling:
            self.forward()

    def _failure_before(self, answer: Moment) -> list[Moment]:
        """A failed read lasts a blink. Live, it takes turns on the panel with a good one."""
        if self.shown and self.shown.patchy_reads and self.shown.status is not Status.TAG:
            return []
        own = (past for past in reversed(self._past) if past.source == answer.source)
        failures = (past for past in own if past.tally and past.status is not Status.TAG)
        reads = answer.patchy_reads[:-1]
        return [replace(failure, patchy_reads=reads) for failure in islice(failures, 1)]

    def set_pace(self, pace: Pace) -> None:
        if (pace is Pace.LIVE) != (self.pace is Pace.LIVE):
            self._past += self._future
            self._future.clear()
            self._missed.clear()
            self.shown, self.dwelling = self._past[-1] if self._past else None, False
        self.pace = pace

    def forward(self) -> None:
        self.dwelling, self._shown_at = bool(self._missed or self._future), self._clock.now
        if self._missed:
            self.shown = _follow_on(self.shown, self._missed.pop(0))
        elif self._future:
            self.shown = self._future.popleft()
            self._past.append(self.shown)

    def back(self) -> None:
        if len(self._past) > 1:
            self._future.appendleft(self._past.pop())
            self.shown, self.dwelling = self._past[-1], True


def _time_for(moment: Moment) -> int:
    if moment.ruling and (moment.status or not _counts_on(moment)):
        return _READ
    return _GLIMPSE if _counts_on(moment) else _LOOK


def _counts_on(moment: Moment) -> bool:
    return moment.tally is not None and moment.tally.reads > 1


def _is_headline(moment: Moment) -> bool:
    """A ruling on anything but a departure. Live, it takes the panel at once."""
    return moment.ruling is not None and moment.status is not Status.EMPTY


def _follow_on(shown: Moment | None, moment: Moment) -> Moment:
    """A tapped card is gone in a blink. Its frames and ruling stay up while that is counted."""
    if shown and shown.uid and shown.source == moment.source and not _is_headline(moment):
        resting = moment.tally == ReadCount(Settling.RESTING) and moment.uid == shown.uid
        if resting or (moment.status is Status.EMPTY and not moment.patchy_reads):
            return replace(shown, tally=moment.tally, patchy_reads=moment.patchy_reads)
    return moment


def censored(moment: Moment, tags: Mapping[str, str], match: Match[Any] | None) -> Moment:
    if moment.uid and _is_harmless(moment.uid, moment.source, tags, match):
        return replace(moment, piece=tags.get(moment.uid))
    # Even a damaged reply, or two at once, holds most of a UID.
    exchanges = moment.exchanges and tuple(
        Exchange(exchange.sent[:_COMMAND_BYTES], exchange.heard) for exchange in moment.exchanges
    )
    return replace(moment, uid=None, exchanges=exchanges)


def _is_harmless(uid: str, reader: str, tags: Mapping[str, str], match: Match[Any] | None) -> bool:
    if match is None or match.state.over:
        # A monkey on a liana may already be seated for the next round.
        return reader == SLOT or uid not in tags
    # While any piece lacks a tag, an unknown one may be on that piece.
    pieces = match.header.game.pieces(match.header.contents)
    return uid not in tags and set(pieces) <= set(tags.values())
