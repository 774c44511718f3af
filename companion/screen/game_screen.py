"""What a game gives the screen."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.core.options import Options
from companion.core.registry import Part
from companion.core.sets import Sets
from companion.screen import Box, Frame
from companion.screen.figures import Page

if TYPE_CHECKING:
    from companion.screen.play import Play


@dataclass(frozen=True)
class GameScreen:
    # Draws the match, and adds a control for each offer.
    board: Callable[[Play[Any], Box], None]
    piece: Callable[[Frame, str, Box], None]
    piece_name: Callable[[Sets, str], str]
    # The picture guide, from the options and whether the table is simulated.
    guide: Callable[[Options, bool], Iterable[Page]]
    # Draws a review column's `figure`.
    turn: Callable[[Frame, Any, Box], None] = lambda frame, figure, box: None
    # The picture of a piece that lies face down.
    back: Callable[[str], str] = lambda piece: "card-back"


SCREENS = Part[GameScreen]("screen")
