"""Switching phones on and off. While they are off, no port is open and no server is imported."""

from typing import TYPE_CHECKING

from companion.core.errors import CompanionError
from companion.phones.address import Address
from companion.phones.guest_book import GuestBook
from companion.phones.room import Snapshot
from companion.session.commands import Remember
from companion.session.phones import Lobby
from companion.session.view import Link, View

if TYPE_CHECKING:
    from companion.phones.service import Service

_HOLDERS, _LISTENING = "phone-holders", "phones-listening"


class PhoneSwitch:
    """The session's `Phones` interface, on the real server."""

    def __init__(self, link: Link, address: Address | None = None) -> None:
        """If a match with phones was interrupted, listen again at the same address."""
        self._link = link
        self._service: Service | None = None
        self._failure: str | None = None
        settings, match = link.view.settings, link.view.match
        holders, listening = settings.get(_HOLDERS), settings.get(_LISTENING)
        self._book = GuestBook(
            holders if isinstance(holders, dict) else {},
            store=lambda holders: link.send(Remember(_HOLDERS, holders)),
        )
        interrupted = match and not match.winners and any(p.phone for p in match.players)
        earlier = Address.parse(listening) if interrupted and isinstance(listening, str) else None
        self._address = address or earlier or Address()
        link.on_view(self._send_snapshot)
        if earlier:
            self.switch(True)

    @property
    def lobby(self) -> Lobby:
        service = self._service
        return service.room.lobby if service else Lobby(failure=self._failure)

    def switch(self, on: bool) -> None:
        self._failure = None
        if not on:
            self.close()
            self._link.send(Remember(_LISTENING, None))
        elif self._service is None:
            from companion.phones.service import Service

            try:
                self._service = Service(self._link, self._book, self._address)
            except CompanionError as failure:
                self._failure = str(failure)
            else:
                self._link.send(Remember(_LISTENING, str(self._address)))

    def free(self, ticket: str) -> None:
        if self._service:
            self._service.soon(lambda room: room.free(ticket))
        else:
            self._book.free(ticket)

    def close(self) -> None:
        service, self._service = self._service, None
        if service:
            service.close()

    def _send_snapshot(self, view: View) -> None:
        """In the loop's thread, so that the shared view and the seats' views agree."""
        if service := self._service:
            snapshot = Snapshot.of(self._link)
            service.soon(lambda room: room.show(snapshot))
