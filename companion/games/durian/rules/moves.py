"""From one position of Durian to the next: the deal, the turns and the manager's check."""

from dataclasses import replace
from typing import TypeVar

from companion.core.errors import IllegalAction
from companion.core.words import _
from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.check import Check, Order, Reason, Turn, weigh
from companion.games.durian.rules.phases import VERDICT, Phase
from companion.games.durian.rules.position import Position

P = TypeVar("P", bound=Position)

LOSING_POINTS = 7


def new_game(state: P, first: int) -> P:
    """A new game, for all who are present."""
    return type(state)(
        *(state.deck, state.roster, state.boxed, first, first, state.roster.present),
        earlier_holders=state.dealt_in,
        moods=state.moods,
        checks=state.checks,
        handicaps=state.handicaps,
        retired=state.retired,
        voided=state.voided,
        aside=state.retired,
    )


def deal(state: P, card: Card | None) -> P:
    inventory = _inventory_with(state, card, state.next_place)
    # A latecomer's points are settled by the deal's first card.
    handicaps = state.handicaps + (() if state.inventory else state.handicaps_due())
    return state._replace(inventory=inventory, replacing=state.replacing[1:], handicaps=handicaps)


def identify(state: P, seat: int | None, name: str) -> P:
    for index, holder in enumerate((*state.holders, None)):
        if holder == seat and index in state.unscanned:
            return state._replace(inventory=_inventory_with(state, state.from_pile(name), index))
    raise IllegalAction(_("That player's card is known already."))


def _inventory_with(state: Position, card: Card | None, index: int) -> tuple[Card | None, ...]:
    return (*state.inventory[:index], card, *state.inventory[index + 1 :])


def awaiting_move(state: P) -> P:
    """In whichever phase the cards call for."""
    if state.replacing or len(state.inventory) < state.inventory_size:
        phase = Phase.DEAL
    elif state.held and state.held.is_gorilla and not state.flippable:
        return draw(state, state.held)  # Its last order to flip has been removed.
    elif state.held:
        phase = Phase.FLIP if state.held.is_gorilla else Phase.SIDE
    elif state.pile_size:
        phase = Phase.DRAW
    else:
        return call_manager(state._replace(ringer=state.turn if state.boxed else None))
    return state if phase is state.phase else state._replace(phase=phase)


def draw(state: P, card: Card) -> P:
    if card.is_gorilla and not state.flippable:
        orderer = state.turn if state.boxed else state.last_orderer
        return awaiting_move(_end_turn(state, card, state.orders, orderer))
    return state._replace(held=card, phase=Phase.FLIP if card.is_gorilla else Phase.SIDE)


def place(state: P, side: int) -> P:
    assert state.held
    order = Order.of(state.held, side, state.turn)
    return _end_turn(state, state.held, (*state.orders, order), state.turn)


def flip(state: P, index: int) -> P:
    assert state.held
    if index not in state.flippable:
        raise IllegalAction(_("An order can be flipped only once. Choose another."))
    orders = list(state.orders)
    orders[index] = orders[index].other_way._replace(flipped_by=state.turn)
    return awaiting_move(_end_turn(state, state.held, tuple(orders), state.turn))


def _end_turn(state: P, card: Card, orders: tuple[Order, ...], orderer: int | None) -> P:
    return state._replace(
        orders=orders,
        gorillas=(*state.gorillas, card) if card.is_gorilla else state.gorillas,
        turns=(*state.turns, Turn(state.turn, card, orders)),
        last_orderer=orderer,
        held=None,
        turn=state.roster.seat_after(state.turn, state.playing or state.holders),
        phase=Phase.DRAW,
    )


def ring(state: P, seat: int | None) -> P:
    if state.may_ring(seat):
        return call_manager(state._replace(ringer=state.turn if state.boxed else seat))
    if not state.boxed:
        raise IllegalAction(_("Only a player may ring."))
    if state.last_orderer is None:
        raise IllegalAction(_("Nobody may ring on a game's first turn."))
    raise IllegalAction(_("Only the player on turn may ring, and only before drawing."))


def name_ringer(state: P, seat: int) -> P:
    """Whoever left before being named takes no token."""
    assert state.check
    gone = state.check.gone | (state.roster.gone & {seat})
    return call_manager(state._replace(ringer=seat, check=replace(state.check, gone=gone)))


def unjudged(state: P) -> P:
    """Without this game's token, if it has been given."""
    return state._replace(checks=state.checks[:-1]) if state.phase in VERDICT else state


def call_manager(state: P) -> P:
    """Go as far through the check as what is known allows."""
    if None in state.inventory:
        return state._replace(phase=Phase.INVENTORY)
    inventory = tuple(filter(None, state.inventory))
    if state.unsure:
        held = None if any(map(state.unsure.may_be, inventory)) else state.unsure
        return call_manager(state._replace(unsure=None, held=held))
    gorillas = () if state.boxed else state.gorillas
    tally = weigh(inventory + gorillas, state.orders, state.mood)
    # A correction changes neither why the manager came, nor who was there.
    gone = state.check.gone if state.check else state.roster.gone
    pile_ran_out = not (state.pile_size or state.held) or bool(
        state.check and state.check.pile_ran_out
    )
    penalised: int | None
    if tally.exceeded and (state.held or state.caught):
        reason, penalised = Reason.HOLDING, state.turn
    elif tally.exceeded:
        reason, penalised = Reason.LAST_ORDER, state.last_orderer
    elif pile_ran_out and not state.boxed:
        reason, penalised = Reason.ALL_WELL, None
    else:
        reason, penalised = Reason.FALSE_ALARM, state.ringer
    if penalised in gone:
        reason, penalised = Reason.GONE, None
    check = Check(
        holders=state.holders,
        gone=gone,
        inventory=inventory,
        gorillas=gorillas,
        orders=state.orders,
        turns=state.turns,
        held=state.held,
        drawn=tuple(state.face_up),
        aside=tuple(filter(None, state.aside)),
        pile_ran_out=pile_ran_out,
        tally=tally,
        reason=reason,
        ringer=state.ringer,
        penalised=penalised,
        token=None if penalised is None else state.next_token,
    )
    if reason is Reason.FALSE_ALARM and penalised is None:
        return state._replace(check=check, phase=Phase.RINGER)
    judged = state._replace(check=check, checks=(*state.checks, check), phase=Phase.NEXT_GAME)
    return judged._replace(phase=Phase.OVER) if max(judged.scores) >= LOSING_POINTS else judged
