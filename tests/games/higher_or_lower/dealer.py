"""The cards on the simulated table."""

from companion.core.game import shuffled
from companion.core.offers import TurnOver
from companion.referee.match_view import MatchView
from companion.simulator.autoplay import Chore, Dealer

from .rules import Board, HigherOrLower


class HigherOrLowerDealer(Dealer[HigherOrLower]):
    def next_piece(self) -> str:
        return shuffled(self.match.state.unseen, str(self.match.header.seed))[0]

    def chore(self, view: MatchView[Board]) -> Chore | None:
        # After an undo the card waits to be asked for, or undo could never get past it.
        return Chore(TurnOver()) if TurnOver() in view.offers and not view.rewound else None


DEALER = HigherOrLowerDealer
