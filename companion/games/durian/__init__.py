"""Durian: place orders against a stock that you can see all of, except your own share."""

from companion.core.game import Game
from companion.core.words import _
from companion.games.durian.actions import ACTIONS
from companion.games.durian.cards import DECK
from companion.games.durian.rules import Durian

GAME = Game(
    name="durian",
    title=_("Durian"),
    player_counts=range(2, 8),
    options={"rules": ("standard", "boxed")},
    contents=DECK,
    actions=ACTIONS,
    start=Durian.start,
    pieces=lambda deck: deck,
    default_turn_seconds=lambda options: None if options["rules"] == "boxed" else 120,
)
