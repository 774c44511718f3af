"""The rules of Monkeyland. A match is one round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from companion.core import corrections as shared
from companion.core.errors import IllegalAction
from companion.core.game import ANY_COPY, Header, TeamScore, shuffled
from companion.core.offers import Action, Chance, Gesture, Offer, TurnOver
from companion.core.options import Options
from companion.core.roster import Roster, best_of, tell_change
from companion.core.words import _
from companion.games.monkeyland.rules import actions as act
from companion.games.monkeyland.rules.actions import Seating
from companion.games.monkeyland.rules.options import (
    MONKEYS,
    PER_FRUIT,
    forgives,
    has_tagged_tokens,
    is_team_game,
)
from companion.games.monkeyland.rules.pieces import (
    TOKENS_PER_FRUIT,
    all_monkeys,
    all_tokens,
    liking,
    token_fruits,
)


class Phase(StrEnum):
    SETUP = "setup"
    TOKEN = "token"
    MOVE = "move"
    OVER = "nothing"


class Leap(NamedTuple):
    """A judged jump, without the monkey's fruit."""

    seat: int
    source: int
    target: int
    hit: bool


class Sighting(NamedTuple):
    """A jump as everybody saw it, when the monkey's base was shown."""

    leap: Leap
    fruit: str
    treat: str | None


@dataclass(frozen=True, slots=True)
class Monkeyland:
    fruits: tuple[str, ...]
    roster: Roster
    screen_tokens: bool
    seed: int
    seating: Seating
    turn: int
    won: tuple[tuple[str, ...], ...]
    phase: Phase = Phase.SETUP
    face_up: str | None = None
    # The monkey that has just missed cannot be right, so it may not be the next to jump.
    barred: str | None = None
    sightings: tuple[Sighting, ...] = ()
    # The lost tokens that had not been won.
    retired: tuple[str, ...] = ()
    # How often each fruit is the treat. In a short round, any of its tokens will do.
    per_fruit: int = TOKENS_PER_FRUIT
    team: bool = False
    # The moves made before the monkeys last changed places unseen.
    reseated_at: int = 0

    @classmethod
    def start(cls, header: Header) -> Self:
        return cls(
            fruits=header.contents,
            roster=header.roster,
            retired=header.retired if has_tagged_tokens(header.options) else (),
            screen_tokens=not has_tagged_tokens(header.options),
            seed=header.seed,
            seating=(None,) * (MONKEYS.of(header.options) + 1),
            turn=header.first,
            won=((),) * len(header.players),
            per_fruit=PER_FRUIT.of(header.options),
            team=is_team_game(header.options),
        )

    @property
    def on_turn(self) -> int | None:
        return None if self.phase is Phase.OVER else self.turn

    @property
    def moves(self) -> int:
        return len(self.sightings)

    @property
    def monkey_count(self) -> int:
        return len(self.seating) - 1

    @property
    def free_liana(self) -> int:
        return self.liana_of(None)

    @property
    def treat(self) -> str | None:
        return self.face_up and self.fruit_on(self.face_up)

    @property
    def fruits_in_play(self) -> tuple[str, ...]:
        """In the set's order, which says nothing of the seating."""
        seated = {liking(monkey) for monkey in self.seating if monkey}
        return tuple(fruit for fruit in self.fruits if fruit in seated)

    @property
    def face_down(self) -> list[str]:
        """The tokens not yet turned, the next first. A secret."""
        heaps = (*self.won, (self.face_up,), self.retired)
        out = [token for heap in heaps for token in heap if token]
        tokens = [token for token in all_tokens(self.fruits_in_play) if token not in out]
        for fruit in (self.fruit_on(token) for token in out if token.endswith(ANY_COPY)):
            if alike := [token for token in tokens if self.fruit_on(token) == fruit]:
                tokens.remove(alike[0])
        if self.per_fruit < TOKENS_PER_FRUIT:
            tokens = [token for fruit in self.fruits for token in self._wanted_of(fruit, tokens)]
        return shuffled(tokens, f"{self.seed}/tokens")

    @property
    def tokens_left(self) -> int:
        """Face up or down. Until the round begins, no lost token counts: it would name a fruit."""
        in_play = self.fruits_in_play if self.retired and self.phase is not Phase.SETUP else ()
        spare, retired = TOKENS_PER_FRUIT - self.per_fruit, [*map(self.fruit_on, self.retired)]
        lost = sum(max(0, retired.count(fruit) - spare) for fruit in in_play)
        return self.monkey_count * self.per_fruit - sum(self.scores) - lost

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(heap) for heap in self.won)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER:
            return ()
        return (
            tuple(sorted(self.roster.present))
            if self.team
            else best_of(self.roster.present, self.scores)
        )

    @property
    def next_first(self) -> int:
        return best_of(self.roster.present, self.scores)[0]

    def liana_of(self, monkey: str | None) -> int:
        return self.seating.index(monkey) + 1

    def fruit_on(self, token: str) -> str:
        return token_fruits(self.fruits)[token]

    def offers(self, seat: int | None = None) -> Sequence[Offer]:
        match self.phase:
            case Phase.SETUP if seat is None:
                return [act.SeatMonkeys()]
            case Phase.TOKEN if seat in (None, self.turn):
                return [TurnOver()]
            case Phase.MOVE if seat in (None, self.turn):
                jumpers = [monkey for monkey in self.seating if monkey not in (None, self.barred)]
                return [act.Carry(self.liana_of(monkey), self.free_liana) for monkey in jumpers]
        return []

    def resolve(self, gesture: Gesture, chance: Chance) -> Action:
        if isinstance(gesture, act.Carry):
            return act.Jump(self.seating[gesture.source - 1] or "")
        if isinstance(gesture, TurnOver):
            return act.TurnToken(self.face_down[0])
        monkeys = chance.sample(all_monkeys(self.fruits), self.monkey_count)
        return act.Begin(tuple(chance.sample([*monkeys, None], len(self.seating))))

    def apply(self, action: Action) -> Self:
        if self.phase is Phase.OVER:
            raise IllegalAction(_("The round is over. Press OK for the next one."))
        if isinstance(action, shared.Correction):
            return self._correct(action)
        if self.phase is Phase.SETUP and not isinstance(action, act.Perch | act.Begin):
            raise IllegalAction(_("Seat the monkeys and press OK first."))
        match action:
            case act.Perch(monkey, liana, instead=True) if self.phase is Phase.SETUP:
                seats = enumerate(self.seating, start=1)
                others = tuple(None if n == liana or m == monkey else m for n, m in seats)
                return replace(self, seating=others)._perch(monkey, liana)
            case act.Perch(monkey, liana) if self.phase is Phase.SETUP:
                return self._perch(monkey, liana)
            case act.Begin(seating) if self.phase is Phase.SETUP:
                self._check_seating(seating, all_monkeys(self.fruits))
                return replace(self, seating=seating)._await_token()
            case act.Reseat(seating):
                self._check_seating(seating, self.seating)
                return replace(self, seating=seating, reseated_at=self.moves)
            case act.TurnToken(token):
                return self._turn_token(token)
            case act.Jump(monkey):
                return self._jump(monkey)
            case act.TimeUp():
                return replace(self, turn=self._next_seat)
        raise IllegalAction(_("The round has already begun."))

    def tell(self, action: Action, names: Sequence[str]) -> str:
        after, name = self.apply(action), names[self.turn]
        next_treat = f" The treat is {after.treat}." if after.treat else ""
        if isinstance(action, shared.RosterChange | shared.GiveTurn | shared.PassTurn):
            return tell_change(action, names, self.turn)
        match action:
            case shared.Retire(token):
                return f"One {self.fruit_on(token)} token is lost, and leaves the set."
            case act.Perch(liana=liana):
                return f"A monkey sits down on liana {liana}."
            case act.Begin():
                return f"The round begins, with liana {after.free_liana} free.{next_treat}"
            case act.Reseat():
                return f"The seating is accepted as it stands, with liana {after.free_liana} free."
            case act.TurnToken():
                return f"{name} turns a token.{next_treat}"
            case act.Jump(monkey):
                jump = f"{name} jumps from liana {self.liana_of(monkey)} to {self.free_liana}"
                if after.won == self.won:
                    return f"{jump} and misses."
                return f"{jump} and wins the {self.treat}.{next_treat}"
        return f"{name} runs out of time."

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
        assert isinstance(action, shared.RosterChange)
        roster = self.roster.apply(action)
        newcomers = len(roster.players) - len(self.won)
        changed = replace(self, roster=roster, won=self.won + ((),) * newcomers)
        if roster.ended_early:
            return replace(changed, phase=Phase.OVER, face_up=None, barred=None)
        return replace(changed, turn=changed._next_seat) if self.turn in roster.gone else changed

    def _retire(self, token: str) -> Self:
        if self.screen_tokens:
            raise IllegalAction(_("The screen turns the tokens in this round."))
        if token not in token_fruits(self.fruits):
            raise IllegalAction(_("Only a token can be retired. Play with the other monkeys."))
        if not self._is_unspent(token):
            raise IllegalAction(_("That token has been won or retired already."))
        without = replace(self, retired=(*self.retired, token))
        if self.phase is Phase.SETUP or (self.face_up and without._is_unspent(self.face_up)):
            return without
        return without._await_token()

    def _times_won(self, fruit: str) -> int:
        return sum(self.fruit_on(token) == fruit for heap in self.won for token in heap)

    def _wanted_of(self, fruit: str, tokens: Sequence[str]) -> list[str]:
        """As many of that fruit's tokens as are still to be turned."""
        wanted = self.per_fruit - self._times_won(fruit)
        if fruit == self.treat:
            wanted -= 1
        return [token for token in tokens if self.fruit_on(token) == fruit][:wanted]

    def _is_unspent(self, token: str) -> bool:
        fruit, heaps = self.fruit_on(token), (*self.won, self.retired)
        spent = [other for heap in heaps for other in heap if self.fruit_on(other) == fruit]
        return len(spent) < TOKENS_PER_FRUIT and (token not in spent or token.endswith(ANY_COPY))

    def _perch(self, monkey: str, liana: int) -> Self:
        if monkey not in all_monkeys(self.fruits):
            raise IllegalAction(_("That is not one of this game's monkeys."))
        if monkey in self.seating:
            raise IllegalAction(_("That monkey is already seated."))
        if self.seating.count(None) == 1:
            raise IllegalAction(_("All the monkeys are seated. Press OK to start."))
        if not 1 <= liana <= len(self.seating) or self.seating[liana - 1]:
            raise IllegalAction(_("Liana {liana} is not free.").format(liana=liana))
        return replace(self, seating=(*self.seating[: liana - 1], monkey, *self.seating[liana:]))

    def _check_seating(self, seating: Seating, allowed: Seating) -> None:
        monkeys = {monkey for monkey in seating if monkey}
        if not monkeys <= set(allowed):
            raise IllegalAction(_("One of those monkeys is not in this round."))
        one_free = len(seating) == len(self.seating) and seating.count(None) == 1
        if len(monkeys) != self.monkey_count or not one_free:
            text = _("Seat exactly {count} monkeys on lianas 1 to {last}. I see {seen}.")
            count = self.monkey_count
            raise IllegalAction(text.format(count=count, last=count + 1, seen=len(monkeys)))

    def _await_token(self) -> Self:
        waiting = replace(self, phase=Phase.TOKEN, face_up=None, barred=None)
        if not waiting.tokens_left:
            return replace(waiting, phase=Phase.OVER)
        if self.screen_tokens:
            return replace(waiting, phase=Phase.MOVE, face_up=waiting.face_down[0])
        return waiting

    def _turn_token(self, token: str) -> Self:
        if self.screen_tokens:
            raise IllegalAction(_("The screen turns the tokens in this round."))
        if self.face_up:
            raise IllegalAction(_("A token is already face up. Move a monkey."))
        fruit = token_fruits(self.fruits).get(token)
        if fruit not in self.fruits_in_play:
            raise IllegalAction(_("That token is not in this round. Put it back in the box."))
        if token in self.retired and not token.endswith(ANY_COPY):
            raise IllegalAction(_("That token is retired. Turn another."))
        if not self._is_unspent(token):
            raise IllegalAction(_("That token has already been won. Turn another."))
        if self._times_won(fruit) == self.per_fruit:
            raise IllegalAction(_("That fruit is finished in this round. Turn another token."))
        return replace(self, phase=Phase.MOVE, face_up=token)

    def _jump(self, monkey: str) -> Self:
        if monkey not in self.seating:
            raise IllegalAction(_("That monkey is not in this round."))
        if self.face_up is None:
            raise IllegalAction(_("Turn a token and tap it on the slot first."))
        if monkey == self.barred:
            raise IllegalAction(_("That monkey has just jumped. Choose another."))
        hit = liking(monkey) == self.treat
        leap = Leap(self.turn, self.liana_of(monkey), self.free_liana, hit)
        swap = {monkey: None, None: monkey}
        moved = replace(
            self,
            seating=tuple(swap.get(sitter, sitter) for sitter in self.seating),
            sightings=(*self.sightings, Sighting(leap, liking(monkey), self.treat)),
        )
        if not hit:
            return replace(moved, turn=self._next_seat, barred=monkey)
        won = list(self.won)
        won[self.turn] += (self.face_up,)
        return replace(moved, won=tuple(won))._await_token()


def team_score(options: Options, state: Monkeyland) -> TeamScore | None:
    """Its kind names all that makes a round take more moves or fewer, apart from good memory."""
    if not state.team:
        return None
    players = state.roster.players
    kind = [
        f"monkeyland, {state.monkey_count} monkeys",
        f"{state.tokens_left + sum(state.scores)} tokens",
    ]
    if forgives(options):
        kind.append("forgiving")
    if any(player.helped and not player.robot for player in players):
        kind.append("helped")
    kind += sorted(f"robot {player.robot}" for player in players if player.robot)
    return TeamScore(", ".join(kind), state.moves)
