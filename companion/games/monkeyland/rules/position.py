"""How a round of Monkeyland stands, and all that the players have been shown of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.core.game import ANY_COPY, shuffled
from companion.core.roster import Roster, best_of
from companion.games.monkeyland.rules.actions import Seating
from companion.games.monkeyland.rules.options import AUTO, OFF, Terms
from companion.games.monkeyland.rules.pieces import (
    THINGS,
    TOKENS_PER_FRUIT,
    all_monkeys,
    all_tokens,
    token_fruits,
)


class Phase(StrEnum):
    SETUP = "setup"
    TOKEN = "token"
    MOVE = "move"
    STORM = "storm"
    OVER = "nothing"


class Leap(NamedTuple):
    """A judged jump, without the monkey's fruit."""

    seat: int
    source: int
    target: int
    hit: bool
    # A miss that memory could have avoided: this monkey, or a treat's, had been shown.
    slip: bool = False
    # How many moves before this one the monkey had last been shown.
    seen_ago: int | None = None


class Sighting(NamedTuple):
    """A jump as everybody saw it, when the monkey's fruit was shown."""

    leap: Leap
    fruit: str
    treat: str | None


class Glimpse(NamedTuple):
    """What a monkey showed, and how many moves had been made before it did."""

    fruit: str
    move: int


class Storm(NamedTuple):
    after_moves: int
    lianas: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Position:
    terms: Terms
    fruits: tuple[str, ...]
    roster: Roster
    seed: int
    seating: Seating
    # For each liana, what its monkey last showed. Help, slips and the robots know only this.
    shown: tuple[Glimpse | None, ...]
    turn: int
    won: tuple[tuple[str, ...], ...]
    phase: Phase = Phase.SETUP
    # Each monkey and its fruit, once the round has begun.
    tastes: tuple[tuple[str, str], ...] = ()
    # The tokens to be won now. Only a picnic has two.
    face_up: tuple[str, ...] = ()
    # The monkey that has just missed cannot be right, so it may not be the next to jump.
    barred: str | None = None
    # The liana of a monkey that is having a nap.
    asleep: int | None = None
    # With one reader, while the monkeys are seated again: the liana whose monkey to tap.
    called: int | None = None
    sightings: tuple[Sighting, ...] = ()
    storms: tuple[Storm, ...] = ()
    # The lost tokens that had not been won.
    retired: tuple[str, ...] = ()

    @property
    def on_turn(self) -> int | None:
        return None if self.over else self.turn

    @property
    def moves(self) -> int:
        return len(self.sightings)

    @property
    def monkey_count(self) -> int:
        """Until the round begins, the most that there may be."""
        return len(self.seating) - 1

    @property
    def box(self) -> tuple[str, ...]:
        """The monkeys for a table that must choose its own."""
        return THINGS if self.terms.dealt else all_monkeys(self.fruits)

    @property
    def free_liana(self) -> int:
        return self.liana_of(None)

    @property
    def jumpers(self) -> list[int]:
        """The lianas whose monkeys may jump."""
        seats = enumerate(self.seating, start=1)
        return [n for n, monkey in seats if monkey not in (None, self.barred) and n != self.asleep]

    @property
    def treats(self) -> tuple[str, ...]:
        return tuple(map(self.fruit_on, self.face_up))

    @property
    def treat(self) -> str | None:
        return self.fruit_on(self.face_up[0]) if self.face_up else None

    @property
    def shown_for_treats(self) -> list[int]:
        """The lianas on which perfect memory would find a treat's monkey."""
        treats, seen = self.treats, enumerate(self.shown, start=1)
        return [liana for liana, glimpse in seen if glimpse and glimpse.fruit in treats]

    @property
    def fruits_in_play(self) -> tuple[str, ...]:
        """In the set's order, which says nothing of the seating."""
        liked = {fruit for _monkey, fruit in self.tastes}
        return tuple(fruit for fruit in self.fruits if fruit in liked)

    @property
    def face_down(self) -> list[str]:
        """The tokens not yet turned, the next first. A secret."""
        out = [token for heap in (*self.won, self.face_up, self.retired) for token in heap]
        tokens = [token for token in all_tokens(self.fruits_in_play) if token not in out]
        for fruit in (self.fruit_on(token) for token in out if token.endswith(ANY_COPY)):
            if alike := [token for token in tokens if self.fruit_on(token) == fruit]:
                tokens.remove(alike[0])
        if self.terms.per_fruit < TOKENS_PER_FRUIT:
            tokens = [token for fruit in self.fruits for token in self._wanted_of(fruit, tokens)]
        return shuffled(tokens, f"{self.seed}/tokens")

    @property
    def tokens_left(self) -> int:
        """Face up or down. Until the round begins, no lost token counts: it would name a fruit."""
        per_fruit = self.terms.per_fruit
        spare, retired = TOKENS_PER_FRUIT - per_fruit, [*map(self.fruit_on, self.retired)]
        lost = sum(max(0, retired.count(fruit) - spare) for fruit in self.fruits_in_play)
        return self.monkey_count * per_fruit - sum(self.scores) - lost

    @property
    def slip_limit(self) -> int | None:
        """The slip that loses the round, if there is a crocodile."""
        slips = self.terms.slips
        if slips == AUTO:
            return self.monkey_count * self.terms.per_fruit
        return None if slips == OFF else slips

    @property
    def slips_left(self) -> int | None:
        limit = self.slip_limit
        return limit and limit - sum(seen.leap.slip for seen in self.sightings)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(heap) for heap in self.won)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[int, ...]:
        is_lost = self.terms.crocodile and self.tokens_left
        if not self.over or is_lost or self.roster.ended_blank(self.scores):
            return ()
        present = self.roster.present
        return tuple(sorted(present)) if self.terms.team else best_of(present, self.scores)

    @property
    def next_first(self) -> int:
        """Against the crocodile it is whoever found the least, or one player might do it all."""
        sign = -1 if self.terms.crocodile else 1
        return best_of(self.roster.present, [sign * score for score in self.scores])[0]

    def liana_of(self, monkey: str | None) -> int:
        return self.seating.index(monkey) + 1

    def taste_of(self, monkey: str) -> str | None:
        """None for a monkey that is not in this round."""
        return dict(self.tastes).get(monkey)

    def fruit_on(self, token: str) -> str:
        return token_fruits(self.fruits)[token]

    def times_won(self, fruit: str) -> int:
        return sum(self.fruit_on(token) == fruit for heap in self.won for token in heap)

    def is_unspent(self, token: str) -> bool:
        fruit, heaps = self.fruit_on(token), (*self.won, self.retired)
        spent = [other for heap in heaps for other in heap if self.fruit_on(other) == fruit]
        return len(spent) < TOKENS_PER_FRUIT and (token not in spent or token.endswith(ANY_COPY))

    def _wanted_of(self, fruit: str, tokens: Sequence[str]) -> list[str]:
        """As many of that fruit's tokens as are still to be turned."""
        wanted = self.terms.per_fruit - self.times_won(fruit) - self.treats.count(fruit)
        return [token for token in tokens if self.fruit_on(token) == fruit][:wanted]
