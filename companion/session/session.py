"""The loop that owns the match. Anyone may queue input; only `advance` changes anything."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.classroom.review import review_of
from companion.core.clock import SECOND, Clock, never_held
from companion.core.game import Header
from companion.devices.backend import Backend
from companion.devices.table_file import TableFile
from companion.doctor.examination import Examination
from companion.journal.journal import Journal
from companion.journal.rows import Entry
from companion.referee.base import Referee
from companion.referee.catalogue import REFEREES
from companion.referee.inputs import Input, Pause, Press
from companion.referee.rulings import ruling_on
from companion.referee.view import MatchView
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Button, Poll, Signal, WiredPress
from companion.sensing.watch import Health
from companion.session import commands
from companion.session.commands import Command, Gesture
from companion.session.enrolment import Enrolment
from companion.session.health import reader_warnings
from companion.session.inbox import Inbox, QueuedCommand
from companion.session.inside import view as inside
from companion.session.inside.probe import Probe, Workbench
from companion.session.robot_seats import RobotSeats
from companion.session.view import View

_RETRY_SAVING_AFTER = 10 * SECOND
_MENU_BUTTONS = frozenset({Button.LEFT, Button.RIGHT, Button.OK})


class Session:
    def __init__(
        self,
        backend: Backend,
        journal: Journal,
        clock: Clock,
        table: TableFile,
        spare_tags: dict[str, str] | None = None,
    ) -> None:
        """`spare_tags` count as enrolled, but are never stored."""
        self.clock = clock
        self.journal = journal
        self.referee: Referee[Any] | None = None
        # When `advance` has work to do even if nothing is queued.
        self.deadline: int | None = None
        self.inbox = Inbox()
        # The Inside view, while it is open, and what a simulator lets it do.
        self.probe: Probe | None = None
        self.workbench: Workbench | None = None
        # Whether a simulator must wait, for the Inside view to show what it has.
        self.holding = False
        self._backend = backend
        self._table = table
        self._simulated = table.wiring == "simulated"
        self._tags = ChainMap(journal.tags, {} if spare_tags is None else spare_tags)
        self.sensor = Sensor(backend.readers, self._tags)
        self._now = clock.now
        self._entry: Entry | None = None
        self._enrolment: Enrolment | None = None
        self._examination: Examination | None = None
        self._robots = RobotSeats(self._simulated)
        self._revision = 0
        self._changed = False
        self._expected: frozenset[str] = frozenset()
        self._seat_views: tuple[MatchView[object], ...] = ()
        self._view_listeners: list[Callable[[View], None]] = []
        self._button_listener: Callable[[WiredPress], None] | None = None
        self._gesture_listener: Callable[[Gesture], None] | None = None
        self.view = self._make_view()
        backend.start(self.inbox.put)

    def reopen_latest(self) -> None:
        """Offer the newest stored match again, paused. Call it before the loop runs."""
        if entry := self.journal.latest(simulated=self._simulated):
            self._open(entry, paused=True)
        self._publish()

    def send(self, command: Command, *, at: int | None = None, revision: int | None = None) -> None:
        self.inbox.put(QueuedCommand(self.clock.now if at is None else at, command, revision))

    def seat_view(self, seat: int) -> MatchView[object] | None:
        views = self._seat_views
        return views[seat] if seat in range(len(views)) else None

    def on_view(self, listener: Callable[[View], None]) -> None:
        self._view_listeners.append(listener)

    def on_button(self, listener: Callable[[WiredPress], None]) -> None:
        self._button_listener = listener

    def on_gesture(self, listener: Callable[[Gesture], None]) -> None:
        self._gesture_listener = listener

    def advance(self, now: int) -> int | None:
        """Judge what is queued, in the order of its stamps; commit; publish. Gives `deadline`."""
        for item in self.inbox.take():
            self._pass_time(item.at)
            if not isinstance(item, QueuedCommand):
                self._sense(item)
            elif item.revision in (None, self._revision):
                self._obey(item.command)
        self._pass_time(now)
        if self.probe:
            self._changed |= self.probe.tick()
            self.holding = self.probe.holding
        if self._changed:
            self._publish()
        return self.deadline

    def _pass_time(self, until: int) -> None:
        """Late input takes the present time, so that it never reorders what is committed."""
        while self.deadline is not None and self.deadline <= until:
            self._now = max(self._now, self.deadline)
            if self.referee and (due := self.referee.deadline) is not None and due <= self._now:
                self._through_referee(lambda referee: referee.tick(self._now))
                self._trace(None)
            elif self._robots.due is not None and self._robots.due <= self._now:
                self._obey(self._robots.act(self._now))
            else:
                self.journal.retry()
                self._note_change()
        if until > self._now:
            self._now = until

    def _sense(self, signal: Signal | Detail) -> None:
        if isinstance(signal, Detail):
            if self.probe:
                self.probe.detail(signal)
            return
        if examination := self._examination:
            being_tried = examination.wants_a_button
            self._changed |= examination.note(signal)
            if being_tried and isinstance(signal, WiredPress):
                return
        if isinstance(signal, Poll):
            for event in (events := self.sensor.feed(signal)):
                self._deliver(event)
            if self.probe:
                self.probe.sensed(signal.reader, events)
        elif isinstance(signal, WiredPress):
            self._route(signal)

    def _route(self, press: WiredPress) -> None:
        racing = self.referee.view().prompt.buttons if self.referee else frozenset()
        if self._button_listener and press.button in _MENU_BUTTONS - racing:
            self._button_listener(press)
        else:
            self._deliver(Press(press.button))

    def _obey(self, command: Command) -> None:
        match command:
            case commands.Start(header):
                self._enrolment = None
                self._begin(header, rematch=False)
            case commands.Enrol(pieces, replacing):
                self._pause()
                hides = self.referee.hides if self.referee else lambda piece: False
                self._enrolment = Enrolment(pieces, replacing, self.journal, hides)
            case commands.SkipPiece():
                if self._enrolment:
                    self._enrolment.skip()
            case commands.StopEnrolling():
                self._enrolment = None
            case commands.Examine():
                self._pause()
                self._examination = Examination(self._table)
                self._backend.examine(True)
            case commands.WalkRound():
                if self._examination:
                    self._examination.begin_walk(self._now)
            case commands.StopExamining():
                self._examination = None
                self._backend.examine(False)
            case commands.Remember(key, value):
                self.journal.remember(key, value)
            case commands.Carry() | commands.TurnOver() | commands.Mix():
                if self._gesture_listener:
                    self._gesture_listener(command)
            case inside.LookInside(on):
                if self.probe:
                    self.probe.close()
                clock, self.holding = never_held(self.clock), False
                self.probe = Probe(self.sensor, clock, self.workbench) if on else None
            case inside.SetPace() | inside.StepThrough() | inside.PlayTrick():
                if self.probe:
                    self.probe.obey(command)
            case _:
                self._deliver(command)
        self._note_change()

    def _pause(self) -> None:
        self._through_referee(lambda referee: referee.handle(Pause(), self._now))

    def _deliver(self, event: Input | Event) -> None:
        if self._enrolment:
            self._enrolment.handle(event)
        elif not self._examination and not self._cross_between_matches(event):
            self._through_referee(lambda referee: referee.handle(event, self._now))
        self._trace(event)
        self._note_change()

    def _trace(self, event: Input | Event | None) -> None:
        if self.probe:
            judge = None if self._enrolment or self._examination else self.referee
            self.probe.judged(event, ruling_on(event, judge))

    def _cross_between_matches(self, event: Input | Event) -> bool:
        """OK at a match's end begins the rematch, and undo at a rematch's start goes back."""
        entry = self._entry
        if entry is None or self.referee is None or self.referee.paused:
            return False
        match = entry.match
        if event == Press(Button.OK) and match.state.winners:
            seed, first = match.header.seed + 1, match.state.next_first
            self._begin(replace(match.header, seed=seed, first=first), rematch=True)
            return True
        going_back = event == Press(Button.UNDO) and entry.rematch and not match.steps
        if going_back and (earlier := self.journal.latest(simulated=self._simulated, before=entry)):
            self.journal.discard(entry)
            self._open(earlier, paused=False)
        return False

    def _begin(self, header: Header, rematch: bool) -> None:
        self._save()
        entry = self.journal.begin(header, simulated=self._simulated, rematch=rematch)
        self._open(entry, paused=False)

    def _open(self, entry: Entry, paused: bool) -> None:
        referee = REFEREES[entry.match.header.game]
        self._entry, self.referee = (
            entry,
            referee(entry.match, self.sensor, self._now, paused=paused),
        )
        self._revision += 1

    def _through_referee(self, call: Callable[[Referee[Any]], None]) -> None:
        if self.referee:
            records = len(self.referee.match.records)
            call(self.referee)
            self._revision += len(self.referee.match.records) - records
            self._note_change()

    def _note_change(self) -> None:
        self._changed = True
        retry = self._now + _RETRY_SAVING_AFTER if self.journal.failure else None
        self._robots.follow(self.referee, self._revision, self._now)
        deadlines = (self.referee.deadline if self.referee else None, self._robots.due, retry)
        self.deadline = min((at for at in deadlines if at is not None), default=None)

    def _save(self) -> None:
        if self._entry:
            self.journal.save(self._entry)

    def _publish(self) -> None:
        self._save()
        self._note_change()
        self._changed = False
        view = self._make_view()
        expected = view.match.prompt.readers if view.match else frozenset()
        if self._enrolment:
            expected = frozenset({SLOT})
        if expected != self._expected:
            self._expected = expected
            self._backend.expect(expected)
        if view != self.view:
            seats = range(len(view.match.players) if view.match else 0)
            self._seat_views = tuple(map(self.referee.view, seats)) if self.referee else ()
            self.view = view
            for listener in self._view_listeners:
                listener(view)

    def _make_view(self) -> View:
        match = self.referee.match if self.referee else None
        return View(
            simulated=self._simulated,
            readers=self._backend.readers,
            faults=self.sensor.readers_that_are(Health.DOWN),
            warnings=(*self.journal.warnings, *reader_warnings(self.sensor)),
            enrolled=frozenset(piece for tags in self._tags.maps for piece in tags.values()),
            settings=dict(self.journal.settings),
            revision=self._revision,
            match=self.referee.view() if self.referee else None,
            enrolment=self._enrolment.view if self._enrolment else None,
            checkup=self._examination.checkup if self._examination else None,
            robot_plan=self._robots.word,
            review=review_of(self.referee.match)
            if self.referee and self.referee.between_games
            else None,
            inside=self.probe.view(self._tags, match) if self.probe else None,
        )
