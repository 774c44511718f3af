"""Refereeing Durian, from the slot, the order pads, the bell and three buttons."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.clock import MILLISECOND, SECOND
from companion.core.errors import IllegalAction
from companion.core.match import Match, Step, Undo
from companion.core.offers import Action, Gesture, Note, Offer
from companion.core.words import _
from companion.games.durian import prompts
from companion.games.durian.board_view import Asked, DurianBoard, PausedTap
from companion.games.durian.check_scene import beats, scene_length
from companion.games.durian.new_cards import WANTS_A_CARD, NewCardsReferee
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.moods import RUSH_SECONDS, Mood
from companion.games.durian.rules.phases import CHECKING, PLAYING, VERDICT, Phase
from companion.games.durian.rules.position import IN_PLAY
from companion.games.durian.rules.state import Durian
from companion.games.durian.rules.view import view_for
from companion.games.durian.summary import facts
from companion.referee.inputs import UNREADABLE, Enter, Input, Press
from companion.referee.match_view import Prompt, UnknownTag
from companion.sensing.events import Arrived, Event, Left
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Button
from companion.sensing.uids import is_random

# A press this soon after the bell was already on its way.
DEAF_AFTER_BELL = 500 * MILLISECOND
# A card that moves on from a pad this soon is still the same touch.
_SAME_TOUCH_WITHIN = 3 * SECOND
_SIDES = {Button.LEFT: act.LEFT, Button.RIGHT: act.RIGHT}
_TAKES_A_CARD = (Phase.DEAL, Phase.DRAW)
_ALL_THREE = frozenset({*_SIDES, Button.OK})
# The buttons that make a move, and so must be judged in order with the bell.
_MOVE_BUTTONS = {Phase.SIDE: frozenset(_SIDES), Phase.FLIP: _ALL_THREE}


class _PadTouch(NamedTuple):
    card: str
    at: int
    # What it did.
    action: Action


class _Unsure(NamedTuple):
    """A scanned card that may be an inventory card which was left for later."""

    card: str
    # The reader on which it was found lying, if nobody tapped it. To take it off is to let it be.
    found_on: str | None = None
    asked: Asked = Asked.WHETHER


class DurianReferee(NewCardsReferee):
    rules = prompts.RULES

    def __init__(
        self, match: Match[Durian], sensor: Sensor, now: int, *, paused: bool = False
    ) -> None:
        # Whether the latest action came after its turn had run out.
        self._was_overdue = False
        super().__init__(match, sensor, now, paused=paused)

    @property
    def between_games(self) -> bool:
        return self.state.phase in VERDICT

    def hides(self, piece: str) -> bool:
        state = self.state
        dealt = [card.name for card in state.inventory if card]
        return state.check is None and piece in (*dealt, *(state.pile if state.tagless else ()))

    def facts(self) -> dict[str, object]:
        return facts(self.state)

    def _forget(self) -> None:
        super()._forget()
        # The next player's card, laid down before this turn was over, and its reader. None is
        # a card whose tag is not known.
        self._early: tuple[str | None, str] | None = None
        self._paused_tap: PausedTap | None = None
        # The latest thing that happened, if it was a touch on a pad.
        self._pad_touch: _PadTouch | None = None
        self._unsure: _Unsure | None = None
        self._cursor = self._first_choice()

    def _catch_up(self, before: Durian) -> None:
        self._early = self._pad_touch = self._paused_tap = None
        self._replace_seen_cards()
        were_shown = before.phase is Phase.INVENTORY or before.check
        if (were_shown or before.checks != self.state.checks) and self.state.phase not in CHECKING:
            self._notice = _("Careful: everybody has now seen the inventory cards.")

    def _handle(self, event: Input | Event) -> None:
        if self._unsure and event == Press(Button.UNDO):
            self._forget()
            self._notice = None
        elif self._unsure and isinstance(event, act.Identify):
            self._act(replace(event, card=self._unsure.card))
        else:
            super()._handle(event)

    def _judge_stale(self, arrival: Arrived) -> None:
        state, piece = self.state, arrival.piece
        if state.tagless and state.phase in _TAKES_A_CARD and piece in state.pile:
            self._ask_about(_Unsure(piece, arrival.reader))
        elif not state.held:
            super()._judge_stale(arrival)

    def _judge_unknown(self, reader: str, uid: str) -> None:
        state = self.state
        if not self._sensor.knows(state.deck):  # Then it is as good as a card.
            if state.phase not in WANTS_A_CARD:
                self._early = None, reader
                raise state.not_now()
            self._forget()
        super()._judge_unknown(reader, uid)

    def _handle_while_paused(self, event: Input | Event) -> None:
        if isinstance(event, Arrived) and self._watches(event.reader):
            self._paused_tap = self._as_an_order(event)
        super()._handle_while_paused(event)

    def _as_an_order(self, tap: Arrived) -> PausedTap:
        """For "Add an order". A card that may be somebody's inventory is not shown."""
        state = self.state
        words = _("Find that card here, and touch the half that was ordered.")
        if state.tagless or state.phase is Phase.DEAL or (not tap.piece and is_random(tap.uid)):
            return PausedTap(self._now, refusal=words)
        if tap.piece is None:
            if any(uid == tap.uid for _place, uid in state.tags):
                return PausedTap(self._now, refusal=_(IN_PLAY))
            tag = UnknownTag(tap.reader, tap.uid, state.deck, expected=False)
            return PausedTap(self._now, refusal=words, tag=tag)
        try:
            card = card_named(tap.piece)
            state.apply(act.AddOrder(card.name, act.LEFT))
        except IllegalAction as refusal:
            return PausedTap(self._now, refusal=str(refusal))
        self._note(act.Looked(card.name))
        return PausedTap(self._now, card, self._side_of(tap.reader))

    def _side_of(self, reader: str | None) -> int | None:
        return self._pads.index(reader) if reader in self._pads else None

    def _judge(self, event: Input | Event) -> None:
        if isinstance(event, Input):
            self._pad_touch = None
        match event:
            case Arrived(reader, piece=str(piece)):
                self._touch(piece, reader)
            case Left(reader) if self._unsure and self._unsure.found_on == reader:
                self._forget()
            case Enter(piece):
                self._scan(piece)
            case Press(Button.BELL, seat):
                self._ring(seat)
            case Press(Button.OK):
                self._confirm()
            case Press(button) if self._unsure and self._unsure.asked is Asked.WHETHER:
                self._play(self._unsure.card, _SIDES[button])
            case Press(button) if self._cursor is not None:
                choices, step = self._choices(), 1 if button is Button.RIGHT else -1
                self._cursor = choices[(choices.index(self._cursor) + step) % len(choices)]
            case Press(button):
                self._act(act.Place(_SIDES[button]))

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

    @property
    def _turn_limit(self) -> int | None:
        return RUSH_SECONDS * SECOND if self.state.mood is Mood.RUSH else super()._turn_limit

    @property
    def _overdue(self) -> bool:
        """The turn ran out with no card held."""
        limit, used = self._turn_limit, self._turn_time.read(self._now)
        return self.state.phase is Phase.DRAW and limit is not None and used >= limit

    @property
    def _may_choose_a_side(self) -> bool:
        """Whoever draws for a robot does not choose for it, and nobody does once time is up."""
        return not (self.state.roster.players[self.state.turn].robot or self._overdue)

    def _scan(self, piece: str, reader: str | None = None) -> None:
        """With no reader, it was entered by hand."""
        state, side = self.state, self._side_of(reader)
        if piece == UNREADABLE:
            if state.phase is not Phase.DEAL:
                raise IllegalAction(_("Only a card that is being dealt can be left for later."))
            self._act(act.Deal(None))
        elif reader and state.phase is Phase.INVENTORY and self._now < self.deaf_until:
            raise IllegalAction(_("That card came with the bell, so it does not count."))
        elif state.held and state.phase not in (Phase.DEAL, Phase.INVENTORY):
            self._scan_while_holding(card_named(piece), reader, side)
        elif reader and (self._unsure or self._may_give_away(piece)):
            self._ask_about(_Unsure(piece))
        else:
            self._play(piece, side)

    def _play(self, piece: str, side: int | None) -> None:
        ordering = self.state.phase is Phase.DRAW and self._may_choose_a_side
        if ordering and side is not None and not card_named(piece).is_gorilla:
            self._act(act.DrawAndPlace(piece, side))
        else:
            self._act(self.state.scanned(piece))

    def _may_give_away(self, piece: str) -> bool:
        """Whether to play it would show a card that may be one that was left for later."""
        state = self.state
        if not (state.tagless and state.phase in _TAKES_A_CARD):
            return False
        after = state.apply(state.scanned(piece))
        return state.phase is Phase.DRAW or self.shown.is_on_show(card_named(piece), after)

    def _ask_about(self, unsure: _Unsure) -> None:
        self.state.from_pile(unsure.card)
        earlier, self._notice = self._unsure, None
        self._forget()
        if earlier and earlier.card != unsure.card:
            # Nobody can tell which of them the next press would be meant for.
            raise IllegalAction(_("Two cards were tapped. Tap only one, and then answer."))
        self._unsure = unsure

    def _scan_while_holding(self, card: Card, reader: str | None, side: int | None) -> None:
        state = self.state
        if state.held and state.held.may_be(card):
            if state.phase is Phase.SIDE and side is not None and self._may_choose_a_side:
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
            ringer = self.state.roster.lone_human if seat is None else seat
            tapped = self._unsure.card if self._unsure and not self._unsure.found_on else None
            self._act(act.Ring(ringer, tapped))
        self.deaf_until = self._now + DEAF_AFTER_BELL

    def _confirm(self) -> None:
        tagless = self.state.tagless
        if self._unsure and self._cursor is None and len(tagless) > 1:
            self._unsure, self._cursor = self._unsure._replace(asked=Asked.WHOSE), tagless[0]
            self._notice = None
        elif self._unsure:
            place = tagless[0] if self._cursor is None else self._cursor
            self._act(act.Identify(view_for(self.state).seat_at(place), self._unsure.card))
        elif self._cursor is None:
            self._act(act.NextGame())
        elif self.state.phase is Phase.FLIP:
            self._act(act.Flip(self._cursor))
        else:
            self._act(act.NameRinger(self._cursor))

    def _act(self, action: Action) -> None:
        before, early, self._was_overdue = self.state, self._early, self._overdue
        super()._act(action)
        self._forget()
        if (before.game_number, before.turn) != (self.state.game_number, self.state.turn):
            self._restart_turn_clock()
        self._time_the_show(before)
        self.shown.note(before, action, self.state)
        self._replace_seen_cards()
        if early and self.state.phase is Phase.DRAW and not (self.rewound or self.paused):
            self._take_early(*early)

    def _note(self, note: Note) -> None:
        super()._note(note)
        self.shown.note(self.state, note, self.state)
        self._replace_seen_cards()

    def _take_early(self, card: str | None, reader: str) -> None:
        if card and self._sensor.still_on(reader) == card:
            self._touch(card, reader)
        elif not card and (uid := self._sensor.unknown_on(reader)):
            self._judge_arrival(Arrived(reader, uid, None))

    def _time_the_show(self, before: Durian) -> None:
        """It begins with the check, and again once a question about the held card is answered."""
        check = self.state.check
        if check is None:
            self.reveal_at = 0
        elif before.check is None or (_is_in_doubt(before) and not _is_in_doubt(self.state)):
            self.reveal_at = self._now + scene_length(beats(check))

    def _replace_seen_cards(self) -> None:
        if (seat := self.shown.to_its_holder(self.state)) is not None:
            rewound = self.rewound
            self._act(act.CardSeen(seat))
            self.rewound = rewound

    def _choices(self) -> tuple[int, ...]:
        state = self.state
        if self._unsure:
            return state.tagless
        return state.flippable if state.phase is Phase.FLIP else state.at_the_bell

    def _wrapping(self) -> frozenset[Button]:
        if self._cursor is None:
            return frozenset()
        ends = {Button.LEFT: self._choices()[0], Button.RIGHT: self._choices()[-1]}
        return frozenset(button for button, end in ends.items() if end == self._cursor)

    def _first_choice(self) -> int | None:
        if self._unsure:
            return self.state.tagless[0]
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

    def _explain(self, step: Step[Durian]) -> str | None:
        return prompts.explain(step, self.state, self._was_overdue) or super()._explain(step)

    def _prompt(self) -> Prompt:
        state, buttons = self.state, _MOVE_BUTTONS.get(self.state.phase, frozenset())
        if self._unsure:
            text, buttons = prompts.question(state, self._unsure.asked), _ALL_THREE
        else:
            text = prompts.prompt(state, self._overdue, bool(self._pads))
        return Prompt(
            state.phase.value,
            text,
            readers=frozenset({SLOT, *self._pads}),
            buttons=buttons,
            wrapping=self._wrapping(),
            is_question=self._unsure is not None,
        )

    def _board(self, seat: int | None) -> DurianBoard:
        asked = self._unsure.asked if self._unsure else None
        game, phones = view_for(self.state, seat), self.shown.to_phones(self.state)
        return DurianBoard(
            game, self._cursor, self._overdue, asked, phones, beats(game.check), self._paused_tap
        )


def _is_in_doubt(state: Durian) -> bool:
    return view_for(state).side_in_doubt and not state.roster.players[state.turn].robot


REFEREE = DurianReferee
