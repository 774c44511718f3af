"""Everybody who is connected, and what each may see and do. It runs in the server's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.clock import SECOND
from companion.core.errors import CompanionError
from companion.core.words import _, language_in, speaking
from companion.phones.guard import JoinCode
from companion.phones.guest_book import GuestBook, browser_of
from companion.phones.seating import Seating
from companion.referee.match_view import MatchView
from companion.session.phones import (
    PHONES,
    Guest,
    Hotspot,
    Json,
    Lobby,
    SeatRequest,
    Viewpoint,
    phone_game,
)
from companion.session.view import Link, View


class Snapshot(NamedTuple):
    view: View
    seats: tuple[MatchView[object] | None, ...]

    @classmethod
    def of(cls, link: Link) -> "Snapshot":
        view = link.view
        seats = range(len(view.match.players) if view.match else 0)
        return cls(view, tuple(map(link.seat_view, seats)))


@dataclass(eq=False)
class Visitor:
    address: str
    # Called when there may be something new to tell it.
    notify: Callable[[], None]
    # Empty, and told nothing, until it has given the code or shown that it holds a ticket.
    browser: str = ""


class Room:
    def __init__(self, link: Link, book: GuestBook, join_code: JoinCode, address: str) -> None:
        self.visitors: list[Visitor] = []
        self.lobby = Lobby(address, join_code.code)
        self.page = PHONES[phone_game()]
        self._link, self._book, self._join_code = link, book, join_code
        self._snapshot = Snapshot.of(link)
        self._seating = Seating(book, self._snapshot.view)
        # The browsers whose latest request got a no.
        self._turned_down: set[str] = set()
        self._changed()

    @property
    def language(self) -> str:
        return language_in(self._snapshot.view.settings)

    def show(self, snapshot: Snapshot) -> None:
        self._snapshot, self._seating.view = snapshot, snapshot.view
        self._changed()
        self._await_reveal(snapshot)

    def show_address(self, address: str) -> None:
        self.lobby = self.lobby._replace(address=address)

    def follow_the_network(self, addresses: tuple[str, ...], hotspot: Hotspot | None) -> None:
        """A choice among the addresses stands until they change."""
        if addresses != self.lobby.addresses:
            self.show_address(addresses[0])
        self.lobby = self.lobby._replace(addresses=addresses, hotspot=hotspot)

    def show_lineup(self, tickets: frozenset[str] | None) -> None:
        self._seating.lineup = tickets
        self._changed()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        if all(other.browser != visitor.browser for other in self.visitors):
            self._seating.requests.pop(visitor.browser, None)
            self._turned_down.discard(visitor.browser)
        self._changed()

    def free(self, ticket: str) -> None:
        self._seating.free(ticket)
        self._changed()

    def answer(self, request: SeatRequest, yes: bool) -> None:
        """Nothing happens if the phone has since asked for something else, or gone."""
        requests = self._seating.requests
        for browser in [browser for browser in requests if requests[browser] == request]:
            if not yes:
                del requests[browser]
                self._turned_down.add(browser)
            elif news := self._seating.grant(browser):
                self._link.send(news)
        self._changed()

    def handle(self, visitor: Visitor, message: object) -> Json | None:
        """Returns any direct reply. The new state is sent separately."""
        browser, seating = visitor.browser, self._seating
        try:
            with speaking(self.language):
                match message:
                    case {
                        "type": "hello",
                        "token": str(token),
                        "code": str(code),
                        "name": str(name),
                    }:
                        self._admit(visitor, browser_of(token), code, name)
                    case {"type": "tap", "offer": str(offer), "revision": int(revision)} if browser:
                        self._tap(browser, offer, revision)
                        return None
                    case {"type": "sit", "seat": int(seat)} if browser:
                        seating.ask_for(browser, seat)
                    case {"type": "sit", "name": str(name)} if browser:
                        seating.sit(browser, name)
                    case {"type": "join"} if browser:
                        seating.ask_to_join(browser)
                    case {"type": "cancel"}:
                        seating.requests.pop(browser, None)
                    case {"type": "stand"}:
                        seating.stand(browser)
                    case _:
                        return None
        except CompanionError as refusal:
            return {"type": "refused", "reason": str(refusal)}
        self._turned_down.discard(browser)
        self._changed()
        return None

    def state(self, visitor: Visitor) -> Json | None:
        if not (browser := visitor.browser):
            return None
        seating, ticket = self._seating, self._book.ticket_of(browser)
        request, viewpoint, lineup = (
            seating.requests.get(browser),
            self._viewpoint(browser),
            seating.lineup,
        )
        with speaking(self.language):
            return {
                "type": "state",
                "language": self.language,
                "revision": self._snapshot.view.revision,
                "you": self._book.names.get(ticket or ""),
                "guests": [
                    {
                        "name": name,
                        "connected": here,
                        "no_room": not (lineup is None or held in lineup),
                    }
                    for held, name, here in self.lobby.guests
                ],
                "request": request and {"phone": request.phone},
                "turned_down": browser in self._turned_down,
                "may_join": seating.may_join(browser),
                "match": viewpoint and self.page.describe(viewpoint),
            }

    def _admit(self, visitor: Visitor, browser: str, code: str, name: str) -> None:
        if not self._seating.come_back(browser, name):
            if not code:
                raise CompanionError(_("This phone no longer has a seat."))
            self._join_code.admit(code, visitor.address)
        visitor.browser = browser

    def _tap(self, browser: str, offer: str, revision: int) -> None:
        viewpoint = self._viewpoint(browser)
        command = self.page.offers(viewpoint).get(offer) if viewpoint else None
        # The loop checks the revision again: this snapshot may already be behind.
        if command and revision == self._snapshot.view.revision:
            self._link.send(command, revision=revision)

    def _viewpoint(self, browser: str) -> Viewpoint | None:
        """None while the big screen shows a line-up, or some other game."""
        seating, (view, seats), now = self._seating, self._snapshot, self._link.clock.now
        seat = seating.seat_of(self._book.ticket_of(browser))
        match = seating.match if seat is None else seats[seat]
        if match is None or seating.lineup is not None:
            return None
        before, in_suspense = seating.held_before(browser), view.until_reveal(now) > 0
        return Viewpoint(match, seat, view.simulated, self.lobby, now, before, in_suspense)

    def _await_reveal(self, snapshot: Snapshot) -> None:
        """It brings no new view, so the phones must be told when it has come."""
        import asyncio  # Slow to import, and a table with no phones never needs it.

        if left := snapshot.view.until_reveal(self._link.clock.now):
            asyncio.get_running_loop().call_later(left / SECOND, self._reveal, snapshot)

    def _reveal(self, snapshot: Snapshot) -> None:
        if snapshot is self._snapshot:
            self.show(snapshot)

    def _changed(self) -> None:
        book, here = self._book, {visitor.browser for visitor in self.visitors}
        self.lobby = self.lobby._replace(
            guests=tuple(Guest(t, name, book.holders[t] in here) for t, name in book.names.items()),
            held=frozenset(book.holders),
            requests=tuple(self._seating.requests.values()),
        )
        for visitor in self.visitors:
            visitor.notify()
