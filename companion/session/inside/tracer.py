"""From a hundred polls a second to the few moments that are worth a look."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.portable.schedule import EMPTY_READS, FAULT_READS, SEVERAL_READS, TAG_READS
from companion.referee.inputs import Input, Press
from companion.referee.match_view import Ruling
from companion.sensing.detail import Bounced, OnAir
from companion.sensing.events import Arrived, Event, Left
from companion.sensing.reader_state import GARBLED_READS, ReaderState
from companion.sensing.sensor import Sensor
from companion.sensing.signals import Status
from companion.session.inside.moments import (
    READS_KEPT,
    SCREEN,
    TIMER,
    Moment,
    ReadCount,
    Settling,
    Station,
)

_QUIET = (Settling.RESTING, Settling.VACANT)
_TROUBLE = {
    Status.GARBLED: (Settling.GARBLED, GARBLED_READS),
    Status.SEVERAL: (Settling.CROWDED, SEVERAL_READS),
    Status.FAULT: (Settling.DOWN, FAULT_READS),
}


class Tracer:
    def __init__(self, sensor: Sensor) -> None:
        self._sensor = sensor
        self._air: OnAir | None = None
        self._tallies: dict[str, ReadCount] = {}
        self._reads: dict[str, deque[Status]] = defaultdict(lambda: deque(maxlen=READS_KEPT))
        self._presses: dict[str, Moment] = {}
        self._quiet_polls_wanted = 0

    def show_a_sweep(self) -> None:
        """Until something happens, let the next few polls show how the readers take turns."""
        self._quiet_polls_wanted = len(self._sensor.states)

    def on_air(self, air: OnAir) -> Iterator[Moment]:
        """A new answer is shown frame by frame. One that repeats is only counted."""
        self._air, poll = air, air.poll
        before = self._sensor.states[poll.reader].latest
        if (poll.status, poll.uid) == (before.status, before.uid):
            return
        moment = Moment(poll.reader, Station.FIELD, poll.status, (), poll.uid)
        yield moment
        for count in range(1, len(air.exchanges) + 1):
            yield (moment := replace(moment, reached=Station.AIR, exchanges=air.exchanges[:count]))
        if poll.uid:
            yield replace(moment, reached=Station.NUMBER)

    def sensed(
        self, reader: str, events: Sequence[Event], ruling: Ruling | None
    ) -> Iterator[Moment]:
        state, before = self._sensor.states[reader], self._tallies.get(reader)
        tally = self._tallies[reader] = _tally(state, events, before)
        patchy = self._note_read(state, tally.settling)
        if events or state.run == 1 or (tally != before and tally.settling not in _QUIET):
            self._quiet_polls_wanted = 0
        elif self._quiet_polls_wanted:
            self._quiet_polls_wanted -= 1
        else:
            return
        poll, air = state.latest, self._air
        exchanges = air.exchanges if air and air.poll == poll else None
        reached = Station.REFEREE if ruling else Station.SETTLING
        yield Moment(reader, reached, poll.status, exchanges, poll.uid, None, tally, ruling, patchy)

    def _note_read(self, state: ReaderState, settling: Settling) -> tuple[Status, ...]:
        """Only when the tag answers again do we know that a silence was a missed read."""
        reads = self._reads[state.reader]
        if settling not in (Settling.RESTING, Settling.LEAVING, Settling.GARBLED):
            reads.clear()
        if state.resting and state.latest.status in (Status.TAG, Status.EMPTY, Status.GARBLED):
            reads.append(state.latest.status)
        failed = any(read is not Status.TAG for read in reads)
        return tuple(reads) if failed and settling is not Settling.LEAVING else ()

    def judged(self, given: Input | None, ruling: Ruling) -> Iterator[Moment]:
        """Input that came from no reader. None is the referee's own timer."""
        self._quiet_polls_wanted = 0
        moment = Moment(SCREEN if given else TIMER, Station.REFEREE, ruling=ruling)
        if isinstance(given, Press):
            moment = replace(moment, source=given.button, tally=ReadCount(Settling.PRESSED, 1, 1))
            self._presses[given.button] = moment
        yield moment

    def bounced(self, bounce: Bounced) -> Iterator[Moment]:
        if (press := self._presses.get(bounce.button)) and press.tally:
            tally = press.tally._replace(reads=press.tally.reads + 1)
            self._presses[bounce.button] = press = replace(press, tally=tally)
            yield press


def _tally(state: ReaderState, events: Sequence[Event], before: ReadCount | None) -> ReadCount:
    def counting(settling: Settling, needed: int) -> ReadCount:
        return ReadCount(settling, min(state.run, needed), needed)

    poll = state.latest
    if trouble := _TROUBLE.get(poll.status):
        return counting(*trouble)
    if any(isinstance(event, Arrived) for event in events):
        return counting(Settling.ARRIVED, TAG_READS)
    if Left(state.reader) in events:
        return ReadCount(Settling.LEFT, EMPTY_READS, EMPTY_READS)
    if poll.uid and poll.uid == state.resting:
        return ReadCount(Settling.RESTING)
    if poll.uid:
        return counting(Settling.CONTESTED if state.confirmed else Settling.ARRIVING, TAG_READS)
    if state.resting:
        return counting(Settling.LEAVING, EMPTY_READS)
    if before and before.settling is Settling.ARRIVING:
        return before._replace(settling=Settling.DISMISSED)
    return ReadCount(Settling.VACANT)
