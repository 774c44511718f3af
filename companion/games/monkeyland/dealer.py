"""Monkeyland's monkeys and tokens on the simulated table."""

from dataclasses import dataclass
from typing import ClassVar

from companion.core.clock import MILLISECOND, SECOND
from companion.core.game import shuffled
from companion.core.offers import Gesture
from companion.games.monkeyland.board_view import Mix, MonkeylandBoard, RepairStep
from companion.games.monkeyland.rules.actions import Carry, SeatMonkeys, Swap
from companion.games.monkeyland.rules.options import has_one_reader
from companion.games.monkeyland.rules.position import Phase
from companion.games.monkeyland.rules.state import Monkeyland
from companion.referee.inputs import Enter, Press
from companion.referee.match_view import MatchView
from companion.referee.readers import liana_reader
from companion.sensing.signals import Button
from companion.simulator.autoplay import Chore, Dealer

# Long enough to see the arrow before the monkey follows it.
_REPAIR_DELAY = 1_200 * MILLISECOND


@dataclass(frozen=True, slots=True)
class _Repair(Gesture):
    step: RepairStep | None = None


class MonkeylandDealer(Dealer[Monkeyland]):
    hosting: ClassVar = {
        Phase.SETUP: (Press(Button.OK), 2 * SECOND),
        Phase.STORM: (Press(Button.OK), 6 * SECOND),
    }
    _mixes = 0

    def next_piece(self) -> str:
        return self.match.state.face_down[0]

    def lay_out(self) -> None:
        state = self.match.state
        self.simulation.set_lianas(self._mixed() if state.phase is Phase.SETUP else state.seating)

    def chore(self, view: MatchView[MonkeylandBoard]) -> Chore | None:
        if step := view.board.repair:
            return Chore(_Repair(step), _REPAIR_DELAY)
        is_blown = self.match.steps and self.match.steps[-1].action == Swap()
        return Chore(_Repair(), 0) if is_blown else None

    def perform(self, gesture: Gesture, view: MatchView[MonkeylandBoard]) -> None:
        match gesture:
            case Carry(source) if source not in self.match.state.jumpers and view.offers:
                # Enter the move by hand: the referee refuses it, and no monkey needs putting back.
                self.simulation.session.send(Enter(liana_reader(source)))
            case Carry(source) if has_one_reader(view.options):
                if monkey := self.match.state.seating[source - 1]:
                    self.tap(monkey)
            case Carry(source, target):
                self._carry(liana_reader(source), liana_reader(target))
            case Mix() if SeatMonkeys() in view.offers:
                self._mixes += 1
                self.lay_out()
            case _Repair():
                self.lay_out()

    def _mixed(self) -> list[str | None]:
        state = self.match.state
        seed = f"{state.seed}/{self._mixes}"
        monkeys = shuffled(state.box, f"{seed}/box")[: state.usual_count]
        return [monkey or None for monkey in shuffled([*monkeys, ""], f"{seed}/lianas")]

    def _carry(self, source: str, target: str) -> None:
        world = self.simulation.world
        if world.spots[source].uids and not world.spots[target].uids:
            world.put(world.spots[source].uids[-1], target)
            self.simulation.disturb()


DEALER = MonkeylandDealer
