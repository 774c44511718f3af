"""Any game's pieces on the screen, by their names."""

from collections.abc import Sequence

from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.core.words import _
from companion.screen import Box, Frame
from companion.screen.play import SCREENS, GameScreen


def piece(frame: Frame, name: str, box: Box) -> None:
    """Draw it face up, with nothing hidden."""
    if screen := _screen_of(name):
        screen.piece(frame, name, box)
    else:
        frame.canvas.picture("tag", box)


def tiles(area: Box, count: int) -> Sequence[Box]:
    """Places for so many pieces to choose from."""
    return area.inset(10).tiles(count, 1.4, gap=18, tallest=190)


def back(name: str) -> str:
    """The picture of it face down."""
    screen = _screen_of(name)
    return screen.back(name) if screen else "tag"


def copy_number(name: str) -> int:
    """Which of several identical pieces this is: `-b` is the second."""
    mark = name.rpartition("-")[2]
    return ord(mark) - ord("a") + 1 if len(mark) == 1 and "b" <= mark <= "z" else 1


def piece_name(sets: Sets, name: str) -> str:
    screen, copy = _screen_of(name), copy_number(name)
    words = screen.piece_name(sets, name) if screen else name
    return _("{piece}, one more").format(piece=words, number=copy) if copy > 1 else words


def _screen_of(piece: str) -> GameScreen | None:
    return next((SCREENS[game] for game in GAMES.values() if game.owns(piece)), None)
