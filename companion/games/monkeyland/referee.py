"""Refereeing Monkeyland. A monkey arriving on the free liana is the move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.clock import MILLISECOND, SECOND
from companion.core.corrections import Correction
from companion.core.errors import IllegalAction
from companion.core.match import Match, Step
from companion.core.offers import Action, Gesture, Offer
from companion.core.words import _
from companion.games.monkeyland.board_view import MonkeylandBoard, RepairStep
from companion.games.monkeyland.by_hand import perch_for, perch_on, piece_named_by, to_seat_by_hand
from companion.games.monkeyland.lianas import Lianas
from companion.games.monkeyland.prompts import RULES, request
from companion.games.monkeyland.repair import JUST_FED, Repair, begin_repair, describe
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.options import forgives
from companion.games.monkeyland.rules.pieces import TOKEN, is_monkey, liking
from companion.games.monkeyland.rules.position import Phase
from companion.games.monkeyland.rules.state import Monkeyland, swapped
from companion.games.monkeyland.rules.view import shared_view
from companion.referee.base import Referee
from companion.referee.inputs import Enter, Input, Press
from companion.referee.match_view import Prompt
from companion.referee.readers import liana_number, liana_reader
from companion.sensing.events import Arrived, Event, HealthChanged, Left
from companion.sensing.sensor import Sensor
from companion.sensing.signals import LIANAS, SLOT, Button

FRUIT_SHOWS_FOR = 2_900 * MILLISECOND  # The limit is 3 s, and the screen needs a frame to clear.
MISPLACED_FOR = 500 * MILLISECOND
EAGER_AFTER = 2 * SECOND
_LOOK_AGAIN_IN = 30 * MILLISECOND
_IN_PLAY = (Phase.TOKEN, Phase.MOVE)


class _EarlyJump(NamedTuple):
    """A jump that came before the token was scanned."""

    monkey: str
    had_just_scored: bool


class MonkeylandReferee(Referee[Monkeyland]):
    rules = RULES

    def __init__(
        self, match: Match[Monkeyland], sensor: Sensor, now: int, *, paused: bool = False
    ) -> None:
        self._one_reader = match.state.terms.one_reader
        self._lianas = Lianas(sensor, not self._one_reader, match.state.terms.dealt)
        super().__init__(match, sensor, now, paused=paused)

    def handle(self, event: Input | Event, now: int) -> None:
        if isinstance(event, Arrived) and self.state.terms.dealt:
            event = replace(event, piece=self._lianas.piece_with(event.uid))
        super().handle(event, now)

    def facts(self) -> dict[str, object]:
        view = shared_view(self.state)
        slips = {"slips_left": view.slips_left} if view.terms.crocodile else {}
        return {"treat": view.treat, "free_liana": view.free_liana, "moves": view.moves, **slips}

    def _forget(self) -> None:
        self._repair: Repair | None = None
        self._early: _EarlyJump | None = None
        # Monkeys that were lifted in play, and have since touched only lianas that are not in use.
        self._dawdling: set[str] = set()
        # The monkey that was entered by hand, while the players are asked for its liana.
        self._to_seat: str | None = None
        self._shown: tuple[str, int] | None = None
        self._lifted_at: dict[int, int] = {}
        self._eager: frozenset[int] = frozenset()
        self._no_repair_before = 0

    def _catch_up(self, before: Monkeyland) -> None:
        state, self._early = self.state, None
        aside = self._lianas.in_sight().items()
        self._dawdling &= {monkey for liana, monkey in aside if liana > len(state.seating)}
        if state.phase not in _IN_PLAY:
            return
        if before.moves > state.moves:
            monkey = state.seating[before.sightings[-1].leap.source - 1] or ""
            self._recall(monkey, before.liana_of(monkey))
        else:
            self._guide(self._lianas.next_step(state.seating))

    def _recall(self, monkey: str, liana: int) -> None:
        """Ask for a monkey to go home from that liana. The readers may know better."""
        seating, home = self.state.seating, self.state.liana_of(monkey)
        self._lianas.vouched_for.discard(monkey)
        step = self._lianas.next_step(seating)
        if liana != home and self._lianas.in_sight().get(home) != monkey:
            way_back = RepairStep(liana, home)
            self._notice = describe(way_back)
            if home in self._lianas.unseen(seating):
                step = step or way_back
        self._guide(step, monkey)

    def _perches(self) -> frozenset[str]:
        return frozenset(LIANAS)

    def _watches(self, reader: str) -> bool:
        return reader == SLOT or (reader in LIANAS and not self._one_reader)

    def _could_be(self, reader: str) -> Sequence[str]:
        """Where there are lianas, monkeys go on them, and tokens on the slot."""
        pieces = super()._could_be(reader)
        return [p for p in pieces if self._one_reader or is_monkey(p) == (reader in LIANAS)]

    def _judge(self, event: Input | Event) -> None:
        match event:
            case Arrived(reader, piece=str(piece)) if reader == SLOT:
                self._scan(piece, by_hand=False)
            case Arrived(reader, piece=str(piece)) if is_monkey(piece):
                self._land(piece, liana_number(reader))
            case Enter(reader) if self._to_seat and reader in LIANAS:
                liana = liana_number(reader)
                self._perch(perch_on(liana, self._to_seat, self.state.seating, self._lianas))
            case Enter(piece):
                self._scan(piece_named_by(piece, self.state.seating), by_hand=True)
            case Left(reader) if reader != SLOT:
                self._lift(liana_number(reader))
            case HealthChanged() if self._repair:
                self._guide(self._lianas.next_step(self.state.seating) or self._repair.step)
            case Press(Button.OK) if self.state.phase is Phase.SETUP:
                self._begin()
            case Press(Button.OK) if self.state.phase is Phase.STORM:
                self._act(act.Swap())
            case Press(Button.OK) if self.state.called:
                self._act(act.AnswerCall())
            case Press(Button.OK) if self._repair:
                self._accept_seating()

    def _begin(self) -> None:
        """A monkey that was only glimpsed must not be left out of the round."""
        seating = [*self._lianas.as_seated(self.state.seating)]
        for liana, monkey in self._lianas.glimpsed(self._now).items():
            if liana <= len(seating) and not seating[liana - 1] and monkey not in seating:
                if self._lianas.can_see(liana):
                    raise IllegalAction(_("A monkey is still landing. Press Start again."))
                seating[liana - 1] = monkey
        self._lianas.vouch_for_unseen(self.state.seating)
        self._act(act.Begin(tuple(seating)))

    def _scan(self, piece: str, by_hand: bool) -> None:
        if not (is_monkey(piece) or piece.startswith(TOKEN)):
            raise IllegalAction(_("That is not a Monkeyland piece."))
        if self._repair and not (by_hand and piece in self.state.seating):
            raise IllegalAction(_("Put the monkeys right first."))
        if self.state.called:
            self._act(act.AnswerCall(piece))
        elif piece.startswith(TOKEN):
            self._turn_token(piece)
        elif not (by_hand or self._one_reader or self._needs_the_slot):
            raise IllegalAction(_("Monkeys go on the lianas, not on the reader."))
        elif self.state.phase is Phase.SETUP:
            self._seat(piece)
        elif self._repair:
            self._lianas.vouched_for.add(piece)
            self._review_repair()
        elif not self._is_put_back(piece, self._has_just_scored(piece)):
            self._act(act.Jump(piece))
            if piece not in self._lianas.in_sight().values():
                self._lianas.vouched_for.add(piece)
        elif self._one_reader:
            raise IllegalAction(_(JUST_FED))
        else:
            self._recall(piece, self.state.free_liana)

    @property
    def _needs_the_slot(self) -> bool:
        """Nothing else can name a thing that is to sit over a dead reader."""
        state = self.state
        is_blind = state.phase is Phase.SETUP and bool(self._lianas.unseen(state.seating))
        return state.terms.dealt and is_blind and self._sensor.can_see(SLOT)

    def _seat(self, monkey: str) -> None:
        self._perch(perch_for(monkey, self.state, self._lianas))
        if len(self._lianas.unseen(self.state.seating)) > 1:
            self._to_seat = monkey

    def _perch(self, perch: act.Perch | None) -> None:
        if perch:
            self._act(perch)
        self._to_seat = self._notice = None

    def _turn_token(self, token: str) -> None:
        early = self._early
        self._act(act.TurnToken(token))
        if early and self._lianas.still_on(self.state.free_liana) == early.monkey:
            self._jump(*early)

    def _land(self, monkey: str, liana: int) -> None:
        state = self.state
        self._lianas.vouched_for.discard(monkey)
        if state.phase is Phase.STORM and not state.terms.dealt:
            blown = swapped(state.seating, *state.storms[-1].lianas)
            if self._lianas.as_they_sit(state.seating) == blown:
                self._act(act.Swap())
        if state.phase not in _IN_PLAY:
            return
        jumped = liana == state.free_liana and monkey in state.seating
        if liana > len(state.seating):
            if self._dawdling or not self._repair:
                self._dawdling.add(monkey)
        elif monkey in self._dawdling:
            self._dawdling.remove(monkey)
            astray = self._lianas.misplaced(state.seating) | self._lianas.missing(state.seating)
            if jumped and {*astray.values()} <= {monkey}:
                self._guide(None)
        if self._repair:
            self._review_repair()
        elif jumped:
            just_scored = self._has_just_scored(monkey)
            self._early = _EarlyJump(monkey, just_scored) if state.phase is Phase.TOKEN else None
            self._jump(monkey, just_scored)

    def _jump(self, monkey: str, just_scored: bool) -> None:
        if self._is_put_back(monkey, just_scored):
            self._recall(monkey, self.state.free_liana)
        else:
            self._act(act.Jump(monkey))

    def _has_just_scored(self, monkey: str) -> bool:
        """On the lianas, only while its fruit is on show. A tap cannot be told from a jump."""
        if not (self.state.sightings and (self._shown or self._one_reader)):
            return False
        latest = self.state.sightings[-1]
        return latest.leap.hit and latest.fruit == self.state.taste_of(monkey)

    def _is_put_back(self, monkey: str, just_scored: bool) -> bool:
        treats = self.state.treats
        would_miss = bool(treats) and self.state.taste_of(monkey) not in treats
        return just_scored and would_miss and forgives(self.match.header.options)

    def _lift(self, liana: int) -> None:
        self._lifted_at[liana] = self._lianas.last_seen_at(liana)
        self._eager -= {liana}
        if self._repair and self._repair.step == RepairStep(liana, None):
            self._review_repair()

    def _review_repair(self) -> None:
        assert self._repair
        self._notice = None
        self._guide(self._repair.next_step(self._lianas, self.state.seating))

    def _accept_seating(self) -> None:
        seating = self._lianas.as_they_sit(self.state.seating)
        if seating != self.state.seating:
            self._act(act.Reseat(seating))
        self._review_repair()

    def _guide(self, step: RepairStep | None, recalled: str | None = None) -> None:
        self._early = None
        if step is None:
            self._repair = None
            return
        self._repair = self._repair or begin_repair(step, self.state, recalled, self.rewound)
        self._repair.step, self._notice = step, describe(step)

    def _remark(self) -> str | None:
        return _(self._repair.cause) if self._repair else super()._remark()

    def _explain(self, step: Step[Monkeyland]) -> str | None:
        if isinstance(step.action, act.TimeUp):
            name = step.before.roster.names[step.before.turn]
            return _("{name} ran out of time, so the turn has passed.").format(name=name)
        return super()._explain(step)

    def _act(self, action: Action) -> None:
        turn = self.state.turn
        super()._act(action)
        self._early = self._to_seat = None
        self._no_repair_before = self._now + MISPLACED_FOR
        if self.state.over:
            self._repair = None
        if self.state.turn != turn or not (action.minor or isinstance(action, Correction)):
            self._restart_turn_clock()
        if isinstance(action, act.Jump):
            self._shown = (self.state.sightings[-1].fruit, self._now + FRUIT_SHOWS_FOR)
        elif isinstance(action, act.FreeLiana) and self._one_reader:
            self._shown = None

    @property
    def _judging(self) -> bool:
        return self.state.phase in _IN_PLAY and not self.paused and not self._repair

    def _strays(self) -> dict[int, int]:
        """The lianas that hold a misplaced monkey, and when a repair is due for each."""
        misplaced = self._lianas.misplaced(self.state.seating) if self._judging else {}
        if self._early and misplaced.get(self.state.free_liana) == self._early.monkey:
            misplaced.pop(self.state.free_liana, None)
        return {
            liana: max(self._lianas.landed_at(liana) + MISPLACED_FOR, self._no_repair_before)
            for liana in misplaced
        }

    def _in_the_air(self) -> dict[int, int]:
        """The lianas whose monkey is lifted, and when the screen will show it as eager."""
        if not self._turn_clock_runs() or self.paused or self._lianas.any_stacked:
            return {}
        lifted = self._lianas.missing(self.state.seating).keys() & self._lifted_at.keys()
        return {liana: self._lifted_at[liana] + EAGER_AFTER for liana in lifted}

    def _deadlines(self) -> list[int]:
        lifted = [at for liana, at in self._in_the_air().items() if liana not in self._eager]
        timers = [self._turn_ends, self._shown[1] if self._shown else None]
        return [*lifted, *self._strays().values(), *(at for at in timers if at is not None)]

    def _expire(self) -> None:
        if self._shown and self._is_due(self._shown[1]):
            self._shown = None
        self._eager |= {liana for liana, at in self._in_the_air().items() if self._is_due(at)}
        if strays := [liana for liana, at in self._strays().items() if self._is_due(at)]:
            if all(map(self._lianas.may_be_leaving, strays)):
                self._no_repair_before = self._now + _LOOK_AGAIN_IN
            else:
                self._guide(self._lianas.next_step(self.state.seating))
        if self._is_due(self._turn_ends):
            self._act(act.TimeUp())

    def _offers(self, seat: int | None) -> Sequence[Offer]:
        return [] if self._repair or self.state.called else super()._offers(seat)

    def _input_for(self, offer: Offer, seat: int | None) -> Input | Gesture:
        return Press(Button.OK) if offer in (act.SeatMonkeys(), act.Swap()) else offer

    def _turn_clock_runs(self) -> bool:
        return self.state.phase is Phase.MOVE and not (self._repair or self.state.called)

    @property
    def _landing(self) -> int | None:
        if not self._judging:
            return None
        liana = self.state.free_liana
        monkey = self._lianas.landing_on(liana)
        return liana if monkey and monkey in self.state.seating else None

    def _prompt(self) -> Prompt:
        state = self.state
        if self._repair:
            step = self._repair.step
            target = [liana_reader(step.target)] if step.target else []
            return Prompt("repair", describe(step), frozenset(target))
        if state.called:
            words = _("Tap the monkey that sits on liana {liana}.").format(liana=state.called)
            return Prompt("repair", words, frozenset({SLOT}))
        if self._to_seat:
            return Prompt(state.phase.value, _("Which liana is that monkey on?"))
        # The next token may follow a landing before that is judged.
        tagged = not state.terms.screen_tokens
        token_may_come = state.phase is Phase.TOKEN or (self._landing and tagged)
        readers = {SLOT} if self._one_reader or token_may_come else set()
        if state.phase in _IN_PLAY and not self._one_reader:
            readers |= {liana_reader(n) for n in (state.free_liana, *self._strays())}
        elif state.phase is Phase.STORM and not self._one_reader:
            readers = set(map(liana_reader, state.storms[-1].lianas))
        elif state.phase is Phase.SETUP and not self._one_reader:
            seating = self._lianas.as_seated(state.seating)
            empty = {liana_reader(n) for n, monkey in enumerate(seating, start=1) if not monkey}
            readers = empty if len(empty) > 1 else set()
        words = request(state, self._one_reader)
        if self._needs_the_slot:
            words += " " + _("If a liana cannot see its thing, tap that on the reader.")
        return Prompt(state.phase.value, words, frozenset(readers))

    def _board(self, seat: int | None) -> MonkeylandBoard:
        state, lianas = self.state, self._lianas
        setting_up = state.phase is Phase.SETUP
        seating = (lianas.as_seated if setting_up else lianas.as_they_sit)(state.seating)
        seated = {liking(monkey) for monkey in filter(None, seating)}
        # A list that shrank with each monkey would name that monkey's fruit.
        all_seated = setting_up and len(seated) == state.monkey_count and not state.terms.dealt
        step = self._repair.step if self._repair else None
        return MonkeylandBoard(
            game=shared_view(state),
            occupied=frozenset(lianas.in_sight())
            | {liana for liana, monkey in enumerate(seating, start=1) if monkey},
            eager=self._eager.intersection(self._in_the_air()),
            shown_fruit=self._shown[0] if self._shown else None,
            boxed_fruits=tuple(f for f in state.fruits if all_seated and f not in seated),
            monkeys=to_seat_by_hand(state) if setting_up and not self._needs_the_slot else (),
            repair=RepairStep(None, state.called) if state.called else step,
            landing=self._landing,
            seat_choices=lianas.unseen(state.seating) if self._to_seat else (),
        )


REFEREE = MonkeylandReferee
