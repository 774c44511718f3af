"""Who plays and how: the choices before a match, and their place in the settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from secrets import randbits
from typing import Self

from companion.art import BADGES
from companion.games import GAMES
from companion.games.base import Game, Header, Player
from companion.games.setup import make_header
from companion.screen.widgets import animal_name, with_badges
from companion.sensing.signals import LIANAS
from companion.session.commands import Remember
from companion.session.view import View
from companion.sets import Sets

# In seconds. 0 is no limit.
TURN_LIMITS = (0, 15, 30, 60, 120, 300)
# Where the menu's default is not the first value: screen tokens need no tags.
_PREFERRED = {"tokens": "screen"}
# The wiring decides this option, so nobody is asked.
_READERS = "readers"


@dataclass
class Lineup:
    game: Game
    players: list[Player]
    options: dict[str, str]
    # None until somebody chooses: the rules then set it.
    chosen_limit: int | None = None
    first: int = 0

    @classmethod
    def recall(cls, name: str, settings: Mapping[str, object]) -> Self:
        """Last time's choices. Whatever makes no sense there gives way to the default."""
        game, stored = GAMES[name], settings.get(f"options-{name}")
        last = stored if isinstance(stored, dict) else {}
        options = {
            key: last[key] if last.get(key) in values else _PREFERRED.get(key, values[0])
            for key, values in game.options.items()
            if key != _READERS
        }
        limit = last["turn-limit"] if last.get("turn-limit") in TURN_LIMITS else None
        players = _stored_players(settings.get("players"))
        return cls(game, players or [Player(animal_name(b), b) for b in BADGES[:2]], options, limit)

    def remember(self) -> tuple[Remember, ...]:
        return (
            Remember("players", [{"name": p.name, "badge": p.badge} for p in self.players]),
            Remember(
                f"options-{self.game.name}", {**self.options, "turn-limit": self.chosen_limit}
            ),
            Remember("game", self.game.name),
        )

    @property
    def turn_limit(self) -> int:
        if self.chosen_limit is None:
            return int(self.game.default_turn_seconds(self.options) or 0)
        return self.chosen_limit

    @property
    def spare_badges(self) -> list[str]:
        return [badge for badge in BADGES if all(p.badge != badge for p in self.players)]

    def join(self, badge: str) -> None:
        self.players.append(Player(animal_name(badge), badge))

    def leave(self, seat: int) -> None:
        del self.players[seat]
        self.first = 0 if seat == self.first else self.first - (seat < self.first)

    def next_first(self) -> None:
        self.first = (self.first + 1) % len(self.players)

    def next_value(self, key: str) -> None:
        values = self.game.options[key]
        self.options[key] = values[(values.index(self.options[key]) + 1) % len(values)]

    def next_turn_limit(self) -> None:
        self.chosen_limit = next((s for s in TURN_LIMITS if s > self.turn_limit), 0)

    def options_at(self, view: View) -> dict[str, str]:
        """With those that the wiring decides."""
        if _READERS in self.game.options and not set(view.readers) & set(LIANAS):
            return {**self.options, _READERS: "single"}
        return dict(self.options)

    def header(self, view: View, sets: Sets) -> Header:
        """Raises CompanionError."""
        return make_header(
            self.game.name,
            self.players,
            self.options_at(view),
            turn_seconds=self.turn_limit,
            contents=sets.contents(self.game.name),
            seed=randbits(32),
            first=self.first,
        )


def _stored_players(stored: object) -> list[Player]:
    entries = stored[: len(BADGES)] if isinstance(stored, list) else []
    return with_badges(
        [
            Player(entry["name"], str(entry.get("badge", "")))
            for entry in entries
            if isinstance(entry, dict) and isinstance(entry.get("name"), str)
        ]
    )
