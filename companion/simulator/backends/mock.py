"""Simple simulated readers: the real schedule and the real timing, without the registers."""

from companion.core.clock import SimulatedClock
from companion.devices.backend import to_poll
from companion.portable.answers import EMPTY, FAULT, GARBLED, SEVERAL
from companion.portable.debounce import Debouncer
from companion.portable.iso14443 import REST_US
from companion.sensing.keystrokes import ENTER
from companion.sensing.signals import LIANAS, Button, ChipTest, Scan, WiredPress
from companion.sensing.typed_ids import TypedIds
from companion.simulator.backends.base import SimulatedBackend
from companion.simulator.world import World

# What the Pi driver takes on the chip model. A test keeps the two in step.
_START_UP_US = 50_000
_WAKE_US = 5_800
_LEVEL_US = 2_400
_POLL_US = {EMPTY: _WAKE_US, GARBLED: _WAKE_US, SEVERAL: 6_800, FAULT: 5_400}
_VERSION = 0x92


class MockBackend(SimulatedBackend):
    """Every step ends one poll and begins the next."""

    def __init__(self, world: World, clock: SimulatedClock, readers: tuple[str, ...]) -> None:
        super().__init__(world, clock, readers)
        self._debouncers = {button: Debouncer(button) for button in Button}
        self._power_cycles = {reader: world.spots[reader].power_cycles for reader in readers}
        self._reader: str | None = None
        self._answer = EMPTY

    def step(self) -> int:
        previous = self._reader
        if previous is not None:
            self._schedule.record(previous, self._answer)
            self._send(to_poll(self._clock.now, previous, self._answer))
        reader = self._reader = self._schedule.next_reader()
        if self._schedule.examining:
            plugged = self._world.spots[reader].plugged
            self._send(ChipTest(self._clock.now, reader, _VERSION if plugged else 0, plugged))
        answer = self._answer = self._look(reader)
        # UIDs of 8, 14 and 20 hex digits take one, two and three cascade levels.
        duration = _POLL_US.get(answer) or _WAKE_US + len(answer) // 6 * _LEVEL_US
        if previous is None:
            return _START_UP_US + duration
        return REST_US + duration if reader == previous else duration

    def set_contact(self, button: Button, closed: bool) -> None:
        self._move_contact(button, closed)

    def _move_contact(self, button: Button, closed: bool) -> bool:
        """Returns whether a closing has turned out to be only a bounce."""
        debouncer = self._debouncers[button]
        unsure = debouncer.unsure_since is not None
        if (pressed_at := debouncer.edge(closed, self._clock.now)) is not None:
            self._send(WiredPress(pressed_at, button))
        return unsure and pressed_at is None

    def _look(self, reader: str) -> str:
        spot = self._world.spots[reader]
        if not spot.plugged or spot.power_cycles != self._power_cycles[reader]:
            self._power_cycles[reader] = spot.power_cycles
            return FAULT
        uids, garbled = self._world.receive(reader)
        if not uids:
            return EMPTY
        if garbled:
            return GARBLED
        return uids[0] if len(uids) == 1 else SEVERAL


class SimulatedTypist(MockBackend):
    """Each types a tag's UID once, as it arrives. Nothing else can be learnt from it."""

    def __init__(self, world: World, clock: SimulatedClock, readers: tuple[str, ...]) -> None:
        super().__init__(world, clock, readers)
        self._ids = TypedIds(clock)
        # What each has typed, and has not yet seen leave.
        self._typed: dict[str, str] = {}

    def _look(self, reader: str) -> str:
        answer = super()._look(reader)
        if reader in LIANAS:
            return answer
        if self._typed.get(reader) not in self._world.audible(reader):
            self._typed.pop(reader, None)
        if answer not in (EMPTY, FAULT, GARBLED, SEVERAL, self._typed.get(reader)):
            self._typed[reader] = answer
            for heard in map(self._ids.strike, answer + ENTER):
                if isinstance(heard, str):
                    self._send(Scan(self._clock.now, reader, heard))
        return EMPTY
