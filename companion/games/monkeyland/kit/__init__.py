"""Monkeyland in the print kit."""

from companion.games.monkeyland.kit import fruits, sheets, wording
from companion.kit.game_kit import GameKit

KIT = GameKit(
    stickers="<b>Monkeyland: {count}.</b> The 8 monkeys need one each. The tokens can do "
    "without, if the screen turns them for you.",
    tagline="A memory game for 1 to 8 players, from five years old",
    hosts=("monkey-jump", "pineapple"),
    rules=wording.COLUMNS,
    sheets=sheets.sheets,
    warnings=fruits.warnings,
)
