"""The open Inside view. The session tells it what happens; it changes nothing in the match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from companion.core.clock import Clock
from companion.core.match import Match
from companion.referee.inputs import Input
from companion.referee.view import Decision, Ruling
from companion.sensing.detail import Detail, OnAir
from companion.sensing.events import Event
from companion.sensing.sensor import Sensor
from companion.session.inside.recording import Recording
from companion.session.inside.secrecy import censored
from companion.session.inside.tracer import Tracer
from companion.session.inside.view import (
    ONE_OFFS,
    InsideView,
    Moment,
    Pace,
    PlayTrick,
    SetPace,
    StepThrough,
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
        self._recording = Recording(clock)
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
        recording = self._recording
        return (
            self._workbench is not None and recording.dwelling and recording.pace is not Pace.LIVE
        )

    @property
    def due_in(self) -> int | None:
        return None if (due := self._recording.due) is None else due - self._clock.now

    def tick(self) -> bool:
        """Move on if it is time. Returns whether there is anything new to show."""
        if (wait := self.due_in) is not None and wait <= 0:
            self._recording.forward()
        before, self._noticed = (
            self._noticed,
            (self._recording.shown, self._recording.ahead, self.holding),
        )
        return before != self._noticed

    def view(self, tags: Mapping[str, str], match: Match[Any] | None) -> InsideView:
        recording = self._recording
        return InsideView(
            moment=recording.shown and censored(recording.shown, tags, match),
            pace=recording.pace,
            tricks=self._tricks if self._workbench else None,
            ahead=recording.ahead,
            holding=self.holding,
        )

    def obey(self, command: SetPace | StepThrough | PlayTrick) -> None:
        match command:
            case SetPace(pace):
                self._set_pace(pace)
            case StepThrough(back=True):
                self._set_pace(Pace.STEPS)
                self._recording.back()
            case StepThrough() if self._recording.pace is Pace.STEPS:
                self._recording.forward()
            case StepThrough():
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
            self._recording.add(moment)

    def _set_pace(self, pace: Pace) -> None:
        if self._workbench:
            self._workbench.watch(pace)
            if self._recording.pace is Pace.LIVE and pace is not Pace.LIVE:
                self._tracer.show_a_sweep()
        self._recording.set_pace(pace)
