"""The phones, as the shared screen sees them."""

from typing import Literal, NamedTuple, Protocol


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
