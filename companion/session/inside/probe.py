"""The open Inside view. The session tells it what happens; it changes nothing in the match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from companion.clock import Clock
from companion.games.match import Match
from companion.referee.inputs import Input
from companion.referee.view import Decision, Ruling
from companion.sensing.detail import Detail, OnAir
from companion.sensing.events import Event
from companion.sensing.sensor import Sensor
from companion.session.inside.reel import Reel
from companion.session.inside.secrecy import censored
from companion.session.inside.tracer import Tracer
from companion.session.inside.view import (
    ONE_OFFS,
    InsideView,
    Moment,
    Pace,
    PlayTrick,
    SetPace,
    Step,
    Trick,
)


class Workbench(Protocol):
    """What a simulated table lets the Inside view do to it."""

    def watch(self, pace: Pace | None) -> None:
        """Report details from now on, or with None, stop."""

    def play(self, trick: Trick, on: bool) -> None: ...


class Probe:
    def __init__(self, sensor: Sensor, clock: Clock, workbench: Workbench | None) -> None:
        """`clock` must run on while the table is held."""
        self._clock = clock
        self._workbench = workbench
        self._tracer = Tracer(sensor)
        self._reel = Reel(clock)
        self._tricks: frozenset[Trick] = frozenset()
        # On the events of the poll that is being sensed.
        self._ruling: Ruling | None = None
        self._noticed: object = None
        self._set_pace(Pace.LIVE)

    def close(self) -> None:
        if self._workbench:
            for trick in self._tricks | ONE_OFFS:
                self._workbench.play(trick, False)
            self._workbench.watch(None)

    @property
    def holding(self) -> bool:
        """Whether the simulated table must wait."""
        reel = self._reel
        return self._workbench is not None and reel.dwelling and reel.pace is not Pace.LIVE

    @property
    def due_in(self) -> int | None:
        return None if (due := self._reel.due) is None else due - self._clock.now

    def tick(self) -> bool:
        """Move on if it is time. Returns whether there is anything new to show."""
        if (wait := self.due_in) is not None and wait <= 0:
            self._reel.forward()
        before, self._noticed = self._noticed, (self._reel.shown, self._reel.ahead, self.holding)
        return before != self._noticed

    def view(self, tags: Mapping[str, str], match: Match[Any] | None) -> InsideView:
        reel = self._reel
        return InsideView(
            moment=reel.shown and censored(reel.shown, tags, match),
            pace=reel.pace,
            tricks=self._tricks if self._workbench else None,
            ahead=reel.ahead,
            holding=self.holding,
        )

    def obey(self, command: SetPace | Step | PlayTrick) -> None:
        match command:
            case SetPace(pace):
                self._set_pace(pace)
            case Step(back=True):
                self._set_pace(Pace.STEPS)
                self._reel.back()
            case Step() if self._reel.pace is Pace.STEPS:
                self._reel.forward()
            case Step():
                self._set_pace(Pace.STEPS)
            case PlayTrick(trick) if self._workbench:
                self._workbench.play(trick, trick not in self._tricks)
                self._tricks ^= {trick} - ONE_OFFS

    def detail(self, detail: Detail) -> None:
        tracer = self._tracer
        self._record(tracer.on_air(detail) if isinstance(detail, OnAir) else tracer.bounced(detail))

    def sensed(self, reader: str, events: Sequence[Event]) -> None:
        ruling, self._ruling = self._ruling, None
        self._record(self._tracer.sensed(reader, events, ruling))

    def judged(self, event: Input | Event | None, ruling: Ruling) -> None:
        """None is a tick of the referee's timer."""
        if isinstance(event, Event):
            # A departure and then an arrival can come of one poll. The arrival matters more.
            if self._ruling is None or self._ruling.decision is Decision.NOTED:
                self._ruling = ruling
        elif event or ruling.decision is Decision.ACCEPTED:
            self._record(self._tracer.judged(event, ruling))

    def _record(self, moments: Iterable[Moment]) -> None:
        for moment in moments:
            self._reel.add(moment)

    def _set_pace(self, pace: Pace) -> None:
        if self._workbench:
            self._workbench.watch(pace)
            if self._reel.pace is Pace.LIVE and pace is not Pace.LIVE:
                self._tracer.show_a_sweep()
        self._reel.set_pace(pace)
