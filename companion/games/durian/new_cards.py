"""The part of Durian's referee that deals with cards whose tags it does not know yet."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.corrections import Correction
from companion.core.errors import IllegalAction
from companion.core.game import ANY_COPY
from companion.core.match import Match
from companion.core.words import _
from companion.games.durian import prompts
from companion.games.durian.rules.actions import AddOrder, Deal, Looked, Reveal
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.position import IN_PLAY
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.view import hidden_places
from companion.games.durian.shown import Shown
from companion.referee.base import Referee
from companion.referee.inputs import Input, Press
from companion.referee.match_view import UnknownTag
from companion.sensing.events import Arrived, Event
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Button

WANTS_A_CARD = (Phase.DEAL, Phase.DRAW, Phase.INVENTORY)


class NewCardsReferee(Referee[Durian]):
    """A card that all may see is named at once. A secret one is known by its tag till the check."""

    def __init__(
        self, match: Match[Durian], sensor: Sensor, now: int, *, paused: bool = False
    ) -> None:
        self.shown = Shown(match)
        super().__init__(match, sensor, now, paused=paused)

    def with_piece(self, correction: Correction, piece: str) -> Correction:
        assert isinstance(correction, AddOrder)
        return replace(correction, card=self._in_pile(piece))

    def _forget(self) -> None:
        # It rang while the drawn card was being named, and counts straight after that.
        self._bell: Press | None = None

    def _handle(self, event: Input | Event) -> None:
        match event:
            case Press(Button.BELL) if self._waits_for_a_name and self.state.phase is Phase.DRAW:
                self._bell = self._bell or event
                raise IllegalAction(_("The bell has rung! But first, which card was drawn?"))
        super()._handle(event)

    def _could_be(self, reader: str) -> Sequence[str]:
        return self.state.deck if self.state.phase in WANTS_A_CARD else ()

    def _about(self, reader: str, uid: str) -> UnknownTag | None:
        tag, state = super()._about(reader, uid), self.state
        is_secret = state.phase is Phase.DEAL and state.next_place in hidden_places(state)
        return tag._replace(face_down=Deal(None, uid)) if tag and is_secret else tag

    def _waiting_tag(self) -> UnknownTag | None:
        """At the check, the cards that were dealt by their tags alone are named one by one."""
        state = self.state
        uid = state.phase is Phase.INVENTORY and state.tag_at(state.next_place)
        return UnknownTag(SLOT, uid, state.deck, expected=True) if uid else None

    def _which_piece(self) -> str:
        state = self.state
        if state.phase is Phase.DEAL:  # Nobody must think that it is their own.
            name = prompts.holder_of(state, state.next_place)
            return _("A new card! Which one does {name} have?").format(name=name)
        return self._prompt().text if self._waiting_tag() else _("A new card! Which one is it?")

    def _judge_arrival(self, arrival: Arrived) -> None:
        state, awaited = self.state, self._waiting_tag()
        if awaited is None:
            if arrival.uid in map(state.tag_at, state.unscanned):
                raise state.not_now() if state.held else IllegalAction(_(IN_PLAY))
            super()._judge_arrival(arrival)
        elif arrival.uid != awaited.uid:
            name = prompts.holder_of(state, state.next_place)
            raise IllegalAction(_("That is another card. Which did {name} have?").format(name=name))
        elif arrival.piece:
            self._act(Reveal(self._in_pile(arrival.piece)))

    def _judge_unknown(self, reader: str, uid: str) -> None:
        state = self.state
        set_aside = any(tag == uid for _place, tag in state.tags)
        if set_aside or (state.phase is Phase.DEAL and uid in self.shown.named_tags(state)):
            raise IllegalAction(_("That card has been seen. Take the pile's top card."))
        super()._judge_unknown(reader, uid)
        if self._tapped and self._tapped.face_down:
            self._act(self._tapped.face_down)

    def _judge_named(self, arrival: Arrived) -> None:
        assert arrival.piece
        bell = self._bell
        self._note(Looked(tag=arrival.uid))
        self._judge(replace(arrival, piece=self._in_pile(arrival.piece)))
        if bell:
            self._judge(bell)

    def _in_pile(self, piece: str) -> str:
        """The new tag may have been given to a copy that is dealt, and a refusal would tell."""
        card = card_named(piece)
        return piece if self.state.in_pile(card) else card.face + ANY_COPY
