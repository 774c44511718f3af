"""Refereeing Durian, from the slot, the order pads, the bell and three buttons."""

from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from companion.core.clock import MILLISECOND, SECOND
from companion.core.corrections import SHARED_CORRECTIONS
from companion.core.game import IllegalAction
from companion.core.match import Step, Undo
from companion.core.offers import Action, Gesture, Offer
from companion.core.words import N_, _
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.odds import odds_at_check
from companion.games.durian.rules.phases import PLAYING, VERDICT, Phase
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.story import half_name
from companion.games.durian.rules.view import view_for
from companion.games.durian.view import DurianBoard
from companion.referee.base import Referee
from companion.referee.inputs import UNREADABLE, Choose, Enter, Input, PickOrder, Press, WasHolding
from companion.referee.view import Prompt
from companion.sensing.events import Arrived, Event
from companion.sensing.signals import SLOT, Button

# A press this soon after the bell was already on its way.
DEAF_AFTER_BELL = 500 * MILLISECOND
# A card that moves on from a pad this soon is still the same touch.
_SAME_TOUCH_WITHIN = 3 * SECOND
_SIDES = {Button.LEFT: act.LEFT, Button.RIGHT: act.RIGHT}
# One more stop for left and right, as OK alone cannot both choose and pause.
_MENU = -1
_PROMPTS = {
    Phase.DEAL: N_("Tap a card face down for {name}, then stand it up."),
    Phase.DRAW: N_("{name}, draw a card or ring the bell."),
    Phase.SIDE: N_("{name}, choose a side."),
    Phase.FLIP: N_("{name}, choose an order to flip."),
    Phase.INVENTORY: N_("Which card did {name} have?"),
    Phase.RINGER: N_("Who rang?"),
    Phase.NEXT_GAME: N_("Shuffle all the cards, then press OK."),
    Phase.OVER: N_("The match is over. Press OK for a new one."),
}
# The buttons that make a move, and so must be judged in order with the bell.
_MOVE_BUTTONS = {
    Phase.SIDE: frozenset(_SIDES),
    Phase.FLIP: frozenset({*_SIDES, Button.OK}),
}


class _PadTouch(NamedTuple):
    card: str
    at: int
    # What it did.
    action: Action


class DurianReferee(Referee[Durian]):
    rules = MappingProxyType(
        {
            act.Deal: N_("During the deal, a card on the slot is the next seat's secret card."),
            act.Draw: N_("A card on the slot is drawn by the player on turn."),
            act.Place: N_("The chosen half of the card becomes an order."),
            act.DrawAndPlace: N_("A fruit card on a pad is drawn, and that pad's half is ordered."),
            act.Flip: N_("A gorilla turns one order round to its other half."),
            act.TimeUp: N_("When time is up, the card in hand plays itself."),
            act.Ring: N_("The bell calls the manager, who checks the orders against the stock."),
            act.Reveal: N_("The check needs every secret card, so a missing one is named now."),
            act.NameRinger: N_("Whoever rang a false alarm takes the token."),
            act.CaughtHolding: N_(
                "Whoever holds a card when the stock runs short takes the token."
            ),
            act.NextGame: N_("After a check, all the cards are shuffled and dealt again."),
            act.TurnOrder: N_("An order may be put the right way round. That is no flip."),
            act.AddOrder: N_("An order that the table missed may be added."),
            act.RemoveOrder: N_("An order that was never played goes back in the pile."),
            act.WentLast: N_("The players may say who really went last."),
            act.NewInventory: N_("A secret card that was seen is set aside, and another is dealt."),
            act.Redeal: N_("A spoiled game is dealt again, with no token."),
            **SHARED_CORRECTIONS,
        }
    )

    @property
    def between_games(self) -> bool:
        return self.state.phase in VERDICT

    def hides(self, piece: str) -> bool:
        dealt = [card.name for card in self.state.inventory if card]
        return self.state.check is None and piece in dealt

    def facts(self) -> dict[str, object]:
        state, names = self.state, self.state.company.names
        return {
            "held": state.held and (state.held.name if state.held.known_copy else state.held.face),
            "orders": [list(order.half) for order in state.orders],
            "checks": [
                {
                    "stock": dict(check.tally.stock),
                    "ordered": dict(check.tally.ordered),
                    "exceeded": check.tally.exceeded,
                    "penalised": None if check.penalised is None else names[check.penalised],
                    "token": check.token,
                    "odds": {
                        names[seat]: odds_at_check(state.deck, check, seat).chance
                        for seat in check.holders
                    },
                }
                for check in state.checks
            ],
        }

    def _forget(self) -> None:
        # The next player's card, laid down before this turn was over, and its reader.
        self._early: tuple[str, str] | None = None
        # The latest thing that happened, if it was a touch on a pad.
        self._pad_touch: _PadTouch | None = None
        self._overdue = False
        self._cursor = self._first_choice()

    def _catch_up(self, before: Durian) -> None:
        self._early = self._pad_touch = None
        if self._cursor == _MENU:
            self._cursor = self._first_choice()
        if (before.check or before.checks != self.state.checks) and not self.state.check:
            self._notice = _("Careful: everybody has now seen the inventory cards.")

    def _judge(self, event: Input | Event) -> None:
        if isinstance(event, Input):
            self._pad_touch = None
        match event:
            case Arrived(reader, piece=str(piece)):
                self._touch(piece, reader)
            case Enter(piece):
                self._scan(piece)
            case Press(Button.BELL, seat):
                self._ring(seat)
            case Press(Button.OK):
                self._confirm()
            case Press(button) if self._cursor is not None:
                choices, step = self._choices(), 1 if button is Button.RIGHT else -1
                self._cursor = choices[(choices.index(self._cursor) + step) % len(choices)]
            case Press(button):
                self._act(act.Place(_SIDES[button]))
            case PickOrder(order):
                self._act(act.Flip(order))
            case Choose(seat):
                self._act(act.NameRinger(seat))
            case WasHolding():
                self._act(act.CaughtHolding())

    def _touch(self, piece: str, reader: str) -> None:
        before = self._pad_touch
        if before and before.card == piece and self._now - before.at <= _SAME_TOUCH_WITHIN:
            order = before.action
            if not isinstance(order, act.Place | act.DrawAndPlace) or reader not in self._pads:
                return
            if (side := self._pads.index(reader)) == order.side:
                return
            self._act(Undo())
            self._act(replace(order, side=side))
        else:
            self._pad_touch = None
            self._scan(piece, reader)
        if reader in self._pads and self.accepted and self._pad_touch is None:
            self._pad_touch = _PadTouch(piece, self._now, self.accepted[-1])

    def _side_ordered_by(self, reader: str | None) -> int | None:
        """Whoever draws for a robot does not choose for it, and nobody does once time is up."""
        robot = self.state.company.players[self.state.turn].robot
        chooses = reader in self._pads and not (robot or self._overdue)
        return self._pads.index(reader) if chooses else None

    def _scan(self, piece: str, reader: str | None = None) -> None:
        """With no reader, it was entered by hand."""
        state, side = self.state, self._side_ordered_by(reader)
        if piece == UNREADABLE:
            if state.phase is not Phase.DEAL:
                raise IllegalAction(_("Only a card that is being dealt can be left for later."))
            if None not in state.inventory:
                self._sensor.read_late.clear()
            self._act(act.Deal(None))
        elif reader and state.phase in (Phase.DEAL, Phase.DRAW) and self._was_left_for_later(piece):
            raise IllegalAction(_("That card is already in play. Take the pile's top card."))
        elif state.phase in (Phase.DEAL, Phase.INVENTORY):
            self._act(state.scanned(piece))
        elif state.held:
            self._scan_while_holding(card_named(piece), reader)
        elif side is not None and not card_named(piece).is_gorilla:
            self._act(act.DrawAndPlace(piece, side))
        else:
            overdue = self._overdue
            self._act(act.Draw(piece))
            if overdue and self.state.held:
                self._act(act.TimeUp())

    def _was_left_for_later(self, piece: str) -> bool:
        return None in self.state.inventory and self._sensor.was_read_late(piece)

    def _scan_while_holding(self, card: Card, reader: str | None) -> None:
        state, side = self.state, self._side_ordered_by(reader)
        if state.held and state.held.may_be(card):
            if state.phase is Phase.SIDE and side is not None:
                self._act(act.Place(side))
            return
        orders = [n for n, order in enumerate(state.orders) if order.card.may_be(card)]
        if state.phase is Phase.FLIP and orders:
            meant = [n for n in orders if state.orders[n].card == card] or orders
            if len(meant) > 1:
                raise IllegalAction(_("Two orders look like that. Pick one on the screen."))
            self._act(act.Flip(meant[0]))
            return
        # The draw is refused in the same words for any card, so the notice gives no secret away.
        self._early = (card.name, reader) if reader and state.in_pile(card) else None
        self._act(act.Draw(card.name))

    def _ring(self, seat: int | None) -> None:
        # A child who rings on and on has not made a mistake that needs a notice.
        if self.state.phase in (*PLAYING, Phase.DEAL):
            self._act(act.Ring(self.state.company.lone_human if seat is None else seat))
        self.deaf_until = self._now + DEAF_AFTER_BELL

    def _confirm(self) -> None:
        if self._cursor is None:
            self._act(act.NextGame())
        elif self._cursor == _MENU:
            self.paused = True
        elif self.state.phase is Phase.FLIP:
            self._act(act.Flip(self._cursor))
        else:
            self._act(act.NameRinger(self._cursor))

    def _act(self, action: Action) -> None:
        super()._act(action)
        early = self._early
        self._forget()
        if self.state.phase is Phase.DRAW:
            self._restart_turn_clock()
            if early and not (self.rewound or self.paused):
                card, reader = early
                if self._sensor.still_on(reader) == card:
                    self._touch(card, reader)

    def _choices(self) -> tuple[int, ...]:
        state = self.state
        choices = state.flippable if state.phase is Phase.FLIP else state.at_the_bell
        return (*choices, _MENU) if self.has_menu else choices

    def _first_choice(self) -> int | None:
        if self.state.phase is Phase.FLIP:
            return self.state.flippable[-1]
        if self.state.phase is not Phase.RINGER:
            return None
        return self.state.turn if self.state.turn in self._choices() else self._choices()[0]

    def _input_for(self, offer: Offer, seat: int | None) -> Input | Gesture:
        match offer:
            case act.Place(side):
                return Press(list(_SIDES)[side], seat)
            case act.Ring():
                return Press(Button.BELL, seat)
            case act.NextGame():
                return Press(Button.OK, seat)
        return offer

    def _turn_clock_runs(self) -> bool:
        return self.state.phase in PLAYING

    def _deadlines(self) -> list[int]:
        return [] if self._turn_ends is None or self._overdue else [self._turn_ends]

    def _expire(self) -> None:
        if self.state.held:
            self._act(act.TimeUp())
        else:
            self._overdue = True

    def _explain(self, step: Step[Durian]) -> str | None:
        before, after = step.before, self.state
        name = before.company.names[before.turn]
        if isinstance(step.action, act.TimeUp) and before.phase is Phase.SIDE:
            words = _("Time ran out, so {name} ordered {half}.")
            return words.format(name=name, half=half_name(after.orders[-1].half))
        if isinstance(step.action, act.TimeUp):
            words = _("Time ran out, so the gorilla flipped an order to {half}.")
            return words.format(half=half_name(after.orders[before.flippable[-1]].half))
        # Somebody's leaving can void a game too.
        given_up = after.voided > before.voided and before.inventory and not after.winners
        if isinstance(step.action, act.Redeal) or given_up:
            return _("Shuffle all the cards again.")
        if isinstance(step.action, act.NewInventory):
            return _("Put the old card aside until this game ends.")
        if len(after.gorillas) > len(before.gorillas) and not after.flippable + before.flippable:
            return _("The gorilla had no order to flip.")
        return super()._explain(step)

    def _prompt(self) -> Prompt:
        state, names = self.state, self.state.company.names
        name = names[state.turn]
        if state.phase in (Phase.DEAL, Phase.INVENTORY):
            name = [*(names[seat] for seat in state.holders), _("the dummy")][state.next_place]
        text = _(_PROMPTS[state.phase])
        if self._overdue:
            text = _("Time is up, {name}. Lay the top card on the slot.")
        elif state.phase is Phase.DRAW and self._pads:
            text = _("{name}, draw a card and touch it on a pad.")
        elif state.phase is Phase.DRAW and act.Ring() not in state.offers():
            text = _("{name}, draw a card.")
        buttons = _MOVE_BUTTONS.get(state.phase, frozenset())
        return Prompt(
            state.phase.value,
            text.format(name=name),
            readers=frozenset({SLOT, *self._pads}),
            buttons=frozenset(_SIDES) if self._cursor == _MENU else buttons,
        )

    def _board(self, seat: int | None) -> DurianBoard:
        cursor = None if self._cursor == _MENU else self._cursor
        return DurianBoard(view_for(self.state, seat), cursor, self._overdue)


REFEREE = DurianReferee
