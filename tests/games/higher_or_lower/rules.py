"""The rules. One card lies face up and the next face down. Is that one higher, or lower?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from companion.core.errors import IllegalAction
from companion.core.game import Header, seats_with
from companion.core.offers import Action, Chance, Gesture, Offer, TurnOver
from companion.core.options import Option
from companion.core.roster import Roster
from companion.core.words import N_, _

DECK = tuple(f"number-{n}" for n in range(1, 10))
# This one line gives a button in the line-up, the script heading `cards` and the flag `--cards`.
CARDS = Option("cards", {9: "9", 5: "5"}, N_("Cards"), "card-back", flag=True)


def number_on(card: str) -> int:
    return DECK.index(card) + 1


@dataclass(frozen=True, slots=True)
class Lay(Action):
    """The first card is laid face up, and every other face down."""

    card: str


@dataclass(frozen=True, slots=True)
class Guess(Action):
    higher: bool


class Phase(StrEnum):
    CARD = "card"
    GUESS = "guess"
    OVER = "nothing"


class Result(NamedTuple):
    seat: int
    right: bool


class Board(NamedTuple):
    """All that the screen and the robots are told."""

    face_up: str | None
    # The pile and the face-down card, in order of number.
    unseen: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class HigherOrLower:
    deck: tuple[str, ...]
    roster: Roster
    turn: int
    shown: tuple[str, ...] = ()
    # The secret.
    face_down: str | None = None
    results: tuple[Result, ...] = ()

    @classmethod
    def start(cls, header: Header) -> Self:
        return cls(header.contents[: CARDS.of(header.options)], header.roster, header.first)

    @property
    def seats(self) -> int:
        return len(self.roster.players)

    @property
    def unseen(self) -> tuple[str, ...]:
        return tuple(card for card in self.deck if card not in self.shown)

    @property
    def board(self) -> Board:
        return Board(self.shown[-1] if self.shown else None, self.unseen)

    @property
    def phase(self) -> Phase:
        if self.face_down:
            return Phase.GUESS
        return Phase.CARD if self.unseen else Phase.OVER

    @property
    def on_turn(self) -> int | None:
        return None if self.phase is Phase.OVER else self.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.results.count(Result(seat, True)) for seat in range(self.seats))

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[int, ...]:
        return seats_with(max(self.scores), self.scores) if self.phase is Phase.OVER else ()

    @property
    def next_first(self) -> int:
        return self.winners[0]

    def offers(self, seat: int | None = None) -> Sequence[Offer]:
        # `Lay` would name the card, so a gesture is offered in its place.
        if self.phase is Phase.CARD and seat is None:
            return [TurnOver()]
        if self.phase is Phase.GUESS and seat in (None, self.turn):
            return [Guess(higher=False), Guess(higher=True)]
        return []

    def resolve(self, gesture: Gesture, chance: Chance) -> Action:
        return Lay(chance.choice(self.unseen))

    def apply(self, action: Action) -> Self:
        match action, self.face_down:
            case _ if self.phase is Phase.OVER:
                raise IllegalAction(_("The match is over."))
            case Lay(card), None if card not in self.unseen:
                raise IllegalAction(_("That card is not in the pile. Take the top one."))
            case Lay(card), None:
                return replace(self, face_down=card) if self.shown else replace(self, shown=(card,))
            case Guess(higher), str(card):
                right = higher == (number_on(card) > number_on(self.shown[-1]))
                return replace(
                    self,
                    turn=(self.turn + 1) % self.seats,
                    shown=(*self.shown, card),
                    face_down=None,
                    results=(*self.results, Result(self.turn, right)),
                )
        # The same words for every card, or a refusal would tell which one lies face down.
        raise IllegalAction(_("Guess first.") if self.face_down else _("Tap a card first."))

    def tell(self, action: Action, names: Sequence[str]) -> str:
        after = self.apply(action)
        number = number_on(after.shown[-1])
        if isinstance(action, Guess):
            guess = "higher" if action.higher else "lower"
            verdict = "right" if after.results[-1].right else "wrong"
            return f"{names[self.turn]} says {guess}. It is {number}: {verdict}."
        return "A card is laid face down." if after.face_down else f"The first card is {number}."
