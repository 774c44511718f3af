"""A match that plays itself: robots in every seat, and a host who presses OK between games."""

from collections.abc import Sequence

from companion.classroom.robots import ROBOTS
from companion.core.clock import SECOND
from companion.core.game import Header, Player
from companion.core.setup import find_game, make_header
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.session.commands import Command, TurnOver
from companion.session.view import View
from companion.simulator.simulation import Simulation

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
# What the host does, and after how long. The manager's check takes a while to watch.
_HOSTING: dict[str, tuple[Command, int]] = {
    "setup": (Press(Button.OK), 2 * SECOND),
    "next-game": (Press(Button.OK), 12 * SECOND),
    "ringer": (Press(Button.OK), 10 * SECOND),
    # After an undo, the dealer waits to be asked.
    "deal": (TurnOver(), 3 * SECOND),
}


def demo_header(game: str, seed: int, robots: Sequence[str] = ()) -> Header:
    """With no robots named, one of each kind."""
    game = find_game(game).name
    kinds = enumerate(robots or ROBOTS[game])
    players = [Player(NAMES[seat % len(NAMES)], robot=kind) for seat, kind in kinds]
    options = {"tokens": "screen"} if game == "monkeyland" else {}
    return make_header(game, players, options, seed=seed)


class Host:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._situation: object = None
        simulation.session.on_view(self._follow)

    def _follow(self, view: View) -> None:
        waiting_for = view.match.prompt.waiting_for if view.match else ""
        situation = (view.revision, waiting_for)
        if situation != self._situation and waiting_for in _HOSTING:
            command, delay = _HOSTING[waiting_for]
            self._simulation.after(delay, lambda: self._do(command, situation))
        self._situation = situation

    def _do(self, command: Command, situation: object) -> None:
        if situation == self._situation:
            self._simulation.session.send(command)
