"""Durian's cards on the simulated table."""

from typing import ClassVar

from companion.core.clock import SECOND
from companion.core.game import shuffled
from companion.core.offers import TurnOver
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.referee import DurianReferee
from companion.games.durian.rules.actions import Redeal
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.state import Durian
from companion.referee.inputs import Press
from companion.referee.match_view import MatchView
from companion.sensing.signals import Button
from companion.simulator.autoplay import Chore, Dealer


class DurianDealer(Dealer[Durian]):
    hosting: ClassVar = {
        Phase.NEXT_GAME: (Press(Button.OK), 8 * SECOND),
        Phase.RINGER: (Press(Button.OK), 5 * SECOND),
        Phase.DEAL: (TurnOver(), 3 * SECOND),
    }

    def next_piece(self) -> str | None:
        state, referee = self.match.state, self.simulation.session.referee
        assert isinstance(referee, DurianReferee)
        shown = referee.shown.to_anybody(state) if state.phase is Phase.DEAL else ()
        pile = shuffled(state.deck, f"{self.match.header.seed}/{state.game_number}")
        for card in map(card_named, pile):
            if state.in_pile(card) and card not in shown:
                return card.name
        self.simulation.session.send(Redeal())
        return None

    def chore(self, view: MatchView[DurianBoard]) -> Chore | None:
        # After an undo the deal waits to be asked, or undo could never get past it.
        dealing = view.phase in (Phase.DEAL, Phase.INVENTORY) and not view.rewound
        return Chore(TurnOver()) if dealing or view.board.overdue else None


DEALER = DurianDealer
