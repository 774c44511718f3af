"""The rules of Durian, `standard` and `boxed`: what is on offer, and what each action does."""

from collections.abc import Sequence
from typing import Self

from companion.core.corrections import Correction
from companion.core.errors import IllegalAction
from companion.core.game import Header
from companion.core.offers import Action, Chance, Gesture, Offer, TurnOver
from companion.core.words import _
from companion.games.durian.rules import actions as act
from companion.games.durian.rules import moves
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.corrections import correct
from companion.games.durian.rules.moods import moods_in_turn
from companion.games.durian.rules.options import MOOD, is_boxed
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.position import IN_PLAY, Position
from companion.games.durian.rules.story import tell


class Durian(Position):
    """A match, which is a series of games."""

    __slots__ = ()

    @classmethod
    def start(cls, header: Header) -> Self:
        roster, first, boxed = header.roster, header.first, is_boxed(header.options)
        state = cls(header.contents, roster, boxed, first, first, roster.present, roster.present)
        retired = tuple(map(card_named, header.retired))
        moods = moods_in_turn(MOOD.of(header.options), header.seed)
        return state._replace(moods=moods, retired=retired, aside=retired)

    def offers(self, seat: int | None = None) -> Sequence[Offer]:
        bell = [act.Ring(seat)] if self.may_ring(seat) else []
        match self.phase:
            case Phase.NEXT_GAME | Phase.OVER:
                late = [act.CaughtHolding()] if seat is None and self.may_have_held else []
                return [act.NextGame(), *late] if self.phase is Phase.NEXT_GAME else late
            case Phase.DEAL | Phase.INVENTORY if seat is None:
                return [TurnOver()]
            case Phase.RINGER if seat is None:
                in_hand = [act.CaughtHolding()] if self.side_in_doubt else []
                return [*map(act.NameRinger, self.at_the_bell), *in_hand]
            case Phase.DRAW if seat in (None, self.turn):
                return [*bell, TurnOver()]
            case Phase.SIDE if seat in (None, self.turn):
                return [*bell, act.Place(act.LEFT), act.Place(act.RIGHT)]
            case Phase.FLIP if seat in (None, self.turn):
                return [*bell, *map(act.Flip, self.flippable)]
        return bell

    def resolve(self, gesture: Gesture, chance: Chance) -> Action:
        return self.scanned(chance.choice(self.pile))

    def scanned(self, card: str) -> Action:
        """What a card from the pile does now."""
        if self.phase is Phase.DEAL:
            return act.Deal(card)
        return act.Reveal(card) if self.phase is Phase.INVENTORY else act.Draw(card)

    def apply(self, action: Action) -> Self:
        match action, self.phase:
            case act.Deal(str(name)), Phase.DEAL:
                return moves.awaiting_move(moves.deal(self, self.from_pile(name)))
            case act.Deal(None, tag), Phase.DEAL:
                tagged = self._replace(tags=(*self.tags, (self.next_place, tag)))
                return moves.awaiting_move(moves.deal(tagged, None))
            case act.Draw(name), Phase.DRAW:
                return moves.draw(self, self.from_pile(name))
            case act.Place(side), Phase.SIDE:
                return moves.awaiting_move(moves.place(self, side))
            case act.DrawAndPlace(name, side), Phase.DRAW:
                if card_named(name).is_gorilla:
                    raise IllegalAction(_("A gorilla is never an order."))
                return self.apply(act.Draw(name)).apply(act.Place(side))
            case act.Flip(order), Phase.FLIP:
                return moves.flip(self, order)
            case act.TimeUp(), Phase.SIDE:
                return moves.awaiting_move(moves.place(self, act.LEFT))
            case act.TimeUp(), Phase.FLIP:
                return moves.flip(self, self.flippable[-1])
            case act.Ring(seat, str(name)), Phase.DRAW if not self.boxed:
                return moves.ring(self._replace(unsure=self.from_pile(name)), seat)
            case act.Ring(seat), (Phase.DRAW | Phase.SIDE | Phase.FLIP):
                return moves.ring(self, seat)
            case act.Reveal(name), Phase.INVENTORY:
                if not self.in_pile(card := self.from_pile(name)):
                    raise IllegalAction(_(IN_PLAY))
                return moves.call_manager(moves.deal(self, card))
            case act.Identify(seat, name), (Phase.DEAL | Phase.DRAW) if name:
                return moves.identify(self, seat, name)
            case act.NameRinger(seat), Phase.RINGER if seat in self.at_the_bell:
                return moves.name_ringer(self, seat)
            case act.CaughtHolding(), (Phase.RINGER | Phase.NEXT_GAME | Phase.OVER):
                if not self.may_have_held:
                    raise IllegalAction(_("A card in the hand would not change this verdict."))
                return moves.call_manager(moves.unjudged(self)._replace(caught=True))
            case act.NextGame(), Phase.NEXT_GAME:
                return moves.new_game(self, self.next_first)
            case Correction() as correction, _:
                return correct(self, correction)
        raise self.not_now()

    def tell(self, action: Action, names: Sequence[str]) -> str:
        return tell(self, action, self.apply(action), names)
