"""Who last sat at the table, as it is kept in the settings for the next line-up."""

from collections.abc import Iterable, Iterator

from companion.art import BADGES
from companion.classroom.robots import kinds_of
from companion.core.game import Game
from companion.core.people import People, animal_name
from companion.core.roster import Player
from companion.core.words import _

LINE_UP = "players"


def as_stored(game: Game, players: Iterable[Player]) -> list[dict[str, object]]:
    """A robot is stored by its rank, so that it can play any game."""
    ranks = {kind: rank for rank, kind in enumerate(kinds_of(game), start=1)}
    entries: list[dict[str, object]] = []
    for player in players:
        if player.person:
            entries.append({"person": player.person})
        elif player.robot:
            entries.append({"robot": ranks.get(player.robot, 1), "badge": player.badge})
        else:
            entries.append({"badge": player.badge})
    return entries


def seated_again(game: Game, stored: object, people: People) -> Iterator[Player]:
    """Another game's robot plays as well as it can here, or else sits out."""
    for entry in stored[: len(BADGES)] if isinstance(stored, list) else ():
        match entry:
            case {"person": str(known)} if person := people.get(known):
                yield person.player()
            case {"robot": int(rank), "badge": badge} if badge in BADGES:
                if kinds := kinds_of(game)[: max(1, rank)]:
                    yield robot_player(badge, kinds[-1])
            case {"badge": badge} if badge in BADGES:
                yield people.player_called(animal_name(badge), badge)


def robot_player(badge: str, kind: str) -> Player:
    return Player(_("Robo {animal}").format(animal=animal_name(badge)), badge, kind)
