"""A badge for every player."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.art import BADGES, art_files
from companion.core.people import People, Person, animal_name
from companion.core.roster import Player


def with_badges(players: Sequence[Player]) -> list[Player]:
    """Those who came with no badge, or with another's, get the spare ones in seat order.

    Of two with the same badge, whoever goes by its animal's name keeps it.
    """
    wearers: dict[str, int] = {}
    for seat, player in enumerate(players):
        has_first_claim = player.badge not in wearers or animal_name(player.badge) in player.name
        if has_first_claim and f"badge-{player.badge}" in art_files():
            wearers[player.badge] = seat
    spare = (badge for badge in BADGES if badge not in wearers)
    return [
        player if wearers.get(player.badge) == seat else replace(player, badge=next(spare, "robot"))
        for seat, player in enumerate(players)
    ]


def spare_badges(
    seated: Sequence[Player], people: People, among: Iterable[str] = BADGES
) -> list[str]:
    """Those that are nobody's own come first."""
    worn = {player.badge for player in with_badges(seated)}
    owned = {person.badge for person in people.everybody if person.has_own_name}
    return sorted((badge for badge in among if badge not in worn), key=owned.__contains__)


def with_own_badge(person: Person, seated: Sequence[Player], people: People) -> Person:
    """A phone gives only a name, so the badge is chosen as its person first sits down."""
    return person._replace(badge=person.badge or next(iter(spare_badges(seated, people)), ""))
