"""Matches in class mode."""

from dataclasses import replace

from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header

CLASS = Player("Class")
ROBOTS = [Player("Robo 1", robot="odds"), Player("Robo 2", robot="odds")]


def lesson(game, seed=6, first=0, **options):
    players = [CLASS, *ROBOTS] if game == "durian" else [CLASS]
    options = {"tokens": "screen", **options} if game == "monkeyland" else options
    header = make_header(GAMES[game], players, options, turn_seconds=None, seed=seed, first=first)
    return replace(header, lesson=True)
