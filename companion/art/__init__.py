"""The pictures, as SVG files for the screen and the print kit.

Every picture is 100 by 100 on a transparent ground, except ``card-back`` (140 by 100). Drawn at
the same size and place, ``monkey`` sits on ``liana``. Icons are plain cream, for dark grounds.

The files use only flat shapes (no text, gradients, clipping or CSS), so that SDL draws them on
the screen as resvg does in the kit.
"""

from base64 import b64encode
from functools import cache
from importlib import import_module
from pathlib import Path

from companion.core.errors import CompanionError
from companion.core.game import Game
from companion.core.registry import GAMES

BADGE_COLOURS: dict[str, str] = {
    "toucan": "#5BC4EE",
    "tiger": "#1FA595",
    "frog": "#F78FB8",
    "elephant": "#FFD23F",
    "parrot": "#B5DD55",
    "sloth": "#A27BE0",
    "crocodile": "#F58233",
    "butterfly": "#3B66CF",
}
"""The colour of the disc behind each animal."""

BADGES: tuple[str, ...] = tuple(BADGE_COLOURS)
"""The animals that players choose from. Each has a picture named ``badge-ANIMAL``."""


def art_files() -> dict[str, Path]:
    """Every picture's file by its name: the shared ones, and those in each game's `art` folder."""
    return _found(tuple(GAMES.values()))


def art_file(name: str) -> Path:
    if name not in (files := art_files()):
        raise CompanionError(f"There is no picture '{name}'. Put {name}.svg in the game's art/.")
    return files[name]


def art_url(name: str) -> str:
    """For a web page that must need no other file."""
    return f"data:image/svg+xml;base64,{b64encode(art_file(name).read_bytes()).decode()}"


@cache
def _found(games: tuple[Game, ...]) -> dict[str, Path]:
    own = [Path(import_module(game.package).__path__[0], "art") for game in games]
    folders = [Path(__file__).with_name("svg"), *own]
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.svg"))}
