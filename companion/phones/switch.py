"""Switching phones on and off. While they are off, no port is open and no server is imported."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.core.errors import CompanionError
from companion.phones.address import Address
from companion.phones.class_room import Roll
from companion.phones.guest_book import GuestBook
from companion.phones.room import Room, Snapshot
from companion.session.commands import HoldClock, Remember
from companion.session.phones import Lobby, OpenLineup, SeatRequest
from companion.session.view import Link, View

if TYPE_CHECKING:
    from companion.phones.service import Service

_LISTENING = "phones-listening"


class PhoneSwitch:
    """The session's `Phones` interface, on the real server."""

    def __init__(self, link: Link, address: Address | None = None) -> None:
        """If a match with phones was interrupted, listen again at the same address."""
        self._link = link
        self._service: Service | None = None
        self._failure: str | None = None
        settings, match = link.view.settings, link.view.match
        listening = settings.get(_LISTENING)
        self._book, self._roll = GuestBook(settings, self._store), Roll(settings, self._store)
        self._lineup: OpenLineup | None = None
        playing = match.players if match and not match.over else ()
        if not (playing and link.view.vote):
            self._roll.clear()
        seated = any(player.person in self._book.browsers for player in playing)
        interrupted = seated or bool(self._roll.pupils)
        earlier = Address.parse(listening) if interrupted and isinstance(listening, str) else None
        self._address = address or earlier or Address()
        link.on_view(self._send_snapshot)
        if earlier:
            self.switch(True)
        elif listening:  # Or a later match, played with phones off, would seem to have had them.
            self._store(_LISTENING, None)

    @property
    def lobby(self) -> Lobby:
        if (service := self._service) is None:
            return self._while_off
        code, pupils = service.class_room.join_code.code, service.class_room.present
        return service.room.lobby._replace(class_code=code, pupils=pupils)

    @property
    def _while_off(self) -> Lobby:
        return Lobby(held=frozenset(self._book.browsers), failure=self._failure)

    def switch(self, on: bool) -> None:
        self._failure = None
        if not on:
            self.close()
            self._roll.clear()
            self._link.send(Remember(_LISTENING, None))
            self._link.send(HoldClock(False))
        elif self._service is None:
            from companion.phones.service import Service

            try:
                self._service = Service(self._link, self._book, self._roll, self._address)
            except CompanionError as failure:
                self._failure = str(failure)
            else:
                self._link.send(Remember(_LISTENING, str(self._address)))
                self._lineup = None

    def show_address(self, address: str) -> None:
        self._in_the_room(lambda room: room.show_address(address))

    def free(self, person: str) -> None:
        self._in_the_room(lambda room: room.free(person))

    def answer(self, request: SeatRequest, yes: bool) -> None:
        self._in_the_room(lambda room: room.answer(request, yes))

    def show_lineup(self, lineup: OpenLineup | None) -> None:
        if lineup != self._lineup:
            self._lineup = lineup
            self._in_the_room(lambda room: room.show_lineup(lineup))

    def close(self) -> None:
        service, self._service = self._service, None
        if service:
            service.close()

    def _store(self, key: str, value: object) -> None:
        self._link.send(Remember(key, value))

    def _send_snapshot(self, view: View) -> None:
        """In the loop's thread, so that the shared view and the seats' views agree."""
        if service := self._service:
            service.show(Snapshot.of(self._link))

    def _in_the_room(self, work: Callable[[Room], None]) -> None:
        if service := self._service:
            service.soon(work)
