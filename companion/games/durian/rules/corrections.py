"""Putting a game of Durian right, and changing its players."""

from collections.abc import Sequence

from companion.core import corrections as shared
from companion.core.errors import IllegalAction
from companion.core.words import _
from companion.games.durian.rules import actions as act
from companion.games.durian.rules import moves
from companion.games.durian.rules.cards import Card, card_named
from companion.games.durian.rules.check import Order, Turn
from companion.games.durian.rules.moves import P
from companion.games.durian.rules.phases import CHECKING, PLAYING, VERDICT, Phase
from companion.games.durian.rules.position import Position


def correct(state: P, action: shared.Correction) -> P:
    roster = state.roster
    if roster.ended_early:
        raise state.not_now()
    match action:
        case act.TurnOrder(index):
            return _settle(_turn_over(state, index))
        case act.AddOrder(name, side, int(seat), int(last)):
            added = _add_order(state, card_named(name), side, _among(state.holders, seat))
            added = added._replace(last_orderer=_among(state.holders, last))
            return _give_turn(added, roster.seat_after(last, state.playing or state.holders))
        case act.AddOrder(name, side):
            seat = state.turn if state.last_orderer is None else state.last_orderer
            return _settle(_add_order(state, card_named(name), side, seat))
        case act.RemoveOrder(index):
            return _settle(_remove_order(state, index))
        case act.WentLast(seat):
            if not state.turns:
                raise IllegalAction(_("Nobody has had a turn yet."))
            return _settle(state._replace(last_orderer=_among(state.holders, seat)))
        case shared.GiveTurn(seat):
            return _give_turn(state, _among(state.playing, roster.seated(seat)))
        case shared.PassTurn() if state.phase is Phase.DRAW:
            return state._replace(turn=state.roster.seat_after(state.turn, state.playing))
        case act.NewInventory(seat) if state.phase not in CHECKING:
            return _new_inventory(state, roster.seated(seat))
        case act.CardSeen(seat) if state.phase not in CHECKING:
            return _new_inventory(state, seat) if _has_a_spare_card(state) else _void(state)
        case act.Redeal():
            return _void(moves.unjudged(state))
        case shared.Retire(name):
            return _retire(state, card_named(name))
        case shared.Join() | shared.Leave() | shared.HandOver() | shared.EndMatch() if (
            state.phase is not Phase.OVER
        ):
            changed = state._replace(roster=roster.apply(action))
            return changed if isinstance(action, shared.HandOver) else _regroup(changed)
    raise state.not_now()


def _among(seats: Sequence[int], seat: int) -> int:
    if seat not in seats:
        raise IllegalAction(_("That player is not in this game."))
    return seat


def _settle(state: P) -> P:
    """Work the verdict out again, or go on from what the correction has left."""
    if state.phase in CHECKING:
        return moves.call_manager(moves.unjudged(state))
    return moves.awaiting_move(state) if state.phase in PLAYING else state


def _order_at(state: Position, index: int) -> Order:
    if index not in range(len(state.orders)):
        raise IllegalAction(_("There is no such order."))
    return state.orders[index]


def _turn_over(state: P, index: int) -> P:
    _order_at(state, index)

    def turned(orders: tuple[Order, ...]) -> tuple[Order, ...]:
        return tuple(order.other_way if n == index else order for n, order in enumerate(orders))

    turns = tuple(turn._replace(orders=turned(turn.orders)) for turn in state.turns)
    return state._replace(orders=turned(state.orders), turns=turns)


def _add_order(state: P, card: Card, side: int, seat: int) -> P:
    if card.is_gorilla:
        raise IllegalAction(_("A gorilla is never an order."))
    if state.held and state.held.may_be(card):
        # The phase is kept, so that a verdict stays up.
        return moves.place(state, side)._replace(phase=state.phase)
    if state.phase is Phase.DEAL:
        raise state.not_now()
    if state.pile_size < 1:
        raise IllegalAction(_("Every card has been drawn already."))
    orders = (*state.orders, Order.of(state.from_pile(card.name), side, seat))
    turns = (*state.turns, Turn(seat, card, orders))
    return state._replace(orders=orders, turns=turns, last_orderer=seat)


def _remove_order(state: P, index: int) -> P:
    _order_at(state, index)

    def without(orders: tuple[Order, ...]) -> tuple[Order, ...]:
        return orders[:index] + orders[index + 1 :]

    placing = next(turn for turn in state.turns if len(turn.orders) > index)
    turns = tuple(t._replace(orders=without(t.orders)) for t in state.turns if t is not placing)
    # If the players have said who went last, their word stands.
    as_played = state.last_orderer == _last_to_order(state.turns, state.boxed)
    last = _last_to_order(turns, state.boxed) if as_played else state.last_orderer
    return state._replace(orders=without(state.orders), turns=turns, last_orderer=last)


def _last_to_order(turns: Sequence[Turn], boxed: bool) -> int | None:
    earlier = [(), *(turn.orders for turn in turns)]
    seats = [t.seat for t, was in zip(turns, earlier, strict=False) if boxed or t.orders != was]
    return seats[-1] if seats else None


def _give_turn(state: P, seat: int) -> P:
    """By the boxed rules only the player on turn rings, so the ring goes with the turn."""
    ringer = seat if state.boxed and state.phase in CHECKING else state.ringer
    starter = seat if state.phase is Phase.DEAL and not state.turns else state.starter
    return _settle(state._replace(turn=seat, ringer=ringer, starter=starter))


def _has_a_spare_card(state: Position) -> bool:
    return state.pile_size > state.inventory_size - len(state.inventory)


def _new_inventory(state: P, seat: int) -> P:
    place = state.holders.index(_among(state.holders, seat))
    if place >= len(state.inventory) or place in state.replacing:
        raise IllegalAction(_("That player has no card yet."))
    if not _has_a_spare_card(state):
        raise IllegalAction(_("The pile has no card to spare. Deal again."))
    return state._replace(
        inventory=(*state.inventory[:place], None, *state.inventory[place + 1 :]),
        aside=(*state.aside, state.inventory[place]),
        replacing=(*state.replacing, place),
        phase=Phase.DEAL,
    )


def _retire(state: P, card: Card) -> P:
    """Once the bell has rung, the card is missed only from the next deal on."""
    later = state.phase in CHECKING
    fresh = moves.new_game(state, state.starter)
    if not fresh.in_pile(card) and card.face in {lost.face for lost in state.retired}:
        raise IllegalAction(_("That card is retired already."))
    (fresh if later else state).from_pile(card.name)
    to_deal = max(0, state.inventory_size - len(state.inventory))
    if fresh.pile_size <= state.roster.counts[-1] + 1 or (state.pile_size <= to_deal and not later):
        raise IllegalAction(_("Too few cards would be left."))
    retired = state._replace(retired=(*state.retired, card))
    return retired if later else _settle(retired._replace(aside=(*state.aside, card)))


def _void(state: P) -> P:
    present, starter = state.roster.present, state.starter
    first = starter if starter in present else state.roster.seat_after(starter)
    return moves.new_game(state._replace(voided=state.voided + 1), first)


def _regroup(state: P) -> P:
    """Somebody has come or gone, or the match is ended."""
    if state.roster.ended_early:
        return (state if state.phase in VERDICT else _void(state))._replace(phase=Phase.OVER)
    if state.phase in VERDICT:
        return state
    if not state.inventory or len(state.playing) < state.roster.counts[0]:
        return _void(state)
    if state.phase in CHECKING:
        return state
    if state.phase is Phase.DEAL:
        dealt = len(state.inventory)
        undealt = tuple(seat for seat in state.holders[dealt:] if seat in state.playing)
        state = state._replace(holders=state.holders[:dealt] + undealt)
    if state.turn not in state.playing:
        state = state._replace(turn=state.roster.seat_after(state.turn, state.playing), held=None)
    return moves.awaiting_move(state)
