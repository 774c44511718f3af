"""Whose phone each browser is. A browser keeps a token, and only its hash is stored."""

from collections.abc import Callable, Mapping
from hashlib import sha256

from companion.core.errors import CompanionError
from companion.core.words import _

_HOLDERS = "phone-holders"
_SHORTEST_TOKEN = 32


def browser_of(token: str) -> str:
    """What a browser is known by. Raises CompanionError for a token that could be guessed."""
    if len(token) < _SHORTEST_TOKEN:
        raise CompanionError(_("That is not the code on the big screen."))
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


class GuestBook:
    """A person has one browser at most, and a browser one person."""

    def __init__(
        self, settings: Mapping[str, object], store: Callable[[str, object], None]
    ) -> None:
        stored = settings.get(_HOLDERS)
        # From a person's id to their browser.
        self.browsers: dict[str, str] = dict(stored) if isinstance(stored, dict) else {}
        self._store = store

    def owner_of(self, browser: str) -> str:
        """A person's id, or nothing."""
        return next((person for person, own in self.browsers.items() if own == browser), "")

    def give(self, person: str, browser: str) -> None:
        self.browsers.pop(self.owner_of(browser), None)
        self.browsers[person] = browser
        self._store(_HOLDERS, dict(self.browsers))

    def free(self, person: str) -> None:
        if self.browsers.pop(person, None):
            self._store(_HOLDERS, dict(self.browsers))
