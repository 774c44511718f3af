"""Rules only: a frozen state and an action in, a new state out. No I/O, clock or global random."""

from companion.core.game import Game
from companion.games import durian, monkeyland

GAMES: dict[str, Game] = {game.name: game for game in (monkeyland.GAME, durian.GAME)}
