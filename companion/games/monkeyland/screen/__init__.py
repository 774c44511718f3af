"""Monkeyland on the shared screen."""

from companion.games.monkeyland.rules.pieces import MONKEY
from companion.games.monkeyland.screen import board, guide, pieces
from companion.screen.game_screen import GameScreen

SCREEN = GameScreen(
    board.draw_monkeyland,
    pieces.piece,
    pieces.piece_name,
    guide.pages,
    back=lambda piece: "monkey" if piece.startswith(MONKEY) else "frond",
)
