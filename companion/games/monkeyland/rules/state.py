"""The rules of Monkeyland: what may be done in a position, and what comes of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from companion.core import corrections as shared
from companion.core.errors import IllegalAction
from companion.core.game import ANY_COPY, Header, TeamScore, shuffled
from companion.core.offers import Action, Chance, Gesture, Offer, TurnOver
from companion.core.options import Options
from companion.core.words import _
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.actions import Seating
from companion.games.monkeyland.rules.adventure import Twist
from companion.games.monkeyland.rules.options import MONKEYS, USUAL_MONKEYS, forgives, terms_of
from companion.games.monkeyland.rules.pieces import liking, token_fruits
from companion.games.monkeyland.rules.position import (
    Glimpse,
    Leap,
    Phase,
    Position,
    Sighting,
    Storm,
)
from companion.games.monkeyland.rules.story import tell

T = TypeVar("T")

_TREATS_BETWEEN_STORMS = 3


def swapped(lianas: Sequence[T], one: int, other: int) -> tuple[T, ...]:
    row = [*lianas]
    row[one - 1], row[other - 1] = row[other - 1], row[one - 1]
    return tuple(row)


@dataclass(frozen=True, slots=True)
class Monkeyland(Position):
    """A match is one round."""

    @classmethod
    def start(cls, header: Header) -> Self:
        terms = terms_of(header.options)
        empty = (None,) * (terms.monkeys[-1] + 1)
        return cls(
            terms=terms,
            fruits=header.contents,
            roster=header.roster,
            retired=() if terms.screen_tokens else header.retired,
            seed=header.seed,
            seating=empty,
            shown=empty,
            turn=header.first,
            won=((),) * len(header.players),
        )

    @property
    def usual_count(self) -> int:
        """Of monkeys, for a table that seats them by itself."""
        return USUAL_MONKEYS if USUAL_MONKEYS in self.terms.monkeys else self.monkey_count

    def offers(self, seat: int | None = None) -> Sequence[Offer]:
        if self.called:
            return [act.AnswerCall()] if seat is None else []
        match self.phase:
            case Phase.SETUP if seat is None:
                return [act.SeatMonkeys()]
            case Phase.STORM if seat is None:
                return [act.Swap()]
            case Phase.TOKEN if seat in (None, self.turn):
                return [TurnOver()]
            case Phase.MOVE if seat in (None, self.turn):
                return [act.Carry(liana, self.free_liana) for liana in self.jumpers]
        return []

    def resolve(self, gesture: Gesture, chance: Chance) -> Action:
        if isinstance(gesture, act.Carry):
            return act.Jump(self.seating[gesture.source - 1] or "")
        if isinstance(gesture, TurnOver):
            return act.TurnToken(self.face_down[0])
        seats = [*chance.sample(self.box, self.usual_count), None]
        return act.Begin(tuple(chance.sample(seats, len(seats))))

    def apply(self, action: Action) -> Self:
        if self.over:
            raise IllegalAction(_("The round is over."))
        if isinstance(action, shared.Correction):
            return self._correct(action)
        if self.called:
            return self._answer_call(action, self.called)
        if self.phase is Phase.SETUP and not isinstance(action, act.Perch | act.Begin):
            raise IllegalAction(_("Seat the monkeys and press Start first."))
        if self.phase is Phase.STORM and not isinstance(action, act.Swap):
            raise IllegalAction(_("Let the storm pass first, and press Go on."))
        match action:
            case act.Perch(monkey, liana, instead=True) if self.phase is Phase.SETUP:
                seats = enumerate(self.seating, start=1)
                others = tuple(None if n == liana or m == monkey else m for n, m in seats)
                return replace(self, seating=others)._perch(monkey, liana)
            case act.Perch(monkey, liana) if self.phase is Phase.SETUP:
                return self._perch(monkey, liana)
            case act.Begin(seating) if self.phase is Phase.SETUP:
                return self._begin(seating)
            case act.Reseat(seating):
                return self._reseat(seating)
            case act.TurnToken(token):
                return self._turn_token(token)
            case act.Jump(monkey):
                return self._jump(monkey)
            case act.Swap() if self.phase is Phase.STORM:
                return self._swap()
            case act.TimeUp():
                return replace(self, turn=self._next_seat)
        raise IllegalAction(_("The round has already begun."))

    def tell(self, action: Action, names: Sequence[str]) -> str:
        return tell(self, action, self.apply(action), names)

    @property
    def _next_seat(self) -> int:
        return self.roster.seat_after(self.turn)

    def _correct(self, action: shared.Correction) -> Self:
        match action:
            case shared.GiveTurn(seat):
                return replace(self, turn=self.roster.seated(seat))
            case shared.PassTurn():
                return replace(self, turn=self._next_seat)
            case shared.Retire(token):
                return self._retire(token)
            case act.MoveToken(giver, taker):
                return self._move_token(giver, taker)
            case act.FreeLiana(liana):
                return self._free(liana)
        assert isinstance(action, shared.RosterChange)
        roster = self.roster.apply(action)
        newcomers = len(roster.players) - len(self.won)
        changed = replace(self, roster=roster, won=self.won + ((),) * newcomers)
        if roster.ended_early:
            return changed._end()
        return replace(changed, turn=changed._next_seat) if self.turn in roster.gone else changed

    def _end(self) -> Self:
        return replace(self, phase=Phase.OVER, face_up=(), barred=None, asleep=None, called=None)

    def _retire(self, token: str) -> Self:
        if self.terms.screen_tokens:
            raise IllegalAction(_("The screen turns the tokens in this round."))
        if token not in token_fruits(self.fruits):
            raise IllegalAction(_("Only a token can be retired. Play with the other monkeys."))
        if not self.is_unspent(token):
            raise IllegalAction(_("That token has been won or retired already."))
        without = replace(self, retired=(*self.retired, token))
        if self.phase is Phase.SETUP or any(map(without.is_unspent, self.face_up)):
            return without
        return replace(without, face_up=())._await_token()

    def _move_token(self, giver: int, taker: int) -> Self:
        if giver == self.roster.seated(taker) or giver not in range(len(self.won)):
            raise IllegalAction(_("A token goes from one player to another."))
        if not self.won[giver]:
            raise IllegalAction(_("{name} has no token.").format(name=self.roster.names[giver]))
        won = [*self.won]
        won[giver], won[taker] = won[giver][:-1], (*won[taker], won[giver][-1])
        return replace(self, won=tuple(won))

    def _free(self, liana: int) -> Self:
        if self.phase not in (Phase.TOKEN, Phase.MOVE):
            raise IllegalAction(_("The monkeys can be put right once it is somebody's turn."))
        if not 1 <= liana <= len(self.seating):
            raise IllegalAction(_("This round has no liana {liana}.").format(liana=liana))
        freed = self._exchange(liana, self.free_liana)
        freed = replace(freed, barred=self.barred if liana == self.free_liana else None)
        return freed._call_after(0) if self.terms.one_reader else freed

    def _answer_call(self, action: Action, liana: int) -> Self:
        if action == act.AnswerCall():
            return replace(self, called=None)
        if not (isinstance(action, act.AnswerCall) and action.monkey in self.seating):
            raise IllegalAction(_("Put the monkeys right first."))
        if (believed := self.liana_of(action.monkey)) < liana:
            raise IllegalAction(_("That monkey is already seated."))
        return self._exchange(believed, liana)._call_after(liana)

    def _call_after(self, liana: int) -> Self:
        seats = enumerate(self.seating, start=1)
        return replace(self, called=next((n for n, monkey in seats if monkey and n > liana), None))

    def _exchange(self, one: int, other: int) -> Self:
        """The players have followed both, so what each has shown still counts as known."""
        if one == other:
            return self
        seating, shown = swapped(self.seating, one, other), swapped(self.shown, one, other)
        return replace(self, seating=seating, shown=shown, asleep=None)

    def _perch(self, monkey: str, liana: int) -> Self:
        if not (self.terms.dealt or monkey in self.box):
            raise IllegalAction(_("That is not one of this game's monkeys."))
        if monkey in self.seating:
            raise IllegalAction(_("That monkey is already seated."))
        if self.seating.count(None) == 1:
            raise IllegalAction(_("All the monkeys are seated. Press Start."))
        if not 1 <= liana <= len(self.seating) or self.seating[liana - 1]:
            raise IllegalAction(_("Liana {liana} is not free.").format(liana=liana))
        return replace(self, seating=(*self.seating[: liana - 1], monkey, *self.seating[liana:]))

    def _begin(self, seating: Seating) -> Self:
        monkeys, counts = [*filter(None, seating)], self.terms.monkeys
        if len(counts) > 1 and len(monkeys) < counts[0]:
            text = _("Seat at least {count} monkeys. I see {seen}.")
            raise IllegalAction(text.format(count=counts[0], seen=len(monkeys)))
        count = len(monkeys) if len(monkeys) in counts else counts[-1]
        if not any(seating[count + 1 :]):
            seating = seating[: count + 1]
        _check_seating(seating, count, monkeys if self.terms.dealt else self.box)
        fruits = [*map(liking, monkeys)]
        if self.terms.dealt:
            monkeys = shuffled(monkeys, f"{self.seed}/things")
            fruits = shuffled(self.fruits, f"{self.seed}/tastes")[:count]
        tastes = tuple(zip(monkeys, fruits, strict=True))
        seated = replace(self, seating=seating, shown=(None,) * len(seating), tastes=tastes)
        return seated._await_token()

    def _reseat(self, seating: Seating) -> Self:
        _check_seating(seating, self.monkey_count, self.seating)
        return replace(self, seating=seating, shown=(None,) * len(seating), asleep=None)

    def _await_token(self) -> Self:
        if not self.tokens_left:
            return self._end()
        waiting = replace(self, phase=Phase.TOKEN, barred=None)
        return waiting._serve() if self.terms.screen_tokens else waiting

    def _serve(self) -> Self:
        """The screen turns the next token. A treat is never for a sleeper, nor on show twice."""
        served = replace(self, phase=Phase.MOVE)
        for _place in range(len(self.face_up), 2 if Twist.PICNIC in self.terms.twists else 1):
            served = replace(served, face_up=served.face_up + served._fresh(served.face_down))
        return served if served.face_up else replace(self, asleep=None)._serve()

    def _fresh(self, tokens: Sequence[str], besides: Collection[str] = ()) -> tuple[str, ...]:
        """The first of those that would make a new treat, if any would."""
        sleeper = self.asleep and self.seating[self.asleep - 1]
        stale = {*self.treats, *besides, sleeper and self.taste_of(sleeper)}
        return tuple(token for token in tokens if self.fruit_on(token) not in stale)[:1]

    def _turn_token(self, token: str) -> Self:
        if self.terms.screen_tokens:
            raise IllegalAction(_("The screen turns the tokens in this round."))
        if self.face_up:
            raise IllegalAction(_("A token is already face up. Move a monkey."))
        fruit = token_fruits(self.fruits).get(token)
        if fruit not in self.fruits_in_play:
            raise IllegalAction(_("That token is not in this round. Put it back in the box."))
        if token in self.retired and not token.endswith(ANY_COPY):
            raise IllegalAction(_("That token is retired. Turn another."))
        if not self.is_unspent(token):
            raise IllegalAction(_("That token has already been won. Turn another."))
        if self.times_won(fruit) == self.terms.per_fruit:
            raise IllegalAction(_("That fruit is finished in this round. Turn another token."))
        return replace(self, phase=Phase.MOVE, face_up=(token,))

    def _jump(self, monkey: str) -> Self:
        if (fruit := self.taste_of(monkey)) is None:
            raise IllegalAction(_("That monkey is not in this round."))
        if not self.face_up:
            raise IllegalAction(_("Turn a token and tap it on the reader first."))
        if monkey == self.barred:
            raise IllegalAction(_("That monkey has just jumped. Choose another."))
        source, target, hit = self.liana_of(monkey), self.free_liana, fruit in self.treats
        if source == self.asleep:
            raise IllegalAction(_("Hush, that monkey is asleep. Choose another."))
        known = self.shown[source - 1]
        slip = not hit and bool(known or self.shown_for_treats)
        leap = Leap(self.turn, source, target, hit, slip, known and self.moves - known.move)
        shown = [*self.shown]
        shown[source - 1], shown[target - 1] = None, Glimpse(fruit, self.moves)
        moved = replace(
            self,
            seating=swapped(self.seating, source, target),
            shown=tuple(shown),
            sightings=(*self.sightings, Sighting(leap, fruit, fruit if hit else self.treat)),
        )
        return moved._feed(fruit, target) if hit else moved._miss(monkey, fruit)

    def _miss(self, monkey: str, fruit: str) -> Self:
        if self.slips_left == 0:
            return self._end()
        face_up = self.face_up
        if Twist.PARROT in self.terms.twists:
            tokens = shuffled(self.face_down, f"{self.seed}/parrot/{self.moves}")
            face_up = (self._fresh(tokens, [fruit]) or face_up[:1]) + face_up[1:]
        return replace(self, turn=self._next_seat, barred=monkey, face_up=face_up)

    def _feed(self, fruit: str, liana: int) -> Self:
        token, won = self.face_up[self.treats.index(fruit)], [*self.won]
        won[self.turn] += (token,)
        fed = replace(
            self,
            won=tuple(won),
            face_up=tuple(other for other in self.face_up if other != token),
            barred=None,
            asleep=liana if Twist.NAP in self.terms.twists else None,
        )
        is_due = fed.tokens_left and sum(fed.scores) % _TREATS_BETWEEN_STORMS == 0
        if not (is_due and Twist.STORM in self.terms.twists):
            return fed._await_token()
        # Not the monkey that has just been fed, whose fruit is on show.
        others = [str(other) for other in fed.jumpers if other != liana]
        one, other = sorted(map(int, shuffled(others, f"{self.seed}/storm/{self.moves}")[:2]))
        storms = (*self.storms, Storm(self.moves, (one, other)))
        return replace(fed, phase=Phase.STORM, storms=storms)

    def _swap(self) -> Self:
        """Either way, two fruits change lianas in plain view."""
        lianas = self.storms[-1].lianas
        seating, tastes = swapped(self.seating, *lianas), self.tastes
        if self.terms.dealt:
            heirs = dict(zip(self.seating, seating, strict=True))
            seating = self.seating
            tastes = tuple((heirs[monkey] or "", fruit) for monkey, fruit in tastes)
        shown = swapped(self.shown, *lianas)
        return replace(self, seating=seating, tastes=tastes, shown=shown)._await_token()


def _check_seating(seating: Seating, count: int, allowed: Collection[str | None]) -> None:
    monkeys = {monkey for monkey in seating if monkey}
    if not monkeys <= set(allowed):
        raise IllegalAction(_("One of those monkeys is not in this round."))
    if len(monkeys) != count or len(seating) != count + 1 or seating.count(None) != 1:
        text = _("Seat exactly {count} monkeys on lianas 1 to {last}. I see {seen}.")
        raise IllegalAction(text.format(count=count, last=count + 1, seen=len(monkeys)))


def settled(state: Monkeyland) -> Options:
    is_open = len(state.terms.monkeys) > 1
    return {MONKEYS.key: str(state.monkey_count)} if is_open and state.tastes else {}


def team_score(options: Options, state: Monkeyland) -> TeamScore | None:
    """Its kind names all that makes a round take more moves or fewer, apart from good memory."""
    terms, players = state.terms, state.roster.players
    if not terms.team:
        return None
    kind = [
        f"monkeyland, {state.monkey_count} monkeys",
        f"{state.tokens_left + sum(state.scores)} tokens",
        *terms.twists,
    ]
    if forgives(options):
        kind.append("forgiving")
    if state.roster.help_changed or any(player.helped and not player.robot for player in players):
        kind.append("helped")
    kind += sorted(f"robot {player.robot}" for player in players if player.robot)
    return TeamScore(", ".join(kind), state.moves)
