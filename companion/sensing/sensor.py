"""From single polls, which may be wrong, to what lies where."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.core.game import face_of
from companion.sensing.echo import Echo
from companion.sensing.events import Arrived, Crowded, Event, HealthChanged, Left
from companion.sensing.newcomer import Newcomer
from companion.sensing.signals import Poll, Status
from companion.sensing.taps import Tap, Taps
from companion.sensing.watch import Health, Watch


class Sensor:
    def __init__(
        self, readers: Iterable[str], tags: Mapping[str, str], pads: tuple[str, ...] = ()
    ) -> None:
        """`tags` maps UIDs to pieces, and may change at any time."""
        # The readers that can be the left and the right order pad.
        self.pads = pads
        self.watches = {reader: Watch(reader) for reader in readers}
        # The readers on which pieces land, and must stay a moment to count. All others take taps.
        self.perches: frozenset[str] = frozenset()
        # By reader: the tags that may yet turn out to have arrived.
        self.newcomers: dict[str, Newcomer] = {}
        self._taps = {reader: Taps() for reader in self.watches}
        # By the reader that still vouches for a tag: its touch on another, which may be an echo.
        self._touches: dict[str, Arrived] = {}
        # The face that was entered by hand, until any piece arrives.
        self._entered: str | None = None
        self._tags = tags
        self._echoes: dict[str, Echo] = {}

    def feed(self, poll: Poll) -> Sequence[Event]:
        watch = self.watches[poll.reader]
        if (echo := self._echoes.get(poll.reader)) is None:
            return self._feed(watch, poll)
        before = self.overhearing
        if echo.explains(poll):
            poll = Poll(poll.at, poll.reader, Status.EMPTY)
        if echo.cured:
            del self._echoes[poll.reader]
        events = self._feed(watch, poll)
        return events if self.overhearing == before else [*events, HealthChanged(poll.reader)]

    def piece_on(self, reader: str) -> str | None:
        """What is believed to lie there. A reader that is down keeps its last belief."""
        watch = self.watches.get(reader)
        return self._tags.get(watch.resting) if watch and watch.resting else None

    def still_on(self, reader: str) -> str | None:
        """As `piece_on`, but None once the reader has lost sight of the piece."""
        watch = self.watches.get(reader)
        return self.piece_on(reader) if watch and not watch.lost_sight else None

    def landing_on(self, reader: str) -> str | None:
        """The piece that has touched down there, and is not yet sure to stay."""
        newcomer = self.newcomers.get(reader)
        return self._tags.get(newcomer.uid) if newcomer and newcomer.likely else None

    @property
    def landings(self) -> frozenset[str]:
        """The readers that can settle a landing: where it is, and where the piece came from."""
        uids = {new.uid: at for at, new in self.newcomers.items() if new.likely}
        uids = {uid: reader for uid, reader in uids.items() if reader in self.perches}
        homes = (reader for reader, watch in self.watches.items() if watch.resting in uids)
        return frozenset({*uids.values(), *homes}) if uids else frozenset()

    def note_input(self, at: int, *, entered: str | None = None) -> None:
        """Somebody has done something. `entered` is the scan that they gave by hand, if any."""
        if entered:
            self._entered = face_of(entered)
        for reader, taps in self._taps.items():
            taps.interrupt()
            if entered and reader not in self.perches:
                taps.distrust(at)

    def distrust_unread(self, at: int) -> None:
        """Play goes on. A piece that lies unread is from before, and must be lifted to count."""
        for reader in self._taps.keys() - self.perches:
            if self.watches[reader].resting is None or not self.can_see(reader):
                self._taps[reader].distrust(at)

    def can_see(self, reader: str) -> bool:
        watch = self.watches.get(reader)
        return watch is not None and watch.health not in (Health.DOWN, Health.GARBLING)

    def readers_that_are(self, health: Health) -> tuple[str, ...]:
        return tuple(reader for reader, watch in self.watches.items() if watch.health is health)

    @property
    def overhearing(self) -> dict[str, str]:
        """Each reader that steadily hears a neighbour's tag, and that neighbour."""
        return {reader: echo.source.reader for reader, echo in self._echoes.items() if echo.proven}

    def steady_since(self, moment: int) -> bool:
        """Whether every reader has been polled since then, and nothing is in doubt."""
        watches = self.watches.values()
        return not self.newcomers and all(w.latest.at > moment and w.steady for w in watches)

    def assume_unchanged(self, until: int) -> None:
        """For a simulator that has skipped polls: each would have repeated the last."""
        for watch in self.watches.values():
            if watch.last_seen == watch.latest.at:
                watch.last_seen = until
            self._taps[watch.reader].assume_unchanged(until)

    def _feed(self, watch: Watch, poll: Poll) -> Sequence[Event]:
        health = watch.health
        watch.note(poll)
        if poll.reader not in self.perches:
            self._taps[poll.reader].note(poll, watch.resting, watch.run)
        events = self._settle_touch(watch) if poll.reader in self._touches else []
        if not watch.steady or watch.health is not health:
            events += self._changes(watch, health)
        if watch.newcomer:
            self.newcomers[poll.reader] = watch.newcomer
        elif self.newcomers:
            self.newcomers.pop(poll.reader, None)
        return events

    def _settle_touch(self, home: Watch) -> list[Event]:
        """A quick touch elsewhere is over before its old reader has given the tag up."""
        touch = self._touches[home.reader]
        if home.last_seen >= touch.since or home.resting != touch.uid:
            del self._touches[home.reader]
        elif home.lost_sight:
            del self._touches[home.reader]
            home.resting = None
            return [Left(home.reader), *self._arrive(touch)]
        return []

    def _changes(self, watch: Watch, health: Health) -> list[Event]:
        events: list[Event] = []
        if uid := watch.confirmed:
            events += self._consider(watch, uid)
        elif watch.vacated:
            events += [Left(watch.reader)] if watch.resting else []
            watch.settle(None)
        if watch.health is not health:
            change = Crowded if watch.health is Health.CROWDED else HealthChanged
            events.append(change(watch.reader))
        return events

    def _consider(self, watch: Watch, uid: str) -> list[Event]:
        """A tag is in one place: it arrives here only once no other reader vouches for it."""
        if uid == watch.resting:
            watch.settle(uid)
            return []
        home = next((other for other in self.watches.values() if other.resting == uid), None)
        echo = self._echoes.get(watch.reader)
        if home and not home.lost_sight:
            if echo is None or echo.source is not home:
                echo = self._echoes[watch.reader] = Echo(home)
            echo.note_rivalry(watch)
            if watch.newcomer and home.last_seen > watch.newcomer.since:
                watch.newcomer = None  # So far it was only overheard.
            elif not (echo.suspected or self.perches & {home.reader, watch.reader}):
                touch = Arrived(watch.reader, uid, self._tags.get(uid), watch.run_began)
                self._touches.setdefault(home.reader, touch)
            return []
        if echo and not echo.rules_out(uid):
            return []
        if watch.reader in self.perches and not (watch.newcomer and watch.newcomer.landed):
            return []
        if echo and not echo.proven:
            del self._echoes[watch.reader]
        vacated = [place for place in (home, watch) if place and place.resting]
        if home:
            home.resting = None
        watch.settle(uid)
        arrival = Arrived(watch.reader, uid, self._tags.get(uid), watch.resting_since)
        return [*(Left(place.reader) for place in vacated), *self._arrive(arrival)]

    def _arrive(self, arrival: Arrived) -> list[Event]:
        reader, uid = arrival.reader, arrival.uid
        tap = Tap.NEW if reader in self.perches else self._taps[reader].judge(uid)
        if tap is Tap.SAME:
            return []
        for other in self._taps.keys() - {reader}:
            self._taps[other].note_arrival_elsewhere(uid)
        # A reader that types tells of no trouble, so this may be a late read of what was entered.
        late = self.watches[reader].latest.typed and face_of(arrival.piece or "") == self._entered
        self._entered = None
        return [replace(arrival, stale=late or tap is Tap.STALE)]
