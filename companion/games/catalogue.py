"""The only file that imports a game. Everything else asks here for the part that it needs."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Generic, TypeVar, cast

from companion.core.errors import one_of
from companion.core.game import Game
from companion.games import durian, monkeyland

T = TypeVar("T")

# In the menu's order.
GAMES: dict[str, Game] = {}
# For a demo, or an example in a message.
SHOWCASE = durian.GAME


def register(game: Game) -> None:
    GAMES[game.name] = game


def find_game(name: str) -> Game:
    return GAMES[one_of(name, GAMES, "game")]


class Part(Generic[T]):
    """Something that games supply. `Part("kit")[game]` is KIT in that game's module `kit`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getitem__(self, game: Game) -> T:
        return cast(T, getattr(import_module(f"{game.package}.{self._name}"), self._name.upper()))

    def __contains__(self, game: Game) -> bool:
        return _exists(f"{game.package}.{self._name}")


@cache
def _exists(module: str) -> bool:
    return find_spec(module) is not None


register(monkeyland.GAME)
register(durian.GAME)
