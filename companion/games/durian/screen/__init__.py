"""Durian on the shared screen."""

from companion.games.durian.rules.cards import card_named
from companion.games.durian.rules.story import card_name
from companion.games.durian.screen import board, pieces, presenting, teaching
from companion.screen.play import GameScreen

SCREEN = GameScreen(
    board=board.draw_durian,
    piece=lambda frame, name, box: pieces.card(frame, card_named(name), box),
    piece_name=lambda sets, name: card_name(card_named(name)),
    guide=teaching.pages,
    present=presenting.present,
    animations=presenting.animations,
    turn=pieces.turn,
)
