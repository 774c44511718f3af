"""Keeping a line-up and the phones in step."""

from collections.abc import Collection

from companion.art.badges import with_own_badge
from companion.core.people import Person
from companion.screen.lineup import Lineup
from companion.session.album.pages import Keep
from companion.session.phones import Lobby, Phones


class PhoneSeats:
    """Whoever has a phone here gets a seat. To give up the one is to give up the other."""

    def __init__(self, lineup: Lineup, make_room: bool = True) -> None:
        """With `make_room`, players who never gave a name leave when phones first come."""
        self._lineup, self._make_room = lineup, make_room
        # The ids of those who have had both.
        self._admitted: set[str] = set()

    def follow(self, lobby: Lobby, phones: Phones) -> list[Keep]:
        """Gives the new people."""
        lineup = self._lineup
        if not (lineup.takes_phones and lobby.address):
            return []
        if self._make_room and all(player.person not in lobby.held for player in lineup.players):
            named = (
                p
                for p in lineup.players
                if p.robot or Person(p.person, p.name, p.badge).has_own_name
            )
            lineup.players, lineup.first = [*named], 0
        self._make_room = False
        for seat, player in reversed([*enumerate(lineup.players)]):
            if player.person in self._admitted - lobby.held:
                lineup.leave(seat)
        self._admitted &= lobby.held
        for removed in self._admitted - _seated(lineup):
            phones.free(removed)
        newcomers = seat_guests(lineup, lobby, besides=self._admitted)
        self._admitted |= _seated(lineup) & lobby.held
        return [*map(Keep, newcomers)]


def seat_guests(lineup: Lineup, lobby: Lobby, besides: Collection[str] = ()) -> list[Person]:
    """As far as there is room. Gives the new people among them."""
    newcomers = []
    for person in lobby.waiting(lineup.people, {*besides, *_seated(lineup)}):
        if lineup.takes_phones and len(lineup.players) < lineup.game.player_counts[-1]:
            guest = with_own_badge(person, lineup.players, lineup.people)
            lineup.add(guest)
            if lineup.people.get(guest.id) is None:
                newcomers.append(guest)
    return newcomers


def _seated(lineup: Lineup) -> set[str]:
    return {player.person for player in lineup.players}
