"""Everybody who is connected, and what each may see and do. It runs in the server's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, cast

from companion.core.errors import CompanionError
from companion.core.game import Player
from companion.core.words import _
from companion.phones.guard import JoinCode
from companion.phones.guest_book import GuestBook
from companion.referee.view import MatchView
from companion.session.phones import PHONES, Guest, Json, Lobby, phone_game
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
    # Whether it has given the code or a token. Until then it is told nothing.
    admitted: bool = False
    ticket: str | None = None


class Room:
    def __init__(self, link: Link, book: GuestBook, join_code: JoinCode, address: str) -> None:
        self.visitors: list[Visitor] = []
        self.lobby = Lobby(address, join_code.code)
        self.page = PHONES[phone_game()]
        self._link, self._book, self._join_code = link, book, join_code
        self._snapshot = Snapshot.of(link)
        self._changed()

    def show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._changed()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self._changed()

    def free(self, ticket: str) -> None:
        self._book.free(ticket)
        for visitor in self.visitors:
            if visitor.ticket == ticket:
                visitor.ticket = None
        self._changed()

    def handle(self, visitor: Visitor, message: object) -> Json | None:
        """Returns any direct reply. The new state is sent separately."""
        try:
            match message:
                case {"type": "tap", "offer": str(offer), "revision": int(revision)}:
                    self._tap(visitor, offer, revision)
                    return None
                case {"type": "join", "code": str(code)}:
                    self._join_code.admit(code, visitor.address)
                    visitor.admitted = True
                case {"type": "resume", "token": str(token), "name": str(name)} if (
                    not visitor.ticket
                ):
                    return self._resume(visitor, token, name)
                case {"type": "sit"} if visitor.admitted and not visitor.ticket:
                    return self._sit(visitor, cast(Json, message))
                case {"type": "stand"} if visitor.ticket and self._seat(visitor) is None:
                    self.free(visitor.ticket)
                case _:
                    return None
        except CompanionError as refusal:
            return {"type": "refused", "reason": str(refusal)}
        self._changed()
        return None

    def state(self, visitor: Visitor) -> Json | None:
        if not visitor.admitted:
            return None
        view, seat = self._snapshot.view, self._seat(visitor)
        match = self._match(seat)
        now = self._link.clock.now
        return {
            "type": "state",
            "revision": view.revision,
            "you": self._book.names.get(visitor.ticket or ""),
            "guests": [{"name": g.name, "connected": g.connected} for g in self.lobby.guests],
            "match": match and self.page.describe(match, seat, view.simulated, self.lobby, now),
        }

    def _tap(self, visitor: Visitor, offer: str, revision: int) -> None:
        view, seat = self._snapshot.view, self._seat(visitor)
        match = self._match(seat)
        command = self.page.offers(match, seat, view.simulated).get(offer) if match else None
        # The loop checks the revision again: this snapshot may already be behind.
        if command and revision == view.revision:
            self._link.send(command, revision=revision)

    def _resume(self, visitor: Visitor, token: str, name: str) -> Json | None:
        if (ticket := self._book.recognise(token)) is None:
            return {"type": "unseated"}
        if seated := [player for player in self._players if player.phone == ticket]:
            self._book.names[ticket] = seated[0].name
        elif ticket not in self._book.names:
            try:
                self._book.sign_in(ticket, name)
            except CompanionError:
                return {"type": "unseated"}
        visitor.admitted, visitor.ticket = True, ticket
        self._changed()
        return None

    def _sit(self, visitor: Visitor, request: Json) -> Json:
        match request:
            case {"seat": int(seat)} if seat in range(len(self._players)):
                token = self._book.claim(self._players[seat])
                visitor.ticket = self._players[seat].phone
            case {"name": str(name)}:
                visitor.ticket, token = self._book.issue(name, self._players)
            case _:
                raise CompanionError(_("That seat is taken."))
        self._changed()
        return {"type": "seated", "token": token}

    def _match(self, seat: int | None) -> MatchView[object] | None:
        view, seats = self._snapshot
        match = view.match if seat is None else seats[seat]
        return match if match and match.game is phone_game() else None

    @property
    def _players(self) -> tuple[Player, ...]:
        match = self._match(None)
        return match.players if match else ()

    def _seat(self, visitor: Visitor) -> int | None:
        seats = (n for n, player in enumerate(self._players) if player.phone == visitor.ticket)
        return next(seats, None) if visitor.ticket else None

    def _changed(self) -> None:
        here = {visitor.ticket for visitor in self.visitors}
        guests = tuple(Guest(t, name, t in here) for t, name in self._book.names.items())
        self.lobby = self.lobby._replace(guests=guests, held=frozenset(self._book.holders))
        for visitor in self.visitors:
            visitor.notify()
