"""What can be put right in Durian: the orders, the players' turns and cards, and the deal."""

from collections import Counter
from functools import partial

from companion.art.colours import CREAM, SHADE
from companion.core.game import ANY_COPY, face_of
from companion.core.words import _
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.rules import actions as act
from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.phases import CHECKING, Phase
from companion.games.durian.rules.story import verdict
from companion.games.durian.screen import pieces
from companion.games.durian.screen.add_order import AddOrderScene
from companion.screen import Box, Control, Frame, Open, Text
from companion.screen.play import Play
from companion.screen.scenes.put_right import Mending
from companion.screen.widgets import GAP, Item, button, number


def mend_durian(mending: Mending[DurianBoard]) -> None:
    match, game = mending.match, mending.match.board.game
    mending.pieces = partial(_orders, mending)
    mending.hint = _("Compare this with the table, and touch what is wrong.")
    if game.check:
        mending.hint = verdict(game.check, match.roster.names)
    _offer_seats(mending)
    # Every face of the deck: to leave out those that are used up would tell what was dealt.
    faces = sorted({card_named(name).face for name in game.deck})
    cards = sorted((card_named(face + ANY_COPY) for face in faces), key=lambda c: c.is_gorilla)
    if match.phase is not Phase.DEAL:
        fruit_cards = [card for card in cards if not card.is_gorilla]
        scene = AddOrderScene(fruit_cards, mending)
        mending.tools.append(Item("add-order", _("Add an order"), "icon-plus", Open(scene)))
    redeal = Item("confirm", _("Deal again"), "icon-shuffle", mending.and_play_on(act.Redeal()))
    ask = mending.ask(_("Give up this game, with no token?"), "card-back", [redeal])
    mending.tools.append(redeal._replace(name="redeal", reaction=ask))
    left = Counter(map(face_of, game.deck)) - Counter(card.face for card in game.retired)
    mending.offer_retiring(_("Lost card"), (card.name for card in cards if card.face in left))


def _offer_seats(mending: Mending[DurianBoard]) -> None:
    match, game = mending.match, mending.match.board.game
    playing = [seat for seat in game.holders if seat in match.roster.present]
    mending.offer_turn(playing, game.turn)
    for place, seat in enumerate(game.holders):
        fixes = mending.seat_fixes[seat]
        if seat == game.last_orderer:
            mending.seat_notes[seat].append(_("Went last"))
        elif game.turns:
            went_last = Item("went-last", _("Went last"), "icon-undo", act.WentLast(seat))
            # The first is the default, and at a verdict this one moves the token.
            fixes.insert(0 if game.check else len(fixes), went_last)
        if game.is_dealt(place) and seat in playing and match.phase not in CHECKING:
            new_card = mending.and_play_on(act.NewInventory(seat))
            fixes.append(Item("new-inventory", _("Needs a new card"), "icon-eye", new_card))


def _orders(mending: Mending[DurianBoard], area: Box) -> None:
    frame, orders = mending.frame, mending.match.board.game.orders
    frame.canvas.panel(area, SHADE)
    if not orders:
        frame.canvas.text(_("There are no orders yet."), area, Text.PROMPT, CREAM)
    tiles = area.inset(20).tiles(len(orders), pieces.CARD, gap=22, tallest=170)
    for index, (order, tile) in enumerate(zip(orders, tiles, strict=True)):
        fixes = [
            Item("turn-over", _("The other half"), "icon-shuffle", act.TurnOrder(index)),
            Item("remove-order", _("Never played"), "icon-minus", act.RemoveOrder(index)),
        ]
        ask = mending.ask(_("What is wrong with this order?"), partial(_order, order), fixes)
        frame.add(Control(f"order-{index}", tile, ask, radius=12))
        _order(order, frame, tile)
        number(frame, index + 1, Box.around(tile.at(0, 0), 38).moved(6, 6))


def _order(order: Order, frame: Frame, box: Box) -> None:
    pieces.ordered_card(frame, order.card, order.side, box)


def ask_about_held_card(play: Play[DurianBoard], area: Box) -> None:
    """The bell rang over a card with no side, and its side decides who takes the token."""
    frame, game = play.frame, play.match.board.game
    assert game.held
    frame.canvas.panel(area, SHADE)
    no, area = area.inset(30).cut_bottom(88, 30)
    caption, card = area.cut_top(60, GAP)
    card = card.shaped(pieces.CARD)
    frame.canvas.text(_("If it was, touch the half that was ordered."), caption, Text.LABEL, CREAM)
    pieces.card(frame, game.held, card)
    left, right = card.columns(2)
    frame.add(Control("was-left", left, act.AddOrder(game.held.name, act.LEFT)))
    in_hand = Control("in-hand", no.columns(1, widest=520)[0], act.CaughtHolding(), default=True)
    button(frame, in_hand, _("No, it was in my hand"), "icon-hand")
    frame.add(Control("was-right", right, act.AddOrder(game.held.name, act.RIGHT)))
