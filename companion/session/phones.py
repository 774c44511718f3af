"""The phones, as the shared screen sees them."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from companion.core.game import Game
from companion.core.options import Options
from companion.core.people import People, Person
from companion.core.registry import GAMES, Part
from companion.core.roster import Player
from companion.referee.match_view import MatchView
from companion.session.commands import Command

Json = dict[str, Any]
# Of the pupils' page, on the phones' server.
CLASS_PATH = "/class"


class Viewpoint(NamedTuple):
    """All that one phone's page is made from."""

    # The view of its seat, or with no seat the big screen's.
    match: MatchView[Any]
    seat: int | None
    simulated: bool
    lobby: "Lobby"
    now: int
    browser: str = ""
    # The big screen is in the middle of a show, whose ending a phone must not give away.
    in_suspense: bool = False
    # The match that ended just before this one.
    earlier: MatchView[Any] | None = None


class GamePage(NamedTuple):
    """What a game gives the phones."""

    # With index.html, and the scripts and styles that go beside the shared ones.
    folder: Path
    words: Callable[[], dict[str, str]]
    # What the phone may do, by name.
    offers: Callable[[Viewpoint], dict[str, Command]]
    # From an offer that was tapped, and the very next view: whether another move came first.
    was_beaten: Callable[[str, MatchView[Any]], bool]
    # All that the page shows of a match.
    describe: Callable[[Viewpoint], Json]
    # What it shows around one: from the options, and the match that has just ended.
    introduce: Callable[[Options, MatchView[Any] | None], Json]
    # Each seat's browser as the match has recorded it, and what records others. A phone is sent
    # a seat's view only once it is recorded, so the match knows every secret that it has shown.
    browsers: Callable[[MatchView[Any]], tuple[str, ...]]
    record: Callable[[tuple[str, ...]], Command]
    # Whether that browser has shown that seat's secret.
    has_seen: Callable[[MatchView[Any], str, int], bool]


PHONES = Part[GamePage]("phones")


def phone_game() -> Game:
    """The server has one page, which is that of the first game to bring one."""
    return next(game for game in GAMES.values() if game in PHONES)


class Guest(NamedTuple):
    """A person whose phone has been here since phones were switched on."""

    person: Person
    connected: bool
    # They have left the latest match, though their phone may still lie on the table.
    has_left: bool = False


class SeatRequest(NamedTuple):
    """A phone waits for a yes on the big screen."""

    # It shows this number too, so that people can tell which phone is asking.
    phone: int
    # Whose phone it wants to be.
    person: Person
    # Whose phone it is now, if anybody's.
    owner: Person | None = None
    # Whether a yes also brings that person into the match.
    joins: bool = False
    has_seen_the_card: bool = False


class OpenLineup(NamedTuple):
    """The line-up, while the big screen shows one."""

    players: tuple[Player, ...]
    options: Options


class Hotspot(NamedTuple):
    """The Pi's own Wi-Fi network."""

    name: str
    password: str
    address: str


class Lobby(NamedTuple):
    """With no `address`, phones are off."""

    address: str = ""
    code: str = ""
    guests: tuple[Guest, ...] = ()
    # The ids of the people who have a phone, present or not.
    held: frozenset[str] = frozenset()
    # Why they could not be switched on.
    failure: str | None = None
    requests: tuple[SeatRequest, ...] = ()
    # All that this computer has, with `address` among them.
    addresses: tuple[str, ...] = ()
    hotspot: Hotspot | None = None
    # The pupils' page has a code of its own.
    class_code: str = ""
    # Those who are connected.
    pupils: frozenset[int] = frozenset()

    def way_in(self, for_class: bool) -> tuple[str, str]:
        """The address to type, and the code."""
        if for_class:
            return self.address + CLASS_PATH, self.class_code
        return self.address, self.code

    def link(self, for_class: bool) -> str:
        return "http://{}/#{}".format(*self.way_in(for_class))

    def waiting(self, people: People, seated: Collection[str]) -> list[Person]:
        """Who should get a seat in the next match: those who are here, or have yet to play."""
        return [
            person
            for person, connected, has_left in self.guests
            if (connected or people.get(person.id) is None)
            and not (has_left or person.id in seated)
        ]

    def state_of(self, person: str) -> Literal["here", "away"] | None:
        """Of that person's phone. None if they have none, and for all while phones are off."""
        if not (self.address and person in self.held):
            return None
        here = any(guest.connected and guest.person.id == person for guest in self.guests)
        return "here" if here else "away"


class Phones(Protocol):
    """Safe to use from any thread."""

    @property
    def lobby(self) -> Lobby: ...

    def switch(self, on: bool) -> None: ...

    def show_address(self, address: str) -> None:
        """Put another of the lobby's addresses in the QR code."""

    def free(self, person: str) -> None:
        """That person's phone is theirs no longer."""

    def answer(self, request: SeatRequest, yes: bool) -> None: ...

    def show_lineup(self, lineup: OpenLineup | None) -> None: ...
