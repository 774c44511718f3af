"""The hands at the simulated table, which move whichever pieces the game's dealer names."""

from functools import partial
from typing import Any

from companion.core.clock import MILLISECOND
from companion.core.offers import Gesture, TurnOver
from companion.sensing.signals import SLOT
from companion.sensing.taps import SAME_TAP_WITHIN
from companion.session.view import View
from companion.simulator.dealer import DEALERS, Dealer
from companion.simulator.simulation import Simulation, tag_of

_TAP_TIME = 150 * MILLISECOND
# Long enough for the same piece to count as a new tap.
_LIFT_TIME = SAME_TAP_WITHIN + 100 * MILLISECOND
# For a piece that a faulty slot did not read.
_TRY_AGAIN_IN = 1_500 * MILLISECOND


class Hands:
    """Does the chores by itself, and carries out the players' gestures."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._dealer: Dealer[Any] | None = None
        # With its revision. A delayed chore is dropped if this has changed.
        self._wanted_chore: object = None
        self._last_tapped: tuple[str, int] = ("", 0)
        self._hand_is_free = True
        # The revision at which the latest piece was tapped.
        self._tapped_at = 0
        simulation.session.on_view(self._follow)
        simulation.session.on_gesture(self._perform)
        self._follow(simulation.session.view)

    def _follow(self, view: View) -> None:
        referee, match = self._simulation.session.referee, view.match
        if referee is None or match is None:
            return
        if self._dealer is None or self._dealer.match is not referee.match:
            header = referee.match.header
            self._simulation.enrol(header.game.pieces(header.contents))
            self._simulation.set_lianas(())
            self._dealer = DEALERS[header.game](self._simulation, referee.match, self._tap)
            self._dealer.lay_out()
        chore = None if match.paused else self._dealer.chore(match)
        wanted = chore and (view.revision, chore)
        if chore and wanted != self._wanted_chore:
            self._simulation.after(chore.delay, partial(self._do_chore, chore.gesture, wanted))
        self._wanted_chore = wanted

    def _do_chore(self, gesture: Gesture, wanted: object) -> None:
        if wanted != self._wanted_chore:
            return
        if gesture != TurnOver():
            self._perform(gesture)
        elif self._hand_is_free:
            self._perform(gesture)
            self._simulation.after(_TRY_AGAIN_IN, partial(self._do_chore, gesture, wanted))
        else:
            self._simulation.after(_TAP_TIME, partial(self._do_chore, gesture, wanted))

    def _perform(self, gesture: Gesture, asked_at: int | None = None) -> None:
        view = self._simulation.session.view
        match, revision = view.match, view.revision
        if not (self._dealer and match) or match.paused or asked_at not in (None, revision):
            return
        if gesture != TurnOver():
            self._dealer.perform(gesture, match)
        elif not self._hand_is_free and self._tapped_at != revision:
            # The piece on the slot has had its effect, so this is no double click.
            self._simulation.after(_TAP_TIME, partial(self._perform, gesture, revision))
        elif gesture in match.offers and (piece := self._dealer.next_piece()):
            self._tap(piece)

    def _tap(self, piece: str) -> None:
        """One piece at a time: a second click while the first is on its way does nothing."""
        if not self._hand_is_free:
            return
        simulation, (last, lifted_at) = self._simulation, self._last_tapped
        delay = max(0, lifted_at + _LIFT_TIME - simulation.clock.now) if piece == last else 0
        self._hand_is_free, self._tapped_at = False, simulation.session.view.revision
        simulation.after(delay, partial(simulation.world.put, tag_of(piece), SLOT))
        simulation.after(delay + _TAP_TIME, partial(self._lift, piece))

    def _lift(self, piece: str) -> None:
        self._simulation.world.lift(tag_of(piece))
        self._last_tapped, self._hand_is_free = (piece, self._simulation.clock.now), True
