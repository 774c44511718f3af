"""The phones, as the shared screen sees them."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from companion.core.game import Game
from companion.core.registry import GAMES, Part
from companion.core.roster import Player
from companion.referee.match_view import MatchView
from companion.session.commands import Command

Json = dict[str, Any]


class Viewpoint(NamedTuple):
    """All that one phone's page is made from."""

    # The view of its seat, or with no seat the big screen's.
    match: MatchView[Any]
    seat: int | None
    simulated: bool
    lobby: "Lobby"
    now: int
    # The seats that this browser has held during this deal. Their secrets stay hidden from it.
    held_before: frozenset[int] = frozenset()
    # The big screen is in the middle of a show, whose ending a phone must not give away.
    in_suspense: bool = False


class GamePage(NamedTuple):
    """What a game gives the phones."""

    # With index.html, and the scripts and styles that go beside the shared ones.
    folder: Path
    words: Callable[[], dict[str, str]]
    # What the phone may do, by name.
    offers: Callable[[Viewpoint], dict[str, Command]]
    # All that the page shows.
    describe: Callable[[Viewpoint], Json]
    # Counts up each time that new secrets are dealt.
    deal: Callable[[MatchView[Any]], int]
    # What to tell the match when a seat goes to a phone that has shown its secret, if anything.
    after_a_look: Callable[[MatchView[Any], int], Command | None] = lambda match, seat: None


PHONES = Part[GamePage]("phones")


def phone_game() -> Game:
    """The server has one page, which is that of the first game to bring one."""
    return next(game for game in GAMES.values() if game in PHONES)


class Guest(NamedTuple):
    ticket: str
    name: str
    connected: bool


class SeatRequest(NamedTuple):
    """A phone waits for a yes on the big screen."""

    # It shows this number too, so that people can tell which phone is asking.
    phone: int
    # The name that the phone has gone by, if any.
    asker: str
    # The seat that it wants. None to join the match in a new one.
    player: Player | None
    has_seen_the_card: bool = False


def ticket_of(player: Player) -> str:
    """A seat that began with no phone has a ticket all the same, for a phone that asks later."""
    return player.phone or sha256(player.name.encode()).hexdigest()[:8]


def takes_a_phone(player: Player) -> bool:
    """Through a robot's eyes, a player would see their own card."""
    return bool(player.phone) or not player.robot


class Hotspot(NamedTuple):
    """The Pi's own Wi-Fi network."""

    name: str
    password: str
    address: str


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
    requests: tuple[SeatRequest, ...] = ()
    # All that this computer has, with `address` among them.
    addresses: tuple[str, ...] = ()
    hotspot: Hotspot | None = None

    def state_of(self, player: Player) -> Literal["here", "away", "free"] | None:
        """None for a seat with no phone, and for all while phones are off."""
        ticket = ticket_of(player)
        if not (self.address and (player.phone or ticket in self.held)):
            return None
        if any(guest.connected and guest.ticket == ticket for guest in self.guests):
            return "here"
        return "away" if ticket in self.held else "free"


class Phones(Protocol):
    """Safe to use from any thread."""

    @property
    def lobby(self) -> Lobby: ...

    def switch(self, on: bool) -> None: ...

    def show_address(self, address: str) -> None:
        """Put another of the lobby's addresses in the QR code."""

    def free(self, ticket: str) -> None:
        """Turn that phone out of its seat, which another may then ask for."""

    def answer(self, request: SeatRequest, yes: bool) -> None: ...

    def show_lineup(self, tickets: frozenset[str] | None) -> None:
        """Who has a seat in the line-up that is on the screen. None while there is none."""
