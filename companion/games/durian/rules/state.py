"""The rules of Durian, `standard` and `boxed`. A match is a series of games."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from companion.core.game import Header, IllegalAction, seats_with
from companion.core.offers import Action, Chance, Gesture, Offer, TurnOver
from companion.core.words import N_, _
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.check import Check, Order, Reason, Turn, weigh
from companion.games.durian.rules.options import is_boxed
from companion.games.durian.rules.story import tell

LOSING_POINTS = 7


class Phase(StrEnum):
    DEAL = "deal"
    DRAW = "draw"
    SIDE = "side"
    FLIP = "flip"
    INVENTORY = "inventory"
    RINGER = "ringer"
    NEXT_GAME = "next-game"
    OVER = "nothing"


PLAYING = (Phase.DRAW, Phase.SIDE, Phase.FLIP)
VERDICT = (Phase.NEXT_GAME, Phase.OVER)

_WHAT_COMES_FIRST = {
    Phase.DEAL: N_("Finish the deal first."),
    Phase.DRAW: N_("Draw a card first."),
    Phase.SIDE: N_("Choose a side of the drawn card first."),
    Phase.FLIP: N_("Choose an order for the gorilla to flip first."),
    Phase.INVENTORY: N_("First enter the card that could not be scanned."),
    Phase.RINGER: N_("First say who rang."),
    Phase.NEXT_GAME: N_("This game is over. Press OK for the next deal."),
    Phase.OVER: N_("The match is over. Press OK for a new one."),
}


class Durian(NamedTuple):
    """A tuple, as experiments make millions of these, and a frozen dataclass is slow to copy."""

    deck: tuple[str, ...]
    seats: int
    boxed: bool
    starter: int
    turn: int
    checks: tuple[Check, ...] = ()
    phase: Phase = Phase.DEAL
    # In seat order, the dummy's last. A secret.
    inventory: tuple[Card | None, ...] = ()
    held: Card | None = None
    orders: tuple[Order, ...] = ()
    gorillas: tuple[Card, ...] = ()
    turns: tuple[Turn, ...] = ()
    last_orderer: int | None = None
    ringer: int | None = None
    # This game's check, from the moment that the inventories are turned over.
    check: Check | None = None

    @classmethod
    def start(cls, header: Header) -> Self:
        boxed = is_boxed(header.options)
        return cls(header.contents, len(header.players), boxed, header.first, header.first)

    @property
    def on_turn(self) -> int | None:
        return self.turn if self.phase is Phase.DEAL or self.phase in PLAYING else None

    @property
    def inventory_size(self) -> int:
        return 3 if self.seats == 2 else self.seats

    @property
    def face_up(self) -> list[Card]:
        """The cards drawn in this game, which everybody has seen."""
        held = [self.held] if self.held else []
        return [*(order.card for order in self.orders), *self.gorillas, *held]

    @property
    def out_of_pile(self) -> list[Card]:
        return [*filter(None, self.inventory), *self.face_up]

    @property
    def pile_size(self) -> int:
        drawn = len(self.orders) + len(self.gorillas) + bool(self.held)
        return len(self.deck) - len(self.inventory) - drawn

    @property
    def flippable(self) -> tuple[int, ...]:
        return tuple(n for n, order in enumerate(self.orders) if order.flipped_by is None)

    @property
    def tokens(self) -> tuple[tuple[int, ...], ...]:
        """The angry tokens of each seat."""
        tokens: list[tuple[int, ...]] = [()] * self.seats
        for check in self.checks:
            if check.penalised is not None and check.token:
                tokens[check.penalised] += (check.token,)
        return tuple(tokens)

    @property
    def next_token(self) -> int:
        return 1 + len([check for check in self.checks if check.token])

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, self.tokens))

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER:
            return ()
        results = [(sum(tokens), len(tokens) if self.boxed else 0) for tokens in self.tokens]
        return seats_with(min(results), results)

    @property
    def next_first(self) -> int:
        penalised = self.check.penalised if self.boxed and self.check else None
        return self._seat_after(self.starter if penalised is None else penalised)

    @property
    def may_have_held(self) -> bool:
        """Whether a card in the hand, unscanned when the bell rang, would change the verdict."""
        if self.check is None or self.boxed:
            return False
        return self.check.reason is Reason.LAST_ORDER and not self.check.pile_ran_out

    def may_ring(self, seat: int | None) -> bool:
        if not self.boxed:
            return self.phase in PLAYING and (seat is None or seat in range(self.seats))
        first_turn = self.last_orderer is None
        return self.phase is Phase.DRAW and not first_turn and seat in (None, self.turn)

    def in_pile(self, card: Card) -> bool:
        taken = [other for other in self.out_of_pile if other.face == card.face]
        if card.known_copy and (card in taken or card.name not in self.deck):
            return False
        if card.known_copy and all(other.known_copy for other in taken):
            return True
        return len(taken) < sum(card_named(name).face == card.face for name in self.deck)

    def offers(self, seat: int | None = None) -> Sequence[Offer]:
        bell = [act.Ring(seat)] if self.may_ring(seat) else []
        match self.phase:
            case Phase.NEXT_GAME | Phase.OVER:
                late = [act.CaughtHolding()] if seat is None and self.may_have_held else []
                return [act.NextGame(), *late] if self.phase is Phase.NEXT_GAME else late
            case Phase.DEAL | Phase.INVENTORY if seat is None:
                return [TurnOver()]
            case Phase.RINGER if seat is None:
                return [*map(act.NameRinger, range(self.seats))]
            case Phase.DRAW if seat in (None, self.turn):
                return [*bell, TurnOver()]
            case Phase.SIDE if seat in (None, self.turn):
                return [*bell, act.Place(act.LEFT), act.Place(act.RIGHT)]
            case Phase.FLIP if seat in (None, self.turn):
                return [*bell, *map(act.Flip, self.flippable)]
        return bell

    def resolve(self, gesture: Gesture, chance: Chance) -> Action:
        out = {card.name for card in self.out_of_pile}
        return self.scanned(chance.choice([name for name in self.deck if name not in out]))

    def scanned(self, card: str) -> Action:
        """What a card from the pile does now."""
        if self.phase is Phase.DEAL:
            return act.Deal(card)
        return act.Reveal(card) if self.phase is Phase.INVENTORY else act.Draw(card)

    def apply(self, action: Action) -> Self:
        match action, self.phase:
            case act.Deal(name), Phase.DEAL:
                inventory = (*self.inventory, self._take(name) if name else None)
                done = len(inventory) == self.inventory_size
                return self._replace(inventory=inventory, phase=Phase.DRAW if done else Phase.DEAL)
            case act.Draw(name), Phase.DRAW:
                return self._draw(self._take(name))
            case act.Place(side), Phase.SIDE:
                return self._place(side)
            case act.Flip(order), Phase.FLIP:
                return self._flip(order)
            case act.TimeUp(), Phase.SIDE:
                return self._place(act.LEFT)
            case act.TimeUp(), Phase.FLIP:
                return self._flip(self.flippable[-1])
            case act.Ring(seat), (Phase.DRAW | Phase.SIDE | Phase.FLIP):
                return self._ring(seat)
            case act.Reveal(name), Phase.INVENTORY:
                inventory, gap = self.inventory, self.inventory.index(None)
                inventory = (*inventory[:gap], self._take(name), *inventory[gap + 1 :])
                return self._replace(inventory=inventory)._call_manager()
            case act.NameRinger(seat), Phase.RINGER if seat in range(self.seats):
                return self._replace(ringer=seat)._call_manager()
            case act.CaughtHolding(), (Phase.NEXT_GAME | Phase.OVER):
                if not self.may_have_held:
                    raise IllegalAction(_("A card in the hand would not change this verdict."))
                return self._replace(checks=self.checks[:-1])._call_manager(holding=True)
            case act.NextGame(), Phase.NEXT_GAME:
                first = self.next_first
                return type(self)(self.deck, self.seats, self.boxed, first, first, self.checks)
        raise IllegalAction(_(_WHAT_COMES_FIRST[self.phase]))

    def tell(self, action: Action, names: Sequence[str]) -> str:
        return tell(self, action, self.apply(action), names)

    def _seat_after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def _take(self, name: str) -> Card:
        card = card_named(name)
        if card.known_copy and name not in self.deck:
            raise IllegalAction(_("That card is not in this deck."))
        if not self.in_pile(card):
            raise IllegalAction(_("That card is already in play. Take the pile's top card."))
        return card

    def _draw(self, card: Card) -> Self:
        if card.is_gorilla and not self.flippable:
            orderer = self.turn if self.boxed else self.last_orderer
            return self._end_turn(card, self.orders, orderer)
        return self._replace(held=card, phase=Phase.FLIP if card.is_gorilla else Phase.SIDE)

    def _place(self, side: int) -> Self:
        assert self.held
        if side not in (act.LEFT, act.RIGHT):
            raise IllegalAction(_("A card has a left side and a right side."))
        order = Order(self.held, side, self.turn)
        return self._end_turn(self.held, (*self.orders, order), self.turn)

    def _flip(self, index: int) -> Self:
        assert self.held
        if index not in self.flippable:
            raise IllegalAction(_("An order can be flipped only once. Choose another."))
        orders = list(self.orders)
        orders[index] = orders[index]._replace(side=1 - orders[index].side, flipped_by=self.turn)
        return self._end_turn(self.held, tuple(orders), self.turn)

    def _end_turn(self, card: Card, orders: tuple[Order, ...], orderer: int | None) -> Self:
        turn = self._seat_after(self.turn)
        state = self._replace(
            orders=orders,
            gorillas=(*self.gorillas, card) if card.is_gorilla else self.gorillas,
            turns=(*self.turns, Turn(self.turn, card, orders)),
            last_orderer=orderer,
            held=None,
            turn=turn,
            phase=Phase.DRAW,
        )
        if state.pile_size:
            return state
        return state._replace(ringer=turn if self.boxed else None)._call_manager()

    def _ring(self, seat: int | None) -> Self:
        if self.may_ring(seat):
            return self._replace(ringer=self.turn if self.boxed else seat)._call_manager()
        if not self.boxed:
            raise IllegalAction(_("Only a player may ring."))
        if self.last_orderer is None:
            raise IllegalAction(_("Nobody may ring on a game's first turn."))
        raise IllegalAction(_("Only the player on turn may ring, and only before drawing."))

    def _call_manager(self, holding: bool = False) -> Self:
        """Go as far through the check as what is known allows."""
        if None in self.inventory:
            return self._replace(phase=Phase.INVENTORY)
        inventory = tuple(filter(None, self.inventory))
        gorillas = () if self.boxed else self.gorillas
        tally = weigh(inventory + gorillas, self.orders)
        pile_ran_out = not self.pile_size and not self.held
        penalised: int | None
        if tally.exceeded and (self.held or holding):
            reason, penalised = Reason.HOLDING, self.turn
        elif tally.exceeded:
            reason, penalised = Reason.LAST_ORDER, self.last_orderer
        elif pile_ran_out and not self.boxed:
            reason, penalised = Reason.ALL_WELL, None
        else:
            reason, penalised = Reason.FALSE_ALARM, self.ringer
        check = Check(
            inventory=inventory,
            gorillas=gorillas,
            orders=self.orders,
            turns=self.turns,
            held=self.held,
            drawn=tuple(self.face_up),
            pile_ran_out=pile_ran_out,
            tally=tally,
            reason=reason,
            ringer=self.ringer,
            penalised=penalised,
            token=None if penalised is None else self.next_token,
        )
        if reason is Reason.FALSE_ALARM and penalised is None:
            return self._replace(check=check, phase=Phase.RINGER)
        judged = self._replace(check=check, checks=(*self.checks, check), phase=Phase.NEXT_GAME)
        return judged._replace(phase=Phase.OVER) if max(judged.scores) >= LOSING_POINTS else judged
