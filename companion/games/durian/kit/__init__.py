"""Durian in the print kit."""

from companion.games.durian.kit import sheets, wording
from companion.kit.game_kit import GameKit

KIT = GameKit(
    stickers="<b>Durian: {count}</b>, one a card.",
    tagline="A game of nerve for 2 to 7 players: the standard rules",
    hosts=("manager", "durian"),
    rules=wording.COLUMNS,
    sheets=sheets.sheets,
)
