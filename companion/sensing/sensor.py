"""From single polls, which may be wrong, to what lies where."""

from collections.abc import Iterable, Mapping, Sequence

from companion.sensing.echo import Echo
from companion.sensing.events import Arrived, Crowded, Event, HealthChanged, Left
from companion.sensing.signals import Poll, Status
from companion.sensing.watch import Health, Watch


class Sensor:
    def __init__(self, readers: Iterable[str], tags: Mapping[str, str]) -> None:
        """`tags` maps UIDs to pieces, and may change at any time."""
        self.watches = {reader: Watch(reader) for reader in readers}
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
        return all(watch.latest.at > moment and watch.steady for watch in self.watches.values())

    def assume_unchanged(self, until: int) -> None:
        """For a simulator that has skipped polls: each would have repeated the last."""
        for watch in self.watches.values():
            if watch.last_seen == watch.latest.at:
                watch.last_seen = until

    def _feed(self, watch: Watch, poll: Poll) -> Sequence[Event]:
        health = watch.health
        watch.note(poll)
        if watch.steady and watch.health is health:
            return ()
        events: list[Event] = []
        if uid := watch.confirmed:
            events += self._consider(watch, uid)
        elif watch.vacated:
            events += [Left(poll.reader)] if watch.resting else []
            watch.settle(None)
        if watch.health is not health:
            change = Crowded if watch.health is Health.CROWDED else HealthChanged
            events.append(change(poll.reader))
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
            return []
        if echo and not echo.rules_out(uid):
            return []
        if echo and not echo.proven:
            del self._echoes[watch.reader]
        vacated = [place for place in (home, watch) if place and place.resting]
        if home:
            home.resting = None
        watch.settle(uid)
        arrival = Arrived(watch.reader, uid, self._tags.get(uid))
        return [*(Left(place.reader) for place in vacated), arrival]
