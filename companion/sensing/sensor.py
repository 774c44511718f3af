"""From single polls, which may be wrong, to what lies where."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.core.game import face_of
from companion.sensing.crosstalk import Crosstalk
from companion.sensing.events import Arrived, Crowded, Event, HealthChanged, Left
from companion.sensing.reader_state import Candidate, Health, ReaderState
from companion.sensing.signals import Poll, Status
from companion.sensing.taps import Tap, Taps
from companion.sensing.uids import without_zeros


class Sensor:
    def __init__(
        self, readers: Iterable[str], tags: Mapping[str, str], pads: tuple[str, ...] = ()
    ) -> None:
        """`tags` maps UIDs to pieces, and may change at any time."""
        # The readers that can be the left and the right order pad.
        self.pads = pads
        self.states = {reader: ReaderState(reader) for reader in readers}
        # The readers on which pieces land, and must stay a moment to count. All others take taps.
        self.perches: frozenset[str] = frozenset()
        # By reader: the tags that may yet turn out to have arrived.
        self.candidates: dict[str, Candidate] = {}
        self._taps = {reader: Taps() for reader in self.states}
        # By the reader that still vouches for a tag: its touch on another, which may be crosstalk.
        self._touches: dict[str, Arrived] = {}
        # The face that was entered by hand, until any piece arrives.
        self._entered: str | None = None
        self._tags = tags
        self._crosstalk: dict[str, Crosstalk] = {}

    def feed(self, poll: Poll) -> Sequence[Event]:
        state = self.states[poll.reader]
        if (crosstalk := self._crosstalk.get(poll.reader)) is None:
            return self._feed(state, poll)
        before = self.overhearing
        if crosstalk.explains(poll):
            poll = Poll(poll.at, poll.reader, Status.EMPTY)
        if crosstalk.cured:
            del self._crosstalk[poll.reader]
        events = self._feed(state, poll)
        return events if self.overhearing == before else [*events, HealthChanged(poll.reader)]

    def piece_on(self, reader: str) -> str | None:
        """What is believed to lie there. A reader that is down keeps its last belief."""
        state = self.states.get(reader)
        return self.piece_with(state.resting) if state and state.resting else None

    def still_on(self, reader: str) -> str | None:
        """As `piece_on`, but None once the reader has lost sight of the piece."""
        state = self.states.get(reader)
        return self.piece_on(reader) if state and not state.lost_sight else None

    def unknown_on(self, reader: str) -> str | None:
        """The UID of a tag that lies there, and is on no piece that the table knows."""
        state = self.states.get(reader)
        return state.resting if state and not self.piece_on(reader) else None

    def knows(self, pieces: Iterable[str]) -> bool:
        """Whether all of them have a tag."""
        return {*self._tags.values()}.issuperset(pieces)

    def piece_with(self, uid: str) -> str | None:
        return self._tags.get(uid) or self._tags.get(without_zeros(uid))

    @property
    def landings(self) -> frozenset[str]:
        """The readers that can settle a landing: where it is, and where the piece came from."""
        uids = {new.uid: at for at, new in self.candidates.items() if new.likely}
        uids = {uid: reader for uid, reader in uids.items() if reader in self.perches}
        homes = (reader for reader, state in self.states.items() if state.resting in uids)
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
            if self.states[reader].resting is None or not self.can_see(reader):
                self._taps[reader].distrust(at)

    def can_see(self, reader: str) -> bool:
        state = self.states.get(reader)
        return state is not None and state.health not in (Health.DOWN, Health.GARBLING)

    def readers_that_are(self, health: Health) -> tuple[str, ...]:
        return tuple(reader for reader, state in self.states.items() if state.health is health)

    @property
    def overhearing(self) -> dict[str, str]:
        """Each reader that steadily hears a neighbour's tag, and that neighbour."""
        return {
            reader: crosstalk.source.reader
            for reader, crosstalk in self._crosstalk.items()
            if crosstalk.proven
        }

    def steady_since(self, moment: int) -> bool:
        """Whether every reader has been polled since then, and nothing is in doubt."""
        return not self.candidates and all(
            state.latest.at > moment and state.steady for state in self.states.values()
        )

    def assume_unchanged(self, until: int) -> None:
        """For a simulator that has skipped polls: each would have repeated the last."""
        for state in self.states.values():
            if state.last_seen == state.latest.at:
                state.last_seen = until
            self._taps[state.reader].assume_unchanged(until)

    def _feed(self, state: ReaderState, poll: Poll) -> Sequence[Event]:
        health = state.health
        state.note(poll)
        if poll.reader not in self.perches:
            self._taps[poll.reader].note(poll, state.resting, state.run)
        events = self._settle_touch(state) if poll.reader in self._touches else []
        if not state.steady or state.health is not health:
            events += self._changes(state, health)
        if state.candidate:
            self.candidates[poll.reader] = state.candidate
        elif self.candidates:
            self.candidates.pop(poll.reader, None)
        return events

    def _settle_touch(self, home: ReaderState) -> list[Event]:
        """A quick touch elsewhere is over before its old reader has given the tag up."""
        touch = self._touches[home.reader]
        if home.last_seen >= touch.since or home.resting != touch.uid:
            del self._touches[home.reader]
        elif home.lost_sight:
            del self._touches[home.reader]
            home.resting = None
            return [Left(home.reader), *self._arrive(touch)]
        return []

    def _changes(self, state: ReaderState, health: Health) -> list[Event]:
        events: list[Event] = []
        if uid := state.confirmed:
            events += self._consider(state, uid)
        elif state.vacated:
            events += [Left(state.reader)] if state.resting else []
            state.settle(None)
        if state.health is not health:
            change = Crowded if state.health is Health.CROWDED else HealthChanged
            events.append(change(state.reader))
        return events

    def _consider(self, state: ReaderState, uid: str) -> list[Event]:
        """A tag is in one place: it arrives here only once no other reader vouches for it."""
        if uid == state.resting:
            state.settle(uid)
            return []
        home = next((other for other in self.states.values() if other.resting == uid), None)
        crosstalk = self._crosstalk.get(state.reader)
        if home and not home.lost_sight:
            if crosstalk is None or crosstalk.source is not home:
                crosstalk = self._crosstalk[state.reader] = Crosstalk(home)
            crosstalk.note_rivalry(state)
            if state.candidate and home.last_seen > state.candidate.since:
                state.candidate = None  # So far it was only overheard.
            elif not (crosstalk.suspected or self.perches & {home.reader, state.reader}):
                touch = Arrived(state.reader, uid, self.piece_with(uid), state.run_began)
                self._touches.setdefault(home.reader, touch)
            return []
        if crosstalk and not crosstalk.rules_out(uid):
            return []
        if state.reader in self.perches and not (state.candidate and state.candidate.landed):
            return []
        if crosstalk and not crosstalk.proven:
            del self._crosstalk[state.reader]
        vacated = [place for place in (home, state) if place and place.resting]
        if home:
            home.resting = None
        state.settle(uid)
        arrival = Arrived(state.reader, uid, self.piece_with(uid), state.resting_since)
        return [*(Left(place.reader) for place in vacated), *self._arrive(arrival)]

    def _arrive(self, arrival: Arrived) -> list[Event]:
        reader, uid = arrival.reader, arrival.uid
        tap = Tap.NEW if reader in self.perches else self._taps[reader].judge(uid)
        if tap is Tap.SAME:
            return []
        for other in self._taps.keys() - {reader}:
            self._taps[other].note_arrival_elsewhere(uid)
        # A reader that types tells of no trouble, so this may be a late read of what was entered.
        late = self.states[reader].latest.typed and face_of(arrival.piece or "") == self._entered
        self._entered = None
        return [replace(arrival, stale=late or tap is Tap.STALE)]
