"""A match that plays itself: robots in every seat, and a host who presses OK between games."""

from collections.abc import Sequence

from companion.classroom.robots import ROBOTS
from companion.core.game import Game, Header
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.session.commands import Command
from companion.session.view import View
from companion.simulator.dealer import DEALERS
from companion.simulator.simulation import Simulation

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def demo_header(game: Game, seed: int, robots: Sequence[str] = ()) -> Header:
    """With no robots named, one of each kind."""
    kinds = enumerate(robots or ROBOTS[game].kinds)
    players = [Player(NAMES[seat % len(NAMES)], robot=kind) for seat, kind in kinds]
    return make_header(game, players, ROBOTS[game].options, seed=seed)


class Host:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._situation: object = None
        simulation.session.on_view(self._follow)

    def _follow(self, view: View) -> None:
        match = view.match
        hosting = match and not match.paused and DEALERS[match.game].hosting.get(match.phase)
        situation = (view.revision, hosting)
        if hosting and situation != self._situation:
            command, delay = hosting
            self._simulation.after(delay, lambda: self._do(command, situation))
        self._situation = situation

    def _do(self, command: Command, situation: object) -> None:
        if situation == self._situation:
            self._simulation.session.send(command)
