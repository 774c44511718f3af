"""The phones, as the shared screen sees them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from companion.core.game import Game
from companion.games.catalogue import GAMES, Part
from companion.referee.view import MatchView
from companion.session.commands import Command

Json = dict[str, Any]


class GamePage(NamedTuple):
    """What a game gives the phones. Each function gets one seat's view, or a watcher's."""

    # With index.html, and the scripts and styles that go beside the shared ones.
    folder: Path
    words: Callable[[], dict[str, str]]
    # From the view, the seat, and whether the table is simulated: the offers by name.
    offers: Callable[[MatchView[Any], int | None, bool], dict[str, Command]]
    # From the same three, the lobby and the time: all that the page shows.
    describe: Callable[[MatchView[Any], int | None, bool, "Lobby", int], Json]


PHONES = Part[GamePage]("phones")


def phone_game() -> Game:
    """The server has one page, which is that of the first game to bring one."""
    return next(game for game in GAMES.values() if game in PHONES)


class Guest(NamedTuple):
    ticket: str
    name: str
    connected: bool


class Lobby(NamedTuple):
    """With no `address`, phones are off."""

    address: str = ""
    code: str = ""
    # The phones that have taken a seat since the program started.
    guests: tuple[Guest, ...] = ()
    # The tickets that some phone holds, present or not. Any other seat with a ticket is free.
    held: frozenset[str] = frozenset()
    # Why they could not be switched on.
    failure: str | None = None

    def state_of(self, ticket: str) -> Literal["here", "away", "free"] | None:
        """None for a seat with no phone, and for all while phones are off."""
        if not (ticket and self.address):
            return None
        if any(guest.connected and guest.ticket == ticket for guest in self.guests):
            return "here"
        return "away" if ticket in self.held else "free"


class Phones(Protocol):
    """Safe to use from any thread."""

    @property
    def lobby(self) -> Lobby: ...

    def switch(self, on: bool) -> None: ...

    def free(self, ticket: str) -> None:
        """Turn that phone out of its seat, which another may then take."""
