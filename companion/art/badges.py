"""A badge for every player."""

from collections.abc import Sequence
from dataclasses import replace

from companion.art import BADGES, art_files
from companion.core.roster import Player


def with_badges(players: Sequence[Player]) -> list[Player]:
    """Those who came without a badge get the spare ones, in seat order."""
    taken = {player.badge for player in players}
    spare = (badge for badge in BADGES if badge not in taken)
    return [
        player
        if f"badge-{player.badge}" in art_files()
        else replace(player, badge=next(spare, "robot"))
        for player in players
    ]
