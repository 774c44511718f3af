"""Which phone holds which ticket. A phone keeps its token, and only the token's hash is stored."""

import secrets
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256

from companion.core.errors import CompanionError
from companion.core.game import Player
from companion.core.setup import check_name
from companion.core.words import _
from companion.session.phones import phone_game

_TICKETS_KEPT = 32


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class GuestBook:
    def __init__(self, holders: Mapping[str, str], store: Callable[[dict[str, str]], None]) -> None:
        # From ticket to hash, oldest first.
        self.holders = dict(holders)
        # From ticket to name, for those who have come since the program started.
        self.names: dict[str, str] = {}
        self._store = store

    def recognise(self, token: str) -> str | None:
        digest = _digest(token)
        tickets = (t for t, held in self.holders.items() if secrets.compare_digest(held, digest))
        return next(tickets, None)

    def sign_in(self, ticket: str, name: str) -> None:
        name = check_name(name)
        others = {other.casefold() for held, other in self.names.items() if held != ticket}
        if name.casefold() in others:
            raise CompanionError(_("Two players are called {name}.").format(name=name))
        if ticket not in self.names and len(self.names) >= phone_game().player_counts[-1]:
            raise CompanionError(_("Every seat is taken."))
        self.names[ticket] = name

    def issue(self, name: str, playing: Collection[Player]) -> tuple[str, str]:
        """A new ticket and its token."""
        ticket = secrets.token_hex(8)
        self.sign_in(ticket, name)
        in_use = {*self.names, *(player.phone for player in playing)}
        for old in [held for held in self.holders if held not in in_use][:-_TICKETS_KEPT]:
            del self.holders[old]
        return ticket, self._new_token(ticket)

    def claim(self, player: Player) -> str:
        """The token for a seat that the shared screen has freed."""
        if not player.phone or player.phone in self.holders:
            raise CompanionError(_("That seat is taken."))
        self.names[player.phone] = player.name
        return self._new_token(player.phone)

    def free(self, ticket: str) -> None:
        self.holders.pop(ticket, None)
        self.names.pop(ticket, None)
        self._store(dict(self.holders))

    def _new_token(self, ticket: str) -> str:
        token = secrets.token_urlsafe(32)
        self.holders[ticket] = _digest(token)
        self._store(dict(self.holders))
        return token
