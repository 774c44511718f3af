"""The loop: the queue, the clock, the commit and the publishing. Activities do the rest."""

from collections import ChainMap
from collections.abc import Callable
from typing import Any

from companion.core.clock import SECOND, Clock, never_held
from companion.core.offers import Gesture
from companion.core.words import LANGUAGE, language_in, speaking
from companion.devices.backend import Backend
from companion.devices.table_file import TableFile
from companion.journal.journal import Journal
from companion.referee.base import Referee
from companion.referee.inputs import Enter, Input, Press
from companion.referee.match_view import MatchView, Ruling
from companion.sensing.detail import Detail
from companion.sensing.events import Arrived, Event
from companion.sensing.reader_state import LONGEST_DOUBT, Health
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Poll, Scan, Signal, WiredPress
from companion.session.activity import Activity
from companion.session.album.activity import Album
from companion.session.commands import Command, Remember
from companion.session.doctor_visit import DoctorVisit
from companion.session.enrolment import Enrolment
from companion.session.health import reader_warnings
from companion.session.inbox import Inbox, QueuedCommand
from companion.session.inside.activity import Inside
from companion.session.matches import Matches
from companion.session.robot_seats import RobotSeats
from companion.session.tag_mending import TagMending
from companion.session.view import ButtonRoute, View
from companion.session.waiting_room import Waiting, WaitingRoom

_RETRY_SAVING_AFTER = 10 * SECOND


class Session:
    """Anyone may queue input. Only `advance` changes anything."""

    def __init__(
        self,
        backend: Backend,
        journal: Journal,
        clock: Clock,
        table: TableFile,
        spare_tags: dict[str, str] | None = None,
        language: str | None = None,
    ) -> None:
        """`spare_tags` count as enrolled, but are never stored. Nor is a given `language`."""
        self._language = language
        self.clock = clock
        self.journal = journal
        # When `advance` has work to do even if nothing is queued.
        self.deadline: int | None = None
        # The thread that calls `advance` has ended with an exception.
        self.failed = False
        self.inbox = Inbox()
        self._backend = backend
        self._simulated = table.wiring == "simulated"
        self._tags = ChainMap(journal.tags, {} if spare_tags is None else spare_tags)
        self.sensor = Sensor(backend.readers, self._tags, table.order_pads)
        self._matches = matches = Matches(journal, self.sensor, self._simulated)
        self._doctor = DoctorVisit(backend, table)
        self.inside = Inside(self.sensor, self._tags, matches, never_held(clock))
        robots = RobotSeats(matches, self._obey, self._simulated)
        enrolment = Enrolment(journal, matches.hides)
        mending = TagMending(journal, matches)
        album = Album(journal, matches, clock, self._simulated)
        # Input goes to the first that takes it.
        self._activities = [enrolment, self._doctor, mending, matches, album, robots, self.inside]
        self._deadlines: dict[Activity, int] = {}
        self._due: int | None = None
        # Judging has come as far as `_now`. That lags behind while a tag is in doubt.
        self._now = self._heard_until = clock.now
        self._waiting = WaitingRoom()
        self._landings: frozenset[str] = frozenset()
        self._changed = False
        self._expected: frozenset[str] = frozenset()
        self._seat_views: tuple[MatchView[object], ...] = ()
        self._view_listeners: list[Callable[[View], None]] = []
        self._screen_takes: ButtonRoute = lambda press, match, revision: False
        self._gesture_listener: Callable[[Gesture], None] = lambda gesture: None
        with speaking(self.language):
            self.view = self._make_view()
        backend.start(self.inbox.put)

    @property
    def language(self) -> str:
        return self._language or language_in(self.journal.settings)

    @property
    def referee(self) -> Referee[Any] | None:
        return self._matches.referee

    @property
    def in_doubt(self) -> bool:
        """Whether something has happened that will be judged, or dismissed, in a moment."""
        return bool(self._waiting or (self._landings and self._doubt_since() is not None))

    def add_activity(self, activity: Activity) -> None:
        """Call it before the loop runs."""
        self._activities.append(activity)
        with speaking(self.language):
            self._publish()

    def reopen_latest(self) -> None:
        """Offer the newest stored match again, paused. Call it before the loop runs."""
        with speaking(self.language):
            self._matches.reopen_latest(self._now)
            self._publish()

    def send(self, command: Command, *, at: int | None = None, revision: int | None = None) -> None:
        self.inbox.put(QueuedCommand(self.clock.now if at is None else at, command, revision))

    def report(self, signal: Scan | WiredPress) -> None:
        self.inbox.put(signal)

    def tag_uids(self) -> frozenset[str]:
        return frozenset[str]().union(*self._tags.maps)

    def seat_view(self, seat: int) -> MatchView[object] | None:
        views = self._seat_views
        return views[seat] if seat in range(len(views)) else None

    def on_view(self, listener: Callable[[View], None]) -> None:
        self._view_listeners.append(listener)

    def on_button(self, route: ButtonRoute) -> None:
        self._screen_takes = route

    def on_gesture(self, listener: Callable[[Gesture], None]) -> None:
        self._gesture_listener = listener

    def advance(self, now: int) -> int | None:
        """Judge what is queued, in the order of its stamps; commit; publish. Gives `deadline`."""
        with speaking(self.language):
            for item in self.inbox.take():
                self._catch_up(item.at)
                if not isinstance(item, QueuedCommand):
                    self._sense(item)
                elif isinstance(item.command, Input):
                    entered = item.command.piece if isinstance(item.command, Enter) else None
                    self.sensor.note_input(item.at, entered=entered)
                    self._waiting.add(item.at, item)
                else:
                    self._judge(item)
            self._catch_up(now)
            moved_on = self.inside.move_on()
        if moved_on or self._changed:
            with speaking(self.language):  # It may just have been changed.
                self._publish()
        since = self._doubt_since()
        self.deadline = self._due if since is None else since + LONGEST_DOUBT
        return self.deadline

    def _doubt_since(self) -> int | None:
        if not (candidates := self.sensor.candidates):
            return None
        given_up = self._heard_until - LONGEST_DOUBT
        return min((new.since for new in candidates.values() if new.since > given_up), default=None)

    def _catch_up(self, until: int) -> None:
        """Judge input and deadlines in the order in which they happened, as far as that is sure."""
        self._heard_until = max(self._heard_until, until)
        since = self._doubt_since()
        sure_until = self._heard_until if since is None else since - 1
        if self._waiting:
            for happened_at, item in self._waiting.release(sure_until):
                self._pass_time(happened_at)
                self._judge(item)
        self._pass_time(sure_until)

    def _judge(self, item: Waiting) -> None:
        if isinstance(item, WiredPress):
            self._route(item)
        elif not isinstance(item, QueuedCommand):
            self._deliver(item)
        elif item.revision in (None, self._matches.revision):
            self._obey(item.command)

    def _pass_time(self, until: int) -> None:
        """Run the deadlines up to then. Time never goes back, so late input counts as now."""
        while self._due is not None and self._due <= until:
            self._now = max(self._now, self._due)
            due = next((who for who, at in self._deadlines.items() if at <= self._now), None)
            if due is None:
                self.journal.retry()
            self._announce(None, due.tick(self._now) if due else None)
        self._now = max(self._now, until)

    def _sense(self, signal: Signal | Detail) -> None:
        events = self.sensor.feed(signal) if isinstance(signal, Poll) else ()
        # A piece leaves its old place as it arrives in the new one.
        for event in events:
            arrivals = (each.since for each in events if isinstance(each, Arrived))
            self._waiting.add(next(arrivals, signal.at), event)
        if isinstance(signal, WiredPress) and not self._doctor.wants_a_button:
            self.sensor.note_input(signal.at)
            self._waiting.add(signal.at, signal)
        if self._waiting:
            self._catch_up(signal.at)
        if (self._landings or self.sensor.candidates) and self._landings != self.sensor.landings:
            self._landings, self._changed = self.sensor.landings, True
        for activity in self._activities:
            self._changed |= activity.hear_signal(signal, events)

    def _route(self, press: WiredPress) -> None:
        match = self.referee.view() if self.referee else None
        if not self._screen_takes(press, match, self._matches.revision):
            self._deliver(Press(press.button))

    def _obey(self, command: Command) -> None:
        if isinstance(command, Input):
            self._deliver(command)
            return
        if isinstance(command, Gesture):
            self._gesture_listener(command)
        elif isinstance(command, Remember):
            self.journal.remember(command.key, command.value)
        for activity in self._activities:
            activity.obey(command, self._now)
        self._note_change()

    def _deliver(self, event: Input | Event) -> None:
        rulings = (activity.take(event, self._now) for activity in self._activities)
        self._announce(event, next(filter(None, rulings)))

    def _announce(self, event: Input | Event | None, ruling: Ruling | None) -> None:
        if ruling:
            for activity in self._activities:
                activity.hear_ruling(event, ruling)
        self._note_change()

    def _note_change(self) -> None:
        self._changed = True
        asked = ((activity, activity.next_deadline(self._now)) for activity in self._activities)
        self._deadlines = {activity: at for activity, at in asked if at is not None}
        retry = [self._now + _RETRY_SAVING_AFTER] if self.journal.failure else []
        self.deadline = self._due = min([*self._deadlines.values(), *retry], default=None)

    def _publish(self) -> None:
        self._matches.save()
        self._note_change()
        self._changed = False
        view = self._make_view()
        expected = view.match.prompt.readers | self._landings if view.match else frozenset()
        if view.enrolment:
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
        view = View(
            simulated=self._simulated,
            readers=self._backend.readers,
            pads=self.sensor.pads,
            faults=self.sensor.readers_that_are(Health.DOWN),
            warnings=(*self.journal.warnings, *reader_warnings(self.sensor)),
            enrolled=frozenset(piece for tags in self._tags.maps for piece in tags.values()),
            settings={**self.journal.settings, LANGUAGE: self.language},
        )
        for activity in self._activities:
            view = activity.show(view)
        return view
