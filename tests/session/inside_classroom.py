"""A simulated table that keeps up with a wall clock, which the test moves by hand."""

from companion.core.clock import MILLISECOND, SimulatedClock, microseconds
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.session.commands import Start
from companion.session.inside.moments import LookInside, StepThrough
from companion.simulator.autoplay import Hands
from companion.simulator.backends.inspectable import InspectableBackend
from companion.simulator.simulation import Simulation, tag_of
from companion.simulator.workbench import SimulatedWorkbench


class WallStage(Simulation):
    """`wait` passes wall time, as the runner's thread would."""

    def __init__(self, **options):
        self.wall = SimulatedClock(10**9)
        self.booted = False
        super().__init__(via=InspectableBackend, real_time=self.wall, **options)
        self.booted = True

    def wait(self, duration):
        if not self.booted:
            return super().wait(duration)
        for _ in range(duration // (20 * MILLISECOND)):
            self.advance(self.session.clock.now)
            self.wall.now += 20 * MILLISECOND
        return self.advance(self.session.clock.now)


class Classroom:
    def __init__(self, game=None, *, real=False, dealer=False, **options):
        """With the Inside view open. `real` leaves it as little reach as real wiring does."""
        self.simulation = WallStage(**options)
        self.session = self.simulation.session
        # Every panel that has been published.
        self.panels = []
        self.session.on_view(lambda view: self.panels.append(view.inside))
        if not real:
            SimulatedWorkbench(self.simulation)
        if dealer:
            Hands(self.simulation)
        self.send(LookInside())
        if game:
            self.start(game)

    @property
    def inside(self):
        return self.session.view.inside

    @property
    def moment(self):
        return self.inside.moment

    def start(self, game):
        self.send(
            Start(make_header(GAMES[game], [Player("Ana"), Player("Bo"), Player("Cy")], seed=7))
        )

    def wait(self, seconds):
        self.simulation.wait(microseconds(seconds))

    def send(self, command, wait=0.2):
        self.session.send(command)
        self.wait(wait)

    def put(self, piece, reader="slot", wait=0.2):
        self.simulation.world.put(tag_of(piece), reader)
        self.simulation.disturb()
        self.wait(wait)

    def lift(self, piece, wait=0.6):
        self.simulation.world.lift(tag_of(piece))
        self.simulation.disturb()
        self.wait(wait)

    def tap(self, *pieces):
        for piece in pieces:
            self.put(piece)
            self.lift(piece)

    def steps(self):
        """The moment on show and each one after it, until the table has nothing more to show."""
        moments = []
        while self.inside.holding:
            moments.append(self.moment)
            self.send(StepThrough(), wait=0.12)
            assert len(moments) < 200
        return moments
