"""Each game's part of the match scene. A new game needs a board, and a line in BOARDS."""

from collections.abc import Callable
from typing import Any

from companion.screen.boards.durian import draw_durian
from companion.screen.boards.monkeyland import draw_monkeyland
from companion.screen.paint.box import Box
from companion.screen.play import Play

BOARDS: dict[str, Callable[[Play[Any], Box], None]] = {
    "monkeyland": draw_monkeyland,
    "durian": draw_durian,
}
