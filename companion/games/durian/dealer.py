"""Durian's cards on the simulated table."""

from typing import ClassVar

from companion.core.clock import SECOND
from companion.core.game import shuffled
from companion.core.offers import TurnOver
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.state import Durian
from companion.games.durian.view import DurianBoard
from companion.referee.inputs import Press
from companion.referee.view import MatchView
from companion.sensing.signals import Button
from companion.simulator.dealer import Chore, Dealer


class DurianDealer(Dealer[Durian]):
    hosting: ClassVar = {
        # The manager's check takes a while to watch.
        Phase.NEXT_GAME: (Press(Button.OK), 12 * SECOND),
        Phase.RINGER: (Press(Button.OK), 10 * SECOND),
        Phase.DEAL: (TurnOver(), 3 * SECOND),
    }

    def next_piece(self) -> str:
        state = self.match.state
        pile = shuffled(state.deck, f"{self.match.header.seed}/{len(state.checks) + state.voided}")
        return next(name for name in pile if state.in_pile(card_named(name)))

    def chore(self, view: MatchView[DurianBoard]) -> Chore | None:
        # After an undo the deal waits to be asked, or undo could never get past it.
        dealing = view.phase in (Phase.DEAL, Phase.INVENTORY) and not view.rewound
        return Chore(TurnOver()) if dealing or view.board.overdue else None


DEALER = DurianDealer
