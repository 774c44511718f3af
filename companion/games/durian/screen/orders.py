"""Durian's order board: one shelf for each fruit."""

from collections.abc import Iterator, Sequence

from companion.art.colours import CREAM, FADED, INK, RED, WOOD
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.rules.actions import Flip
from companion.games.durian.rules.cards import FRUITS
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.phases import Phase
from companion.games.durian.screen import pieces
from companion.screen import ROUND, Box, Control, Frame, Text
from companion.screen.motion import pop
from companion.screen.play import Play

_APART = 6


def shelves(frame: Frame, area: Box) -> dict[str, Box]:
    """Draw the empty board, and return the room beside each fruit."""
    frame.canvas.plaque(area, WOOD)
    rooms = {}
    for fruit, row in zip(FRUITS, area.inset(10).rows(len(FRUITS), 6), strict=True):
        frame.canvas.panel(row, CREAM, radius=14)
        label, rooms[fruit] = row.inset(8, 4).cut_left(76, 6)
        frame.canvas.picture(fruit, label)
    return rooms


def draw_orders(play: Play[DurianBoard], area: Box) -> None:
    frame, orders = play.frame, play.match.board.game.orders
    placed = frame.progress("orders", len(orders), 0.35)
    lay_out = _spread_out if play.match.phase is Phase.FLIP else _shelve
    for index, tile in lay_out(frame, orders, area):
        if Flip(index) in play.match.offers:
            _flippable(play, index, tile)
        else:
            with frame.canvas.zoomed(tile, pop(placed) if index == len(orders) - 1 else 1):
                _order(frame, orders[index], tile)


def _shelve(frame: Frame, orders: Sequence[Order], area: Box) -> Iterator[tuple[int, Box]]:
    for fruit, room in shelves(frame, area).items():
        amounts = {n: o.half.amount for n, o in enumerate(orders) if o.half.fruit == fruit}
        total, room = room.cut_left(62, 8)
        frame.canvas.text(str(sum(amounts.values())), total, Text.TITLE, INK if amounts else FADED)
        yield from zip(amounts, _tiles(room.inset(2), [*amounts.values()]), strict=True)


def _spread_out(frame: Frame, orders: Sequence[Order], area: Box) -> Iterator[tuple[int, Box]]:
    """Over the whole board, as they were played: on a full shelf they are too small to touch."""
    frame.canvas.plaque(area, WOOD)
    totals, room = area.inset(10).cut_left(84, 6)
    for fruit, row in zip(FRUITS, totals.rows(len(FRUITS), 6), strict=True):
        amount = sum(order.half.amount for order in orders if order.half.fruit == fruit)
        frame.canvas.panel(row, CREAM, radius=14)
        icon, total = row.inset(3).columns(2)
        frame.canvas.picture(fruit, icon)
        frame.canvas.text(str(amount), total, Text.LABEL, INK if amount else FADED)
    frame.canvas.panel(room, CREAM, radius=14)
    # Square places fit more of them.
    aspect = 1.3 if len(orders) <= 12 else 1
    places = room.inset(1).tiles(len(orders), aspect, gap=1, tallest=150)
    return enumerate(place.inset(_APART) for place in places)


def _tiles(room: Box, amounts: list[int]) -> Sequence[Box]:
    """While there is room, an order is as long as its fruits, so that shelves compare at sight."""
    per_fruit = min(room.h, (room.w - _APART * len(amounts)) / max(1, sum(amounts)))
    if per_fruit < room.h / 2:
        return room.tiles(len(amounts), 0.8, _APART, centred=False)
    tiles = []
    for amount in amounts:
        tile, room = room.cut_left(amount * per_fruit, _APART)
        tiles.append(tile)
    return tiles


def _order(frame: Frame, order: Order, tile: Box) -> None:
    pieces.half(frame, order.half, tile)
    corner = Box.around(tile.at(1, 0.14), tile.h * 0.34).moved(-tile.h * 0.12, 0)
    if order.flipped_by is not None:
        frame.canvas.panel(corner, INK, radius=ROUND)
        frame.canvas.picture("icon-shuffle", corner.scaled(0.7))


def _flippable(play: Play[DurianBoard], index: int, tile: Box) -> None:
    """The side that counts, and beside it the side that would."""
    frame, order = play.frame, play.match.board.game.orders[index]
    frame.add(Control(f"order-{index}", tile.inset(-_APART), Flip(index), focusable=False))
    if index == play.match.board.cursor and not frame.at_menu:
        frame.canvas.panel(tile.inset(-_APART), RED, radius=tile.h / 6)
    front, back = tile.cut_left(tile.w * 0.58, 1)
    pieces.half(frame, order.card.halves[1 - order.side], back.shaped(0.7))
    pieces.half(frame, order.half, front)
