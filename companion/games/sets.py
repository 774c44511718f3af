"""The pieces that this table plays with: the built-in sets, or an owner's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from companion.games import GAMES


@dataclass(frozen=True, slots=True)
class Sets:
    # By game, for `Header.contents`. A game that is not here uses its built-in set.
    custom: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The pictures of an owner's own Monkeyland fruits.
    pictures: Mapping[str, Path] = field(default_factory=dict)

    def contents(self, game: str) -> tuple[str, ...]:
        return self.custom.get(game, GAMES[game].contents)

    def pieces(self, game: str) -> tuple[str, ...]:
        return GAMES[game].pieces(self.contents(game))

    @property
    def all_pieces(self) -> tuple[str, ...]:
        return tuple(piece for game in GAMES for piece in self.pieces(game))
