"""What the Inside view can do to the simulated table: lay practice tags, and cause faults."""

from companion.sensing.signals import SLOT, Button
from companion.session.inside.moments import Pace, Trick
from companion.simulator.backends.inspectable import InspectableBackend
from companion.simulator.simulation import Simulation

# These are on no piece. Four bytes fit in one frame, so a class sees the whole UID go by.
PRACTICE_UID, GHOST_UID = "5AC31E77", "6B0057E1"
_PAIR = ("2F9D40B6", "71E8A503")
# The worst that sensing is made for.
_FAULT_RATE = 0.2
_BOUNCES = 4


class SimulatedWorkbench:
    def __init__(self, simulation: Simulation) -> None:
        assert isinstance(simulation.backend, InspectableBackend)
        self._simulation, self._backend = simulation, simulation.backend
        simulation.session.inside.workbench = self

    def watch(self, pace: Pace | None) -> None:
        self._backend.watch(self._simulation.session.inbox.put if pace else None)
        self._simulation.keep_polling = pace in (Pace.SLOW, Pace.STEPS)
        self._simulation.disturb()

    def play(self, trick: Trick, on: bool) -> None:
        slot = self._simulation.world.spots[SLOT]
        match trick:
            case Trick.PRACTICE_TAG:
                self._lay(on, PRACTICE_UID)
            case Trick.TWO_TAGS:
                self._lay(on, *_PAIR)
            case Trick.MISSES:
                slot.miss_rate = _FAULT_RATE * on
            case Trick.GARBLING:
                slot.garble_rate = _FAULT_RATE * on
            case Trick.UNPLUGGED if on:
                slot.unplug()
            case Trick.UNPLUGGED:
                slot.plug()
            case Trick.GHOST:
                # Two waiting at once would be read in a row, and count as a tag.
                slot.ghosts[:] = [GHOST_UID] if on else []
            case Trick.BOUNCE if on:
                self._simulation.strike(Button.BELL, _BOUNCES)
        self._simulation.disturb()

    def _lay(self, on: bool, *uids: str) -> None:
        for uid in uids:
            if on:
                self._simulation.world.put(uid, SLOT)
            else:
                self._simulation.world.lift(uid)
