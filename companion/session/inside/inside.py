"""The Inside view. It hears all that happens, and changes nothing in the match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from companion.core.clock import Clock
from companion.referee.inputs import Input
from companion.referee.match_view import Decision, Ruling
from companion.sensing.detail import Bounced, Detail, OnAir
from companion.sensing.events import Event
from companion.sensing.sensor import Sensor
from companion.sensing.signals import Poll, Signal
from companion.session.commands import Command
from companion.session.inside.moments import (
    ONE_OFFS,
    InsideView,
    LookInside,
    Moment,
    Pace,
    PlayTrick,
    SetPace,
    StepThrough,
    Trick,
)
from companion.session.inside.recording import Recording, censored
from companion.session.inside.tracer import Tracer
from companion.session.observers import Observer
from companion.session.playing import Playing
from companion.session.view import View


class Workbench(Protocol):
    """What a simulated table lets the Inside view do to it."""

    def watch(self, pace: Pace | None) -> None:
        """Report details from now on, or with None, stop."""

    def play(self, trick: Trick, on: bool) -> None: ...


class Inside(Observer):
    def __init__(
        self, sensor: Sensor, tags: Mapping[str, str], playing: Playing, clock: Clock
    ) -> None:
        """`clock` must run on while the table is held."""
        self.workbench: Workbench | None = None
        # Whether a simulated table must wait, for what is on show to be seen.
        self.holding = False
        self._sensor, self._tags, self._playing, self._clock = sensor, tags, playing, clock
        self._tricks: frozenset[Trick] = frozenset()
        self._look(False)

    def _look(self, on: bool) -> None:
        self._open, self.holding = on, False
        self._tracer, self._recording = Tracer(self._sensor), Recording(self._clock)
        # On the events of the poll that is being sensed.
        self._ruling: Ruling | None = None
        self._noticed: object = None
        if on:
            self._set_pace(Pace.LIVE)

    @property
    def due_in(self) -> int | None:
        return None if (due := self._recording.due) is None else due - self._clock.now

    def move_on(self) -> bool:
        """By the viewer's time, not the table's. Returns whether there is anything new to show."""
        if not self._open:
            return False
        recording = self._recording
        if (wait := self.due_in) is not None and wait <= 0:
            recording.forward()
        self.holding = (
            bool(self.workbench) and recording.dwelling and recording.pace is not Pace.LIVE
        )
        before, self._noticed = self._noticed, (recording.shown, recording.ahead, self.holding)
        return before != self._noticed

    def on_command(self, command: Command) -> None:
        match command:
            case LookInside(on):
                self._close()
                self._look(on)
            case _ if not self._open:
                pass
            case SetPace(pace):
                self._set_pace(pace)
            case StepThrough(back=True):
                self._set_pace(Pace.STEPS)
                self._recording.back()
            case StepThrough() if self._recording.pace is Pace.STEPS:
                self._recording.forward()
            case StepThrough():
                self._set_pace(Pace.STEPS)
            case PlayTrick(trick) if self.workbench:
                self.workbench.play(trick, trick not in self._tricks)
                self._tricks ^= {trick} - ONE_OFFS

    def on_signal(self, signal: Signal | Detail, events: Sequence[Event]) -> None:
        match signal if self._open else None:
            case OnAir() as air:
                self._record(self._tracer.on_air(air))
            case Bounced() as bounce:
                self._record(self._tracer.bounced(bounce))
            case Poll(reader=reader):
                ruling, self._ruling = self._ruling, None
                self._record(self._tracer.sensed(reader, events, ruling))

    def on_ruling(self, event: Input | Event | None, ruling: Ruling) -> None:
        if isinstance(event, Event):
            # A departure and then an arrival can come of one poll. The arrival matters more.
            if self._ruling is None or self._ruling.decision is Decision.NOTED:
                self._ruling = ruling
        elif self._open and (event or ruling.decision is Decision.ACCEPTED):
            self._record(self._tracer.judged(event, ruling))

    def show(self, view: View) -> View:
        if not self._open:
            return view
        recording, referee = self._recording, self._playing.referee
        match = referee.match if referee else None
        moment = recording.shown and censored(recording.shown, self._tags, match)
        tricks = self._tricks if self.workbench else None
        inside = InsideView(moment, recording.pace, tricks, recording.ahead, self.holding)
        return replace(view, inside=inside)

    def _close(self) -> None:
        if self._open and self.workbench:
            for trick in self._tricks | ONE_OFFS:
                self.workbench.play(trick, False)
            self.workbench.watch(None)
        self._tricks = frozenset()

    def _record(self, moments: Iterable[Moment]) -> None:
        for moment in moments:
            self._recording.add(moment)

    def _set_pace(self, pace: Pace) -> None:
        if self.workbench:
            self.workbench.watch(pace)
            if self._recording.pace is Pace.LIVE and pace is not Pace.LIVE:
                self._tracer.show_a_sweep()
        self._recording.set_pace(pace)
