"""The pieces that this table plays with: the built-in sets, or an owner's own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from companion.core.game import Game
from companion.core.registry import GAMES, Part


@dataclass(frozen=True, slots=True)
class Sets:
    # By game name, for `Header.contents`. A game that is not here uses its built-in set.
    custom: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # An owner's own pictures, by what they show.
    pictures: Mapping[str, Path] = field(default_factory=dict)

    def contents(self, game: Game) -> tuple[str, ...]:
        return self.custom.get(game.name, game.contents)

    def pieces(self, game: Game) -> tuple[str, ...]:
        return game.pieces(self.contents(game))

    def needed_pieces(self, game: Game) -> tuple[str, ...]:
        """Those that need a tag with the line-up's first options."""
        return tuple(each for each in self.pieces(game) if game.needs_tag(each, game.menu_options))

    @property
    def all_pieces(self) -> tuple[str, ...]:
        return tuple(piece for game in GAMES.values() for piece in self.pieces(game))


# Reads an owner's file, and gives the contents and their pictures. Raises CompanionError.
OWN_SETS = Part[Callable[[Path], tuple[tuple[str, ...], Mapping[str, Path]]]]("own_set")


def load_sets(files: Mapping[Game, Path]) -> Sets:
    loaded = {game.name: OWN_SETS[game](path) for game, path in files.items()}
    return Sets(
        {name: contents for name, (contents, _) in loaded.items()},
        {shown: path for _, pictures in loaded.values() for shown, path in pictures.items()},
    )
