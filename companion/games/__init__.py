"""Rules only: a frozen state and an action in, a new state out. No I/O, clock or global random."""

from companion.games import durian, monkeyland
from companion.games.base import Game

GAMES: dict[str, Game] = {game.name: game for game in (monkeyland.GAME, durian.GAME)}
