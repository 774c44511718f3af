"""Simulated readers whose slot and pads type, through the real judge of keystrokes."""

from companion.core.clock import SimulatedClock
from companion.portable.answers import EMPTY, FAULT, GARBLED, SEVERAL
from companion.sensing.keystrokes import ENTER
from companion.sensing.signals import LIANAS, Scan
from companion.sensing.typed_ids import TypedIds
from companion.simulator.mock import MockBackend
from companion.simulator.world import World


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
