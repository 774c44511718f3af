"""The games that there are, and the parts that each supplies. Nothing else imports a game."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Generic, TypeVar, cast

from companion.core.errors import CompanionError, one_of
from companion.core.game import Game

T = TypeVar("T")

# In the menu's order.
GAMES: dict[str, Game] = {}


def register(package: str) -> Game:
    """Add the game that this package holds as GAME."""
    game: Game = import_module(package).GAME
    GAMES[game.name] = game
    return game


def find_game(name: str) -> Game:
    return GAMES[one_of(name, GAMES, "game")]


class Part(Generic[T]):
    """Something that games supply. `Part("kit")[game]` is KIT in that game's module `kit`.

    A game with no such module gets the default. Where there is none, that raises CompanionError.
    """

    def __init__(self, name: str, default: T | None = None) -> None:
        self._name, self._default = name, default

    def __getitem__(self, game: Game) -> T:
        if game in self:
            module = import_module(f"{game.package}.{self._name}")
            return cast(T, getattr(module, self._name.upper()))
        if self._default is None:
            raise CompanionError(f"{game.title} has no {self._name}.")
        return self._default

    def __contains__(self, game: Game) -> bool:
        return _exists(f"{game.package}.{self._name}")


@cache
def _exists(module: str) -> bool:
    return find_spec(module) is not None


register("companion.games.monkeyland")
# For a demo, or an example in a message.
SHOWCASE = register("companion.games.durian")
