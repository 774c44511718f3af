"""The simulated table, its readers and the session, all on one simulated clock."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from hashlib import blake2b
from itertools import count, zip_longest

from companion.core.clock import MILLISECOND, Clock, HoldableClock, SimulatedClock
from companion.core.errors import one_of
from companion.core.sets import Sets
from companion.journal.journal import Journal
from companion.portable.debounce import QUIET_US, SHORTEST_US
from companion.sensing.reader_state import LONGEST_DOUBT, Health
from companion.sensing.signals import LIANAS, READERS, Button
from companion.session.session import Session
from companion.simulator.backends.base import SimulatedBackend, table_with
from companion.simulator.backends.mock import MockBackend, SimulatedTypist
from companion.simulator.world import World

MakeBackend = Callable[[World, SimulatedClock, tuple[str, ...]], SimulatedBackend]
# These tell all that happens on a reader. One that types tells only of arrivals.
VIAS = ("mock", "spi", "hub")
_BOOT_TIME = 500 * MILLISECOND
# A poll that ends this long after a change also began after it.
_LONGEST_POLL = 30 * MILLISECOND
_PRESS_TIME = 5 * MILLISECOND
_BOUNCE_TIME = 3 * MILLISECOND
# No back end's step takes longer on the clock than this.
_LONGEST_STEP = 10 * MILLISECOND


def tag_of(piece: str) -> str:
    """The seven-byte UID of a simulated piece. One that is named `uid:…` has that."""
    if piece.startswith("uid:"):
        return piece.removeprefix("uid:")
    return "04" + blake2b(piece.encode(), digest_size=6).hexdigest().upper()


def simulated_backend(via: str) -> MakeBackend:
    via = one_of(via, (*VIAS, "keyboard"), "back end")
    if via == "spi":
        from companion.simulator.backends.spi import SimulatedPi

        return SimulatedPi
    if via == "hub":
        from companion.simulator.backends.hub import SimulatedHub

        return SimulatedHub
    return SimulatedTypist if via == "keyboard" else MockBackend


class Simulation:
    def __init__(
        self,
        journal: Journal | None = None,
        sets: Sets | None = None,
        *,
        via: str | MakeBackend = "mock",
        readers: tuple[str, ...] = READERS,
        seed: int = 0,
        enrolled: bool = True,
        real_time: Clock | None = None,
        language: str | None = None,
        wiring: str = "simulated",
    ) -> None:
        """With `real_time`, the caller must keep up with `session.clock`, which stamps input."""
        self.sets = sets or Sets()
        self.world = World(seed)
        self.clock = SimulatedClock(real_time.now - _BOOT_TIME if real_time else 0)
        # Do not skip polls while nothing changes: the Inside view is showing them.
        self.keep_polling = False
        self._real_time = HoldableClock(real_time) if real_time else None
        self._make_backend = simulated_backend(via) if isinstance(via, str) else via
        self._readers = readers
        # What the session is told that it has.
        self._wiring = wiring
        self._language = language
        self._spare_tags: dict[str, str] = {}
        self._agenda: list[tuple[int, int, Callable[[], None]]] = []
        self._order = count()
        self._step_at = self._disturbed_at = 0
        self._idle = False
        self._quiet_from = dict.fromkeys(Button, 0)
        self._closings = dict.fromkeys(Button, 0)
        if enrolled:
            self.enrol(self.sets.all_pieces)
        self._boot(journal or Journal())

    def enrol(self, pieces: Iterable[str]) -> None:
        self._spare_tags.update({tag_of(piece): piece for piece in pieces})

    def set_lianas(self, pieces: Sequence[str | None]) -> None:
        """Clear the lianas, and put these on them from the first on."""
        for reader, piece in zip_longest(LIANAS, pieces):
            self.world.spots[reader].clear()
            if piece:
                self.world.put(tag_of(piece), reader)
        self.disturb()

    def close(self) -> None:
        self.backend.close()
        self.session.journal.close()

    def power_cut(self) -> None:
        self.backend.close()
        for spot in self.world.spots.values():
            spot.brown_out()
        self._agenda.clear()
        self._boot(self.session.journal.reopened())
        self.session.reopen_latest()

    def after(self, delay: int, work: Callable[[], None]) -> None:
        """Do something to the world, later."""
        heapq.heappush(self._agenda, (self.clock.now + delay, next(self._order), work))

    def disturb(self) -> None:
        """Say that the world has changed, so that the readers must look again."""
        if self._idle:
            self.session.sensor.assume_unchanged(self.clock.now)
        self._disturbed_at, self._idle = self.clock.now, False

    def press(self, button: Button, bounces: int = 0) -> None:
        """Close the contact now, or as soon as a finger could after the last press."""
        self.advance(self._quiet_from[button])
        self.strike(button, bounces)
        self.wait(SHORTEST_US)

    def pulse(self, button: Button, duration: int) -> None:
        """Close the contact now, and return as it opens, exactly `duration` later."""
        opens_at = self.clock.now + duration
        self._close_contact(button)
        self.disturb()
        if duration > _LONGEST_STEP:
            self.advance(opens_at - _LONGEST_STEP)
        self.clock.now = max(self.clock.now, opens_at)
        self.backend.set_contact(button, False)
        self._closings[button] += 1
        if duration >= SHORTEST_US:
            self._quiet_from[button] = self.clock.now + QUIET_US[button] + _PRESS_TIME
        self.disturb()

    def strike(self, button: Button, bounces: int) -> None:
        """Close the contact now, however recently it was."""
        edges = [_PRESS_TIME + n * _BOUNCE_TIME for n in range(1 + 2 * bounces)]
        self._close_contact(button)
        for number, delay in enumerate(edges):
            self.after(delay, partial(self.backend.set_contact, button, number % 2 == 1))
        self._quiet_from[button] = self.clock.now + edges[-1] + QUIET_US[button] + _PRESS_TIME
        self.disturb()

    def _close_contact(self, button: Button) -> None:
        self.backend.set_contact(button, True)
        self._closings[button] += 1
        self.after(SHORTEST_US, partial(self._hold_contact, button, self._closings[button]))

    def _hold_contact(self, button: Button, closing: int) -> None:
        """Let the back end see that a contact has stayed closed, as its timer would."""
        if closing == self._closings[button]:
            self.backend.set_contact(button, True)

    def settle(self) -> None:
        """Wait until a landing is judged or dismissed, and all that came after it too."""
        until = self.clock.now + LONGEST_DOUBT
        while self.session.in_doubt and self.clock.now < until and not self.session.inside.holding:
            self.wait(_LONGEST_STEP)

    def wait(self, duration: int) -> None:
        self.advance(self.clock.now + duration)

    def advance(self, until: int) -> int | None:
        """Play everything that is due by then, and say when the next thing is."""
        clock, session = self.clock, self.session
        if not self._real_time:  # In real time, what is queued was stamped later than this.
            session.advance(clock.now)
        while not session.inside.holding and (due := self._next_due()) is not None and due <= until:
            if due > clock.now:
                clock.now = due
            if self._agenda and self._agenda[0][0] <= due:
                heapq.heappop(self._agenda)[2]()
                self.disturb()
            elif not self._idle and self._step_at <= due:
                pause = self.backend.step()
                self._step_at = clock.now + pause
            session.advance(clock.now)
            self._idle = self._idle or self._nothing_will_change()
        if not session.inside.holding:
            clock.now = max(clock.now, until)
        session.advance(clock.now)
        if self._real_time and session.inside.holding:
            self._real_time.hold(clock.now)
        elif self._real_time:
            self._real_time.release()
        return None if session.inside.holding else self._next_due()

    def _boot(self, journal: Journal) -> None:
        self.backend = self._make_backend(self.world, self.clock, self._readers)
        table = table_with(self._readers, self._wiring)
        stamps = self._real_time or self.clock
        self.session = Session(
            self.backend, journal, stamps, table, self._spare_tags, language=self._language
        )
        self.session.on_view(lambda view: self.disturb() if view.checkup and self._idle else None)
        self._step_at = self.clock.now
        self.disturb()
        self.wait(_BOOT_TIME)

    def _next_due(self) -> int | None:
        due = self.session.deadline
        if not self._idle and (due is None or self._step_at < due):
            due = self._step_at
        if self._agenda and (due is None or self._agenda[0][0] < due):
            due = self._agenda[0][0]
        return due

    def _nothing_will_change(self) -> bool:
        """Whether polling can be skipped until the world is next disturbed."""
        spots, sensor = self.world.spots, self.session.sensor
        if self.keep_polling or self.session.view.checkup:
            return False
        for reader in self._readers:
            if not spots[reader].steady:
                return False
        unplugged = tuple(reader for reader in self._readers if not spots[reader].plugged)
        settled = sensor.steady_since(self._disturbed_at + _LONGEST_POLL)
        return settled and sensor.readers_that_are(Health.DOWN) == unplugged
