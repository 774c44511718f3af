"""The loop: sense, judge, save and publish. The mode gets the input, and observers watch."""

from collections import ChainMap
from collections.abc import Callable
from typing import Any

from companion.core.clock import SECOND, Clock, never_held
from companion.core.offers import Gesture
from companion.core.words import LANGUAGE, _, language_in, speaking
from companion.devices.backend import Backend
from companion.devices.table_file import TableFile
from companion.journal.journal import Journal
from companion.referee.base import Referee
from companion.referee.inputs import Enter, Input, Press
from companion.referee.match_view import MatchView, Ruling
from companion.referee.readers import place_name
from companion.sensing.detail import Detail
from companion.sensing.events import Arrived, Event
from companion.sensing.reader_state import Health
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Poll, Scan, Signal, WiredPress
from companion.session.album.album import Album
from companion.session.album.pages import Forget, Keep
from companion.session.commands import Command, Remember, Vote
from companion.session.inside.inside import Inside
from companion.session.inside.moments import LookInside
from companion.session.modes import Modes
from companion.session.observers import Observer
from companion.session.playing import Playing
from companion.session.timeline import Inbox, Item, QueuedCommand, Timeline, Timer
from companion.session.view import ButtonRoute, View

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
        self._backend = backend
        self._simulated = table.wiring == "simulated"
        self._tags = ChainMap(journal.tags, {} if spare_tags is None else spare_tags)
        self.sensor = Sensor(backend.readers, self._tags, table.order_pads)
        self._timeline = Timeline(self.sensor, clock.now, self._judge)
        self._playing = Playing(journal, self.sensor, self._simulated, self._on_command)
        self._modes = Modes(self._playing, journal, backend, table)
        self._album = Album(journal, self._playing, clock)
        self.inside = Inside(self.sensor, self._tags, self._playing, never_held(clock))
        self._observers = [self._album, self.inside]
        self._changed = False
        self._expectation = frozenset[str](), False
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
        return self._playing.referee

    @property
    def inbox(self) -> Inbox:
        return self._timeline.inbox

    @property
    def in_doubt(self) -> bool:
        return self._timeline.in_doubt

    def add_observer(self, observer: Observer) -> None:
        """Call it before the loop runs."""
        self._observers.append(observer)
        self._publish()

    def reopen_latest(self) -> None:
        """Offer the newest stored match again, paused. Call it before the loop runs."""
        with speaking(self.language):
            self._playing.reopen_latest(self._timeline.now)
        self._publish()

    def hand_over_to(self, other: "Session") -> None:
        """In the loop's thread: put the match away. The evening goes on at the other table."""
        with speaking(self.language):
            other._playing.take_over_from(self._playing, other._timeline.now)
        other._album.evening = self._album.evening
        other.inside.on_command(LookInside(self.view.inside is not None))
        self.inside.on_command(LookInside(False))
        self._note_change()
        other._note_change()

    def show_again(self) -> None:
        """In the loop's thread: an observer has something new for the next view."""
        self._changed = True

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
        timeline = self._timeline
        with speaking(self.language):
            for item in timeline.inbox.take():
                timeline.catch_up(item.at)
                if not isinstance(item, QueuedCommand):
                    self._on_signal(item)
                elif isinstance(item.command, Input):
                    entered = item.command.piece if isinstance(item.command, Enter) else None
                    self.sensor.note_input(item.at, entered=entered)
                    timeline.add(item.at, item)
                else:
                    self._judge(item)
            timeline.catch_up(now)
            moved_on = self.inside.move_on()
        if moved_on or self._changed:
            self._publish()
        self.deadline = timeline.deadline()
        return self.deadline

    def _on_signal(self, signal: Signal | Detail) -> None:
        events = self.sensor.feed(signal) if isinstance(signal, Poll) else ()
        # A piece leaves its old place as it arrives in the new one.
        for event in events:
            arrivals = (each.since for each in events if isinstance(each, Arrived))
            self._timeline.add(next(arrivals, signal.at), event)
        if isinstance(signal, WiredPress) and not self._modes.wants_a_button:
            self.sensor.note_input(signal.at)
            self._timeline.add(signal.at, signal)
        if self._timeline.follow_sensor(signal.at):
            self._changed = True
        if self._modes.on_signal(signal):
            self._changed = True
        for observer in self._observers:
            observer.on_signal(signal, events)

    def _judge(self, item: Item) -> None:
        match item:
            case Timer():
                self._announce(None, item.expire(self._timeline.now))
            case WiredPress():
                match = self.referee.view() if self.referee else None
                if not self._screen_takes(item, match, self._playing.revision):
                    self._on_input(Press(item.button))
            case QueuedCommand():
                if item.revision in (None, self._playing.revision):
                    self._on_command(item.command)
            case _:
                self._on_input(item)

    def _on_command(self, command: Command) -> None:
        if isinstance(command, Input):
            self._on_input(command)
            return
        match command:
            case Vote(ballot):
                # A whole class may answer at once. One commit, before the next view, serves all.
                self._playing.count(ballot, self._timeline.now)
                self._note_change()
                return
            case Gesture():
                self._gesture_listener(command)
            case Remember(key, value):
                self.journal.remember(key, value)
                if key == LANGUAGE:
                    self._translate_stock_names()
            case Keep(person):
                self._playing.keep([person], self._timeline.now)
            case Forget(name):
                self._album.after_forgetting(self._playing.forget(name, self._timeline.now))
            case _:
                self._modes.on_command(command, self._timeline.now)
        self._playing.save()
        for observer in self._observers:
            observer.on_command(command)
        self._note_change()

    def _translate_stock_names(self) -> None:
        with speaking(self.language):
            everybody = self.journal.people.everybody
            self._playing.keep([person.translated() for person in everybody], self._timeline.now)

    def _on_input(self, event: Input | Event) -> None:
        self._announce(event, self._modes.on_input(event, self._timeline.now))

    def _announce(self, event: Input | Event | None, ruling: Ruling | None) -> None:
        if ruling:
            for observer in self._observers:
                observer.on_ruling(event, ruling)
        self._note_change()

    def _note_change(self) -> None:
        self._changed, now = True, self._timeline.now
        timers = self._playing.timers(now)
        if self.journal.failure:
            timers.append(Timer(now + _RETRY_SAVING_AFTER, lambda now: self.journal.retry()))
        self._timeline.set_timers(timers)

    def _publish(self) -> None:
        with speaking(self.language):  # It may just have been changed.
            self._playing.save()
            self._note_change()
            self._changed = False
            view = self._make_view()
            self._expect(view)
            if view != self.view:
                seats = range(len(view.match.players) if view.match else 0)
                self._seat_views = tuple(map(self.referee.view, seats)) if self.referee else ()
                self.view = view
                for listener in self._view_listeners:
                    listener(view)

    def _expect(self, view: View) -> None:
        """Give extra polls to the readers on which something is about to happen."""
        expected = frozenset[str]()
        if view.enrolment:
            expected = frozenset({SLOT})
        elif view.match:
            expected = view.match.prompt.readers | self._timeline.landings
        # A game of taps has no use for the other readers, but a monkey may land on any liana.
        expectation = expected, bool(expected) and not self.sensor.perches
        if expectation != self._expectation:
            self._expectation = expectation
            self._backend.expect(*expectation)

    def _make_view(self) -> View:
        view = View(
            simulated=self._simulated,
            readers=self._backend.readers,
            pads=self.sensor.pads,
            faults=self.sensor.readers_that_are(Health.DOWN),
            warnings=(*self.journal.warnings, *_reader_warnings(self.sensor)),
            enrolled=frozenset(piece for tags in self._tags.maps for piece in tags.values()),
            settings={**self.journal.settings, LANGUAGE: self.language},
            people=self.journal.people,
        )
        view = self._modes.show(view)
        for observer in self._observers:
            view = observer.show(view)
        return view


def _reader_warnings(sensor: Sensor) -> list[str]:
    """Readers that are down are listed apart, as faults."""
    garbling = [
        _("The tag on {place} cannot be read. Move it a little, away from metal.").format(
            place=place_name(reader)
        )
        for reader in sensor.readers_that_are(Health.GARBLING)
    ]
    return garbling + [
        _("The readers of {one} and {other} hear the same tag. Lower the gain.").format(
            one=place_name(listener), other=place_name(source)
        )
        for listener, source in sensor.overhearing.items()
    ]
