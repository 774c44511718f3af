"""The rules of Durian, `standard` and `boxed`. A match is a series of games."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from companion.core.corrections import Correction
from companion.core.errors import IllegalAction
from companion.core.game import Header
from companion.core.offers import Action, Chance, Gesture, Offer, TurnOver
from companion.core.roster import Roster, best_of, seat_after
from companion.core.words import N_, _
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.check import Check, Order, Reason, Turn, weigh
from companion.games.durian.rules.corrections import correct
from companion.games.durian.rules.options import is_boxed
from companion.games.durian.rules.phases import PLAYING, VERDICT, Phase, not_now
from companion.games.durian.rules.story import tell

LOSING_POINTS = 7
_IN_PLAY = N_("That card is already in play. Take the pile's top card.")


class Durian(NamedTuple):
    """A tuple, as experiments make millions of these, and a frozen dataclass is slow to copy."""

    deck: tuple[str, ...]
    roster: Roster
    boxed: bool
    starter: int
    turn: int
    # The seats in this game. Whoever has joined since waits for the next deal.
    holders: tuple[int, ...]
    # The seats in the deal before this one.
    earlier_holders: tuple[int, ...]
    checks: tuple[Check, ...] = ()
    # The seats that joined late, and the points that each was given.
    handicaps: tuple[tuple[int, int], ...] = ()
    retired: tuple[Card, ...] = ()
    # How many deals came to no check.
    voided: int = 0
    # Out of this game: retired, or an inventory that was seen. None was never scanned.
    aside: tuple[Card | None, ...] = ()
    phase: Phase = Phase.DEAL
    # In the holders' order, the dummy's last. A secret.
    inventory: tuple[Card | None, ...] = ()
    # The places in the inventory that wait for a new card.
    replacing: tuple[int, ...] = ()
    held: Card | None = None
    orders: tuple[Order, ...] = ()
    gorillas: tuple[Card, ...] = ()
    turns: tuple[Turn, ...] = ()
    last_orderer: int | None = None
    ringer: int | None = None
    # As in `Ring`, until every inventory card is known. A secret.
    unsure: Card | None = None
    # The player on turn is known to have held a card when the bell rang.
    caught: bool = False
    # This game's check, from the moment that the inventories are turned over.
    check: Check | None = None

    @classmethod
    def start(cls, header: Header) -> Self:
        roster, first, boxed = header.roster, header.first, is_boxed(header.options)
        state = cls(header.contents, roster, boxed, first, first, roster.present, roster.present)
        retired = tuple(map(card_named, header.retired))
        return state._replace(retired=retired, aside=retired)

    @property
    def seats(self) -> int:
        return len(self.roster.players)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that take turns in this game."""
        gone = self.roster.gone
        return tuple(seat for seat in self.holders if seat not in gone) if gone else self.holders

    @property
    def dealt_in(self) -> tuple[int, ...]:
        """The seats in the latest deal to have begun. Any other player is a latecomer."""
        return self.holders if self.inventory else self.earlier_holders

    @property
    def at_the_bell(self) -> tuple[int, ...]:
        """The seats that may have rung, even if they have left since."""
        gone = self.check.gone if self.check else self.roster.gone
        return tuple(seat for seat in self.holders if seat not in gone)

    @property
    def next_place(self) -> int:
        """The place in the inventory that is to be dealt, or at the check to be entered."""
        if self.phase is Phase.INVENTORY:
            return self.inventory.index(None)
        return self.replacing[0] if self.replacing else len(self.inventory)

    @property
    def unscanned(self) -> tuple[int, ...]:
        """The places in the inventory whose card was left for later, and is not known yet."""
        if None not in self.inventory:
            return ()
        missing = (place for place, card in enumerate(self.inventory) if card is None)
        return tuple(place for place in missing if place not in self.replacing)

    @property
    def game_number(self) -> int:
        """From 0. It goes up whenever all the cards are shuffled."""
        return len(self.checks) - (self.phase in VERDICT) + self.voided

    @property
    def on_turn(self) -> int | None:
        return self.turn if self.phase is Phase.DEAL or self.phase in PLAYING else None

    @property
    def inventory_size(self) -> int:
        return max(3, len(self.holders))

    @property
    def face_up(self) -> list[Card]:
        """The cards drawn in this game, which everybody has seen."""
        held = [self.held] if self.held else []
        return [*(order.card for order in self.orders), *self.gorillas, *held]

    @property
    def out_of_pile(self) -> list[Card]:
        return [*filter(None, self.inventory + self.aside), *self.face_up]

    @property
    def pile_size(self) -> int:
        drawn = len(self.orders) + len(self.gorillas) + bool(self.held)
        return len(self.deck) - len(self.inventory) - len(self.aside) - drawn

    @property
    def flippable(self) -> tuple[int, ...]:
        return tuple(n for n, order in enumerate(self.orders) if order.flipped_by is None)

    @property
    def tokens(self) -> tuple[tuple[int, ...], ...]:
        """The angry tokens of each seat. A latecomer's points count as one."""
        tokens: list[tuple[int, ...]] = [()] * self.seats
        for seat, points in self.handicaps + self._handicaps_due():
            tokens[seat] += (points,)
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
        merits = [(-sum(tokens), -len(tokens) if self.boxed else 0) for tokens in self.tokens]
        present = self.roster.present
        return best_of([seat for seat in present if seat in self.dealt_in] or present, merits)

    @property
    def next_first(self) -> int:
        penalised = self.check.penalised if self.boxed and self.check else None
        return seat_after(self.starter if penalised is None else penalised, self.roster.present)

    @property
    def may_have_held(self) -> bool:
        """Whether it matters that the player on turn had a card in the hand at the bell."""
        if self.check is None or self.boxed or self.roster.ended_early:
            return False
        blames_last_order = self.check.tally.exceeded and not (self.held or self.caught)
        return bool(blames_last_order and not self.check.pile_ran_out) or self.side_in_doubt

    @property
    def side_in_doubt(self) -> bool:
        """Whether the held card, had it been on the board at the bell, might change the verdict."""
        check, card = self.check, self.held
        if not (check and card) or self.caught or self.roster.ended_early:
            return False
        placed = ((*self.orders, Order(card, side, self.turn)) for side in range(len(card.halves)))
        short = any(weigh(check.inventory + check.gorillas, orders).exceeded for orders in placed)
        return short and check.penalised != self.turn and self.turn not in check.gone

    def may_ring(self, seat: int | None) -> bool:
        if not self.boxed:
            return self.phase in PLAYING and (seat is None or seat in self.playing)
        first_turn = self.last_orderer is None
        return self.phase is Phase.DRAW and not first_turn and seat in (None, self.turn)

    def in_pile(self, card: Card) -> bool:
        taken = [other for other in self.out_of_pile if other.face == card.face]
        if card.known_copy and (card in taken or card.name not in self.deck):
            return False
        if card.known_copy and all(other.known_copy for other in taken):
            return True
        return len(taken) < sum(card_named(name).face == card.face for name in self.deck)

    @property
    def pile(self) -> list[str]:
        """In the deck's order. A secret."""
        out = self.out_of_pile
        if not all(card.known_copy for card in out):
            return [name for name in self.deck if self.in_pile(card_named(name))]
        names = {card.name for card in out}
        return [name for name in self.deck if name not in names]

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
            case act.Deal(name), Phase.DEAL:
                return self._deal(self.from_pile(name) if name else None).awaiting_move()
            case act.Draw(name), Phase.DRAW:
                return self._draw(self.from_pile(name))
            case act.Place(side), Phase.SIDE:
                return self.placing(side).awaiting_move()
            case act.DrawAndPlace(name, side), Phase.DRAW:
                if card_named(name).is_gorilla:
                    raise IllegalAction(_("A gorilla is never an order."))
                return self.apply(act.Draw(name)).apply(act.Place(side))
            case act.Flip(order), Phase.FLIP:
                return self._flip(order)
            case act.TimeUp(), Phase.SIDE:
                return self.placing(act.LEFT).awaiting_move()
            case act.TimeUp(), Phase.FLIP:
                return self._flip(self.flippable[-1])
            case act.Ring(seat, str(name)), Phase.DRAW if not self.boxed:
                return self._replace(unsure=self.from_pile(name))._ring(seat)
            case act.Ring(seat), (Phase.DRAW | Phase.SIDE | Phase.FLIP):
                return self._ring(seat)
            case act.Reveal(name), Phase.INVENTORY:
                if not self.in_pile(card := self.from_pile(name)):
                    raise IllegalAction(_(_IN_PLAY))
                return self._deal(card).call_manager()
            case act.Identify(seat, name), (Phase.DEAL | Phase.DRAW) if name:
                return self._identify(seat, name)
            case act.NameRinger(seat), Phase.RINGER if seat in self.at_the_bell:
                return self._name_ringer(seat)
            case act.CaughtHolding(), (Phase.RINGER | Phase.NEXT_GAME | Phase.OVER):
                if not self.may_have_held:
                    raise IllegalAction(_("A card in the hand would not change this verdict."))
                return self.unjudged()._replace(caught=True).call_manager()
            case act.NextGame(), Phase.NEXT_GAME:
                return self.dealing(self.next_first)
            case Correction() as correction, _:
                return correct(self, correction)
        raise not_now(self.phase)

    def tell(self, action: Action, names: Sequence[str]) -> str:
        return tell(self, action, self.apply(action), names)

    def dealing(self, first: int) -> Self:
        """A new game, for all who are present."""
        return type(self)(
            *(self.deck, self.roster, self.boxed, first, first, self.roster.present),
            earlier_holders=self.dealt_in,
            checks=self.checks,
            handicaps=self.handicaps,
            retired=self.retired,
            voided=self.voided,
            aside=self.retired,
        )

    def unjudged(self) -> Self:
        """Without this game's token, if it has been given."""
        return self._replace(checks=self.checks[:-1]) if self.phase in VERDICT else self

    def awaiting_move(self) -> Self:
        """In whichever phase the cards call for."""
        if self.replacing or len(self.inventory) < self.inventory_size:
            phase = Phase.DEAL
        elif self.held and self.held.is_gorilla and not self.flippable:
            return self._draw(self.held)  # Its last order to flip has been removed.
        elif self.held:
            phase = Phase.FLIP if self.held.is_gorilla else Phase.SIDE
        elif self.pile_size:
            phase = Phase.DRAW
        else:
            return self._replace(ringer=self.turn if self.boxed else None).call_manager()
        return self if phase is self.phase else self._replace(phase=phase)

    def _handicaps_due(self) -> tuple[tuple[int, int], ...]:
        """What brings those who wait for the next deal up to the highest score."""
        present, dealt_in = self.roster.present, self.dealt_in
        if not (waiting := [seat for seat in present if seat not in dealt_in]):
            return ()
        scores = self._replace(holders=present, earlier_holders=present).scores
        highest = max(scores[seat] for seat in present)
        return tuple((seat, highest - scores[seat]) for seat in waiting if scores[seat] < highest)

    def _inventory_with(self, card: Card | None, place: int) -> tuple[Card | None, ...]:
        return (*self.inventory[:place], card, *self.inventory[place + 1 :])

    def _deal(self, card: Card | None) -> Self:
        inventory = self._inventory_with(card, self.next_place)
        # A latecomer's points are settled by the deal's first card.
        handicaps = self.handicaps + (() if self.inventory else self._handicaps_due())
        return self._replace(inventory=inventory, replacing=self.replacing[1:], handicaps=handicaps)

    def from_pile(self, name: str) -> Card:
        card = card_named(name)
        if card.known_copy and name not in self.deck:
            raise IllegalAction(_("That card is not in this deck."))
        retired = card.known_copy and card in self.retired
        if not retired and (self.in_pile(card) or self._may_be_in_pile(card)):
            return card
        in_play = card.known_copy and card in self.out_of_pile
        if retired or (not in_play and card.face in {lost.face for lost in self.retired}):
            raise IllegalAction(_("That card is retired. Take the pile's top card."))
        raise IllegalAction(_(_IN_PLAY))

    def _may_be_in_pile(self, card: Card) -> bool:
        """For all that the players know. To refuse a face would tell what was dealt."""
        if self.check or (card.known_copy and card in self.inventory):
            return False
        return self._replace(inventory=()).in_pile(card)

    def _draw(self, card: Card) -> Self:
        if card.is_gorilla and not self.flippable:
            orderer = self.turn if self.boxed else self.last_orderer
            return self._end_turn(card, self.orders, orderer).awaiting_move()
        return self._replace(held=card, phase=Phase.FLIP if card.is_gorilla else Phase.SIDE)

    def placing(self, side: int) -> Self:
        assert self.held
        order = Order.of(self.held, side, self.turn)
        return self._end_turn(self.held, (*self.orders, order), self.turn)

    def _flip(self, index: int) -> Self:
        assert self.held
        if index not in self.flippable:
            raise IllegalAction(_("An order can be flipped only once. Choose another."))
        orders = list(self.orders)
        orders[index] = orders[index].other_way._replace(flipped_by=self.turn)
        return self._end_turn(self.held, tuple(orders), self.turn).awaiting_move()

    def _end_turn(self, card: Card, orders: tuple[Order, ...], orderer: int | None) -> Self:
        return self._replace(
            orders=orders,
            gorillas=(*self.gorillas, card) if card.is_gorilla else self.gorillas,
            turns=(*self.turns, Turn(self.turn, card, orders)),
            last_orderer=orderer,
            held=None,
            turn=seat_after(self.turn, self.playing or self.holders),
            phase=Phase.DRAW,
        )

    def _ring(self, seat: int | None) -> Self:
        if self.may_ring(seat):
            return self._replace(ringer=self.turn if self.boxed else seat).call_manager()
        if not self.boxed:
            raise IllegalAction(_("Only a player may ring."))
        if self.last_orderer is None:
            raise IllegalAction(_("Nobody may ring on a game's first turn."))
        raise IllegalAction(_("Only the player on turn may ring, and only before drawing."))

    def _identify(self, seat: int | None, name: str) -> Self:
        for place, holder in enumerate((*self.holders, None)):
            if holder == seat and place in self.unscanned:
                return self._replace(inventory=self._inventory_with(self.from_pile(name), place))
        raise IllegalAction(_("That player's card is known already."))

    def _name_ringer(self, seat: int) -> Self:
        """Whoever left before being named takes no token."""
        assert self.check
        gone = self.check.gone | (self.roster.gone & {seat})
        return self._replace(ringer=seat, check=replace(self.check, gone=gone)).call_manager()

    def call_manager(self) -> Self:
        """Go as far through the check as what is known allows."""
        if None in self.inventory:
            return self._replace(phase=Phase.INVENTORY)
        inventory = tuple(filter(None, self.inventory))
        if self.unsure:
            held = None if any(map(self.unsure.may_be, inventory)) else self.unsure
            return self._replace(unsure=None, held=held).call_manager()
        gorillas = () if self.boxed else self.gorillas
        tally = weigh(inventory + gorillas, self.orders)
        # A correction changes neither why the manager came, nor who was there.
        gone = self.check.gone if self.check else self.roster.gone
        pile_ran_out = not (self.pile_size or self.held) or bool(
            self.check and self.check.pile_ran_out
        )
        penalised: int | None
        if tally.exceeded and (self.held or self.caught):
            reason, penalised = Reason.HOLDING, self.turn
        elif tally.exceeded:
            reason, penalised = Reason.LAST_ORDER, self.last_orderer
        elif pile_ran_out and not self.boxed:
            reason, penalised = Reason.ALL_WELL, None
        else:
            reason, penalised = Reason.FALSE_ALARM, self.ringer
        if penalised in gone:
            reason, penalised = Reason.GONE, None
        check = Check(
            holders=self.holders,
            gone=gone,
            inventory=inventory,
            gorillas=gorillas,
            orders=self.orders,
            turns=self.turns,
            held=self.held,
            drawn=tuple(self.face_up),
            aside=tuple(filter(None, self.aside)),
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
