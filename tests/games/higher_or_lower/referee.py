"""From the slot and the buttons to actions. Left says lower, and right says higher."""

from types import MappingProxyType

from companion.core.offers import Action, Gesture, Offer
from companion.core.words import N_, _
from companion.referee.base import Referee
from companion.referee.inputs import Enter, Input, Press
from companion.referee.match_view import Prompt
from companion.sensing.events import Arrived, Event
from companion.sensing.signals import SLOT, Button

from .rules import Board, Guess, HigherOrLower, Lay, Phase

_PROMPTS = {
    Phase.CARD: N_("Tap the top card on the slot, face down."),
    Phase.GUESS: N_("{name}, is it higher or lower?"),
    Phase.OVER: N_("The match is over."),
}


class HigherOrLowerReferee(Referee[HigherOrLower]):
    rules = MappingProxyType(
        {
            Lay: N_("A card on the slot is the next card."),
            Guess: N_("A right guess wins a point."),
        }
    )

    def hides(self, piece: str) -> bool:
        # Not only the face-down card: to name the others would give that one away.
        return self.state.phase is Phase.GUESS and piece in self.state.unseen

    def facts(self) -> dict[str, object]:
        return {"face_up": self.state.board.face_up}

    def _judge(self, event: Input | Event) -> None:
        match event:
            case Arrived(piece=str(card)) | Enter(card):
                self._act(Lay(card))
            case Press(Button.LEFT | Button.RIGHT as button):
                self._act(Guess(higher=button is Button.RIGHT))

    def _act(self, action: Action) -> None:
        super()._act(action)
        self._restart_turn_clock()

    def _turn_clock_runs(self) -> bool:
        return self.state.phase is Phase.GUESS

    def _deadlines(self) -> list[int]:
        return [] if self._turn_ends is None else [self._turn_ends]

    def _expire(self) -> None:
        """A player who runs out of time says lower."""
        self._act(Guess(higher=False))

    def _input_for(self, offer: Offer, seat: int | None) -> Input | Gesture:
        if isinstance(offer, Guess):
            return Press(Button.RIGHT if offer.higher else Button.LEFT, seat)
        return offer

    def _prompt(self) -> Prompt:
        phase, name = self.state.phase, self.match.header.names[self.state.turn]
        buttons = {Button.LEFT, Button.RIGHT} if phase is Phase.GUESS else set()
        text = _(_PROMPTS[phase]).format(name=name)
        return Prompt(phase.value, text, frozenset({SLOT}), frozenset(buttons))

    def _board(self, seat: int | None) -> Board:
        return self.state.board


REFEREE = HigherOrLowerReferee
