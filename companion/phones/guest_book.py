"""Which browser holds which ticket. A browser keeps a token, and only its hash is stored."""

import secrets
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256

from companion.core.errors import CompanionError
from companion.core.names import check_name
from companion.core.words import _
from companion.session.phones import phone_game

_HOLDERS, _LEFT = "phone-holders", "phone-seats-left"
_TICKETS_KEPT = 32
_SHORTEST_TOKEN = 32


def browser_of(token: str) -> str:
    """What a browser is known by. Raises CompanionError for a token that could be guessed."""
    if len(token) < _SHORTEST_TOKEN:
        raise CompanionError(_("That is not the code on the big screen."))
    return sha256(token.encode(errors="replace")).hexdigest()


class GuestBook:
    def __init__(
        self, settings: Mapping[str, object], store: Callable[[str, object], None]
    ) -> None:
        holders, left = (settings.get(key) for key in (_HOLDERS, _LEFT))
        # From ticket to browser, oldest first. A browser holds one ticket at most.
        self.holders: dict[str, str] = dict(holders) if isinstance(holders, dict) else {}
        # From ticket to name, for those who have come since the program started.
        self.names: dict[str, str] = {}
        # From "browser/match/seat" to the deal during which that browser left that seat.
        self._left: dict[str, int] = dict(left) if isinstance(left, dict) else {}
        self._store = store

    def ticket_of(self, browser: str) -> str | None:
        return next((ticket for ticket, holder in self.holders.items() if holder == browser), None)

    def sign_in(self, ticket: str, name: str) -> None:
        name = check_name(name)
        others = {other.casefold() for held, other in self.names.items() if held != ticket}
        if name.casefold() in others:
            raise CompanionError(_("Two players are called {name}.").format(name=name))
        # As many again may wait, for the next match or for a seat that is given up.
        if ticket not in self.names and len(self.names) >= 2 * phone_game().player_counts[-1]:
            raise CompanionError(_("Every seat is taken."))
        self.names[ticket] = name

    def issue(self, browser: str, name: str, playing: Collection[str]) -> None:
        """A new ticket. Old ones are dropped, unless they are `playing`."""
        ticket = secrets.token_hex(8)
        self.sign_in(ticket, name)
        idle = [held for held in self.holders if held not in {*self.names, *playing}]
        for old in idle[:-_TICKETS_KEPT]:
            del self.holders[old]
        self.give(ticket, browser, self.names[ticket])

    def give(self, ticket: str, browser: str, name: str) -> None:
        self.holders[ticket], self.names[ticket] = browser, name
        self._store(_HOLDERS, dict(self.holders))

    def free(self, ticket: str) -> None:
        self.holders.pop(ticket, None)
        self.names.pop(ticket, None)
        self._store(_HOLDERS, dict(self.holders))

    def note_leaving(self, browser: str, match: str, seat: int, deal: int) -> None:
        key = f"{browser}/{match}/{seat}"
        deal = max(deal, self._left.pop(key, deal))
        self._left = dict([*self._left.items(), (key, deal)][-_TICKETS_KEPT * 4 :])
        self._store(_LEFT, dict(self._left))

    def has_held(self, browser: str, match: str, seat: int, deal: int) -> bool:
        """Any earlier deal counts too, as undo can bring its cards back."""
        return self._left.get(f"{browser}/{match}/{seat}", -1) >= deal
