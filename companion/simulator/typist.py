"""Simulated readers whose slot and pads type, through the real judge of keystrokes."""

from companion.core.clock import SimulatedClock
from companion.portable.answers import EMPTY, FAULT, GARBLED, SEVERAL
from companion.sensing.keystrokes import ENTER, Keystrokes, Typed
from companion.sensing.signals import LIANAS, Scan
from companion.simulator.mock import MockBackend
from companion.simulator.world import World


class SimulatedTypist(MockBackend):
    """Each types a tag's UID once, as it arrives. Nothing else can be learnt from it."""

    def __init__(self, world: World, clock: SimulatedClock, readers: tuple[str, ...]) -> None:
        super().__init__(world, clock, readers)
        self._keystrokes = Keystrokes[str](clock, str)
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
            for scan in self._keystrokes.sift(lambda: answer + ENTER):
                if isinstance(scan, Typed):
                    self._send(Scan(self._clock.now, reader, scan.uid))
        return EMPTY
