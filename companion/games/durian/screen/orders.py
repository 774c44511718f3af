"""Durian's order board: one shelf for each fruit."""

from collections.abc import Sequence

from companion.art.colours import CREAM, FADED, INK, RED, WOOD
from companion.games.durian.rules.actions import Flip
from companion.games.durian.rules.cards import FRUITS
from companion.games.durian.rules.check import Order
from companion.games.durian.rules.phases import Phase
from companion.games.durian.screen import pieces
from companion.games.durian.view import DurianBoard
from companion.screen import ROUND, Box, Control, Frame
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
    frame, game = play.frame, play.match.board.game
    flipping = play.match.phase is Phase.FLIP
    placed = frame.progress("orders", len(game.orders), 0.35)
    for fruit, room in shelves(frame, area).items():
        indexes = [n for n, order in enumerate(game.orders) if order.half.fruit == fruit]
        total, room = room.cut_left(62, 8)
        amount = sum(game.orders[n].half.amount for n in indexes)
        frame.canvas.text(str(amount), total, 56, INK if amount else FADED)
        tiles = _tiles(room.inset(2), [game.orders[n].half.amount for n in indexes], flipping)
        for index, tile in zip(indexes, tiles, strict=True):
            newest = index == len(game.orders) - 1
            if Flip(index) in play.match.offers:
                _flippable(play, index, tile)
            else:
                with frame.canvas.zoomed(tile, pop(placed) if newest else 1):
                    _order(frame, game.orders[index], tile)


def _tiles(room: Box, amounts: list[int], flipping: bool) -> Sequence[Box]:
    """While there is room, an order is as long as its fruits, so that shelves compare at sight."""
    per_fruit = min(room.h, (room.w - _APART * len(amounts)) / max(1, sum(amounts)))
    if flipping or per_fruit < room.h / 2:
        return room.tiles(len(amounts), 1.25 if flipping else 0.8, _APART, centred=False)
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
    frame.add(Control(f"order-{index}", tile, Flip(index), focusable=False))
    if index == play.match.board.cursor:
        frame.canvas.panel(tile.inset(-6), RED, radius=tile.h / 6)
    front, back = tile.cut_left(tile.w * 0.58, 1)
    pieces.half(frame, order.card.halves[1 - order.side], back.shaped(0.7))
    pieces.half(frame, order.half, front)
