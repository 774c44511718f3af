"""The hands at the simulated table. They move pieces; the referee hears of it from the readers."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from companion.core.clock import MILLISECOND
from companion.core.game import shuffled
from companion.core.match import Match
from companion.games import GAMES
from companion.games.durian.cards import card_named
from companion.games.durian.rules import Durian
from companion.games.monkeyland.pieces import all_monkeys
from companion.games.monkeyland.rules import Monkeyland
from companion.referee.inputs import Enter
from companion.referee.readers import liana_reader
from companion.referee.view import DurianBoard, MatchView, MonkeylandBoard, RepairStep
from companion.sensing.signals import LIANAS, SLOT
from companion.session.commands import Carry, Gesture, Mix, TurnOver
from companion.session.view import View
from companion.simulator.simulation import Simulation, tag_of

_TAP_TIME = 150 * MILLISECOND
# Long enough for the slot to see a piece leave, so that the same one can count again.
_LIFT_TIME = 500 * MILLISECOND
_CHORE_DELAY = 300 * MILLISECOND
# For a card that a faulty slot did not read.
_TRY_AGAIN_IN = 1_500 * MILLISECOND
# Long enough to see the arrow before the monkey follows it.
_REPAIR_DELAY = 1_200 * MILLISECOND


class Hands:
    """Does the chores by itself, and carries out the players' gestures."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._match: Match[Any] | None = None
        self._mixes = 0
        self._chore: object = None
        self._last_tapped: tuple[str, int] = ("", 0)
        self._hand_is_free = True
        # The revision at which the latest piece was tapped.
        self._tapped_at = 0
        simulation.session.on_view(self._follow)
        simulation.session.on_gesture(self._obey)
        self._follow(simulation.session.view)

    def _follow(self, view: View) -> None:
        referee, match = self._simulation.session.referee, view.match
        if referee is None or match is None:
            return
        if referee.match is not self._match:
            self._match = referee.match
            self._lay_out(referee.match)
        board = match.board
        step = board.repair if isinstance(board, MonkeylandBoard) else None
        chore = (view.revision, step) if self._has_chore(match) else None
        if chore and chore != self._chore:
            self._simulation.after(
                _REPAIR_DELAY if step else _CHORE_DELAY, partial(self._do, chore, step)
            )
        self._chore = chore

    def _has_chore(self, match: MatchView[object]) -> bool:
        overdue = isinstance(match.board, DurianBoard) and match.board.overdue
        # After an undo the deal waits to be asked, or undo could never get past it.
        dealing = match.prompt.waiting_for in ("deal", "inventory") and not match.rewound
        return (overdue and not match.paused) or dealing or match.prompt.waiting_for == "repair"

    def _do(self, chore: object, step: RepairStep | None) -> None:
        if chore != self._chore:
            return
        if step:
            self._seat(self._state.seating)
        elif self._hand_is_free:
            self._obey(TurnOver())
            self._simulation.after(_TRY_AGAIN_IN, partial(self._do, chore, step))
        else:
            self._simulation.after(_TAP_TIME, partial(self._do, chore, step))

    def _obey(self, gesture: Gesture) -> None:
        match, revision = (
            self._simulation.session.view.match,
            self._simulation.session.view.revision,
        )
        if match is None or match.paused:
            return
        match gesture, self._state:
            case TurnOver(), _ if not self._hand_is_free and self._tapped_at != revision:
                # The piece on the slot has had its effect, so this is no double click.
                self._simulation.after(_TAP_TIME, partial(self._obey_if_current, gesture, revision))
            case TurnOver(), Durian() as state if match.phase in ("deal", "draw", "inventory"):
                self._tap(self._top_card(state))
            case TurnOver(), Monkeyland() as state if match.phase == "token":
                self._tap(state.face_down[0])
            case Carry(source, _), Monkeyland() as state if (
                match.phase == "move" and state.barred and source == state.liana_of(state.barred)
            ):
                # Asked and not carried, the referee refuses with nothing to put right.
                self._simulation.session.send(Enter(liana_reader(source)))
            case Carry(source, _), Monkeyland() as state if match.options["readers"] == "single":
                if monkey := state.seating[source - 1]:
                    self._tap(monkey)
            case Carry(source, target), Monkeyland():
                self._carry(source, target)
            case Mix(), Monkeyland() as state if match.phase == "setup":
                self._mixes += 1
                self._seat(self._mixed(state))

    def _obey_if_current(self, gesture: Gesture, revision: int) -> None:
        if revision == self._simulation.session.view.revision:
            self._obey(gesture)

    @property
    def _state(self) -> Any:
        assert self._match
        return self._match.state

    def _lay_out(self, match: Match[Any]) -> None:
        state = match.state
        self._simulation.enrol(GAMES[match.header.game].pieces(match.header.contents))
        if not isinstance(state, Monkeyland):
            self._seat(())
        else:
            self._seat(self._mixed(state) if state.phase == "setup" else state.seating)

    def _mixed(self, state: Monkeyland) -> list[str | None]:
        seed = f"{state.seed}/{self._mixes}"
        monkeys = shuffled(all_monkeys(state.fruits), f"{seed}/box")[: state.monkey_count]
        return [monkey or None for monkey in shuffled([*monkeys, ""], f"{seed}/lianas")]

    def _seat(self, seating: Iterable[str | None]) -> None:
        world = self._simulation.world
        for reader in LIANAS:
            world.spots[reader].uids = ()
        for reader, monkey in zip(LIANAS, seating, strict=False):
            if monkey:
                world.put(tag_of(monkey), reader)
        self._simulation.disturb()

    def _carry(self, source: int, target: int) -> None:
        spots = self._simulation.world.spots
        carried, there = spots[liana_reader(source)], spots[liana_reader(target)]
        if carried.uids and not there.uids:
            self._simulation.world.put(carried.uids[-1], liana_reader(target))
            self._simulation.disturb()

    def _top_card(self, state: Durian) -> str:
        assert self._match
        pile = shuffled(state.deck, f"{self._match.header.seed}/{len(state.checks)}")
        return next(name for name in pile if state.in_pile(card_named(name)))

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
