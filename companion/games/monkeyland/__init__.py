"""Monkeyland: remember which monkey likes which fruit."""

from companion.core.game import Game
from companion.core.words import _
from companion.games.monkeyland.actions import ACTIONS
from companion.games.monkeyland.pieces import FRUITS, all_pieces
from companion.games.monkeyland.rules import Monkeyland

GAME = Game(
    name="monkeyland",
    title=_("Monkeyland"),
    player_counts=range(1, 9),
    options={
        "monkeys": ("6", "7", "8"),
        "tokens": ("tagged", "screen"),
        "readers": ("full", "single"),
    },
    contents=FRUITS,
    actions=ACTIONS,
    start=Monkeyland.start,
    pieces=all_pieces,
    default_turn_seconds=lambda options: None,
)
