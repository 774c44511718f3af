"""Where a match of Durian stands, and what can be asked about it."""

from typing import NamedTuple

from companion.core.errors import IllegalAction
from companion.core.roster import Roster, best_of
from companion.core.words import N_, _
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.check import Check, Order, Turn, weigh
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.phases import PLAYING, VERDICT, WHAT_COMES_FIRST, Phase

IN_PLAY = N_("That card is already in play. Take the pile's top card.")


class Position(NamedTuple):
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
    # Those of the match's games, round and round.
    moods: tuple[Mood, ...] = (Mood.CALM,)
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
    # For each card that was dealt with no name: its place, and its tag's UID if that was read.
    tags: tuple[tuple[int, str], ...] = ()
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
    def tagless(self) -> tuple[int, ...]:
        """Those of them whose tag is not known either, so that any scan may be of that card."""
        if not self.tags:
            return ()
        return tuple(place for place in self.unscanned if not self.tag_at(place))

    def tag_at(self, place: int) -> str:
        return dict(self.tags).get(place, "") if place in self.unscanned else ""

    @property
    def game_number(self) -> int:
        """From 0. It goes up whenever all the cards are shuffled."""
        ended = len(self.checks) + self.voided
        return ended - 1 if self.phase in VERDICT else ended

    @property
    def mood(self) -> Mood:
        """A game that is dealt again keeps it."""
        if self.check:
            return self.check.tally.mood
        return self.moods[len(self.checks) % len(self.moods)]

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
        return [order.card for order in self.orders] + [*self.gorillas, *held]

    @property
    def out_of_pile(self) -> list[Card]:
        return [*filter(None, self.inventory + self.aside), *self.face_up]

    @property
    def pile_size(self) -> int:
        drawn = len(self.orders) + len(self.gorillas) + bool(self.held)
        return len(self.deck) - len(self.inventory) - len(self.aside) - drawn

    @property
    def flippable(self) -> tuple[int, ...]:
        return tuple([n for n, order in enumerate(self.orders) if order.flipped_by is None])

    @property
    def tokens(self) -> tuple[tuple[int, ...], ...]:
        """The angry tokens of each seat. A latecomer's points count as one."""
        tokens: list[tuple[int, ...]] = [()] * self.seats
        for seat, points in self.handicaps + self.handicaps_due():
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
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over or self.roster.ended_blank(self.scores):
            return ()
        merits = [(-sum(tokens), -len(tokens) if self.boxed else 0) for tokens in self.tokens]
        present = self.roster.present
        return best_of([seat for seat in present if seat in self.dealt_in] or present, merits)

    @property
    def next_first(self) -> int:
        penalised = self.check.penalised if self.boxed and self.check else None
        return self.roster.seat_after(self.starter if penalised is None else penalised)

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
        stock = check.inventory + check.gorillas
        short = any(weigh(stock, orders, self.mood).exceeded for orders in placed)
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
        if card.known_copy and (not taken or all(other.known_copy for other in taken)):
            return True
        return len(taken) < sum(card_named(name).face == card.face for name in self.deck)

    @property
    def pile(self) -> list[str]:
        """In the deck's order. A secret."""
        out = self.out_of_pile
        names = {card.name for card in out if card.known_copy}
        if len(names) < len(out):
            return [name for name in self.deck if self.in_pile(card_named(name))]
        return [name for name in self.deck if name not in names]

    def handicaps_due(self) -> tuple[tuple[int, int], ...]:
        """What brings those who wait for the next deal up to the highest score."""
        if len(dealt_in := self.dealt_in) == self.seats:
            return ()
        present = self.roster.present
        if not (waiting := [seat for seat in present if seat not in dealt_in]):
            return ()
        scores = self._replace(holders=present, earlier_holders=present).scores
        highest = max(scores[seat] for seat in present)
        return tuple((seat, highest - scores[seat]) for seat in waiting if scores[seat] < highest)

    def not_now(self) -> IllegalAction:
        """It names who is asked, or the next player would answer for a card that is not theirs."""
        words = _(WHAT_COMES_FIRST[self.phase])
        return IllegalAction(words.format(name=self.roster.names[self.turn]))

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
        raise IllegalAction(_(IN_PLAY))

    def _may_be_in_pile(self, card: Card) -> bool:
        """For all that the players know. To refuse a face would tell what was dealt."""
        if self.check or (card.known_copy and card in self.inventory):
            return False
        return self._replace(inventory=()).in_pile(card)
