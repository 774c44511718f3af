"""Monkeyland on the shared screen."""

from companion.games.monkeyland.rules.pieces import MONKEY
from companion.games.monkeyland.screen import board, pieces, presenting, teaching
from companion.games.monkeyland.screen.map import MapScene
from companion.screen.play import GameScreen

SCREEN = GameScreen(
    board.draw_monkeyland,
    pieces.piece,
    pieces.piece_name,
    teaching.pages,
    presenting.present,
    presenting.animations,
    back=lambda piece: "monkey" if piece.startswith(MONKEY) else "frond",
    way_scenes={"adventure": MapScene},
)
