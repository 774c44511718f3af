"""Who sits where. A seat changes hands only with a yes on the big screen."""

import secrets

from companion.core.corrections import Join
from companion.core.errors import CompanionError
from companion.core.names import check_name
from companion.core.roster import Player
from companion.core.words import _
from companion.phones.guest_book import GuestBook
from companion.referee.match_view import MatchView
from companion.session.commands import Command
from companion.session.phones import PHONES, SeatRequest, phone_game, takes_a_phone, ticket_of
from companion.session.view import View


class Seating:
    """Its methods raise CompanionError with words for the phone."""

    def __init__(self, book: GuestBook, view: View) -> None:
        self.book, self.view = book, view
        # The tickets in the line-up, while the big screen shows one.
        self.lineup: frozenset[str] | None = None
        # By browser, the oldest first.
        self.requests: dict[str, SeatRequest] = {}

    @property
    def match(self) -> MatchView[object] | None:
        match = self.view.match
        return match if match and match.game is phone_game() else None

    def seat_of(self, ticket: str | None) -> int | None:
        return next((n for n, held in enumerate(self._tickets) if held == ticket), None)

    def held_before(self, browser: str) -> frozenset[int]:
        seats, key = range(len(self._players)), self.view.match_key
        return frozenset(
            seat for seat in seats if self.book.has_held(browser, key, seat, self._deal)
        )

    def may_join(self, browser: str) -> bool:
        match, ticket = self.match, self.book.ticket_of(browser)
        if not (match and ticket in self.book.names and self._in_play) or self._is_playing(ticket):
            return False
        return match.roster.has_room

    def come_back(self, browser: str, name: str) -> bool:
        """Whether this browser still holds a ticket. After a restart it brings its own name."""
        if (ticket := self.book.ticket_of(browser)) is None:
            return False
        if (seat := self.seat_of(ticket)) is not None:
            self.book.names[ticket] = self._players[seat].name
        elif ticket not in self.book.names:
            try:
                self.book.sign_in(ticket, name)
            except CompanionError:
                self.book.free(ticket)
        return ticket in self.book.names

    def sit(self, browser: str, name: str) -> None:
        """A name that has a seat already asks for that seat."""
        wanted = check_name(name).casefold()
        guests = [Player(known, phone=ticket) for ticket, known in self.book.names.items()]
        seated = filter(takes_a_phone, self._players if self._in_play else ())
        namesake = next((p for p in (*seated, *guests) if p.name.casefold() == wanted), None)
        ticket = self.book.ticket_of(browser)
        if namesake and ticket_of(namesake) == ticket:
            return
        if ticket:
            raise self._has_a_seat(ticket)
        if namesake:
            self._ask(browser, namesake)
        else:
            self.book.issue(browser, name, self._tickets)

    def ask_for(self, browser: str, seat: int) -> None:
        if (ticket := self.book.ticket_of(browser)) and self._is_playing(ticket):
            raise self._has_a_seat(ticket)
        if seat not in range(len(self._players)) or not takes_a_phone(self._players[seat]):
            raise CompanionError(_("That seat is taken."))
        self._ask(browser, self._players[seat])

    def ask_to_join(self, browser: str) -> None:
        if not self.may_join(browser):
            raise CompanionError(_("There is no seat left at this table."))
        self._ask(browser, None)

    def stand(self, browser: str) -> None:
        self.requests.pop(browser, None)
        if (ticket := self.book.ticket_of(browser)) and not self._is_playing(ticket):
            self.free(ticket)

    def grant(self, browser: str) -> Command | None:
        """Returns what the match must be told, if anything."""
        request, own = self.requests.pop(browser), self.book.ticket_of(browser)
        if request.player is None:
            return Join(request.asker, phone=own) if own else None
        wanted, match = ticket_of(request.player), self.match
        seat, has_seen = self.seat_of(wanted), self._has_seen(browser, request.player)
        for ticket in filter(None, (own, wanted)):
            self.free(ticket)
        self.book.give(wanted, browser, request.player.name)
        if match and seat is not None and has_seen:
            return PHONES[phone_game()].after_a_look(match, seat)
        return None

    def free(self, ticket: str) -> None:
        seat, browser = self.seat_of(ticket), self.book.holders.get(ticket)
        if browser and seat is not None:
            self.book.note_leaving(browser, self.view.match_key, seat, self._deal)
        self.book.free(ticket)

    def _ask(self, browser: str, player: Player | None) -> None:
        own = self.book.ticket_of(browser)
        has_seen = player is not None and self._in_play and self._has_seen(browser, player)
        earlier, taken = self.requests.get(browser), {r.phone for r in self.requests.values()}
        number = secrets.choice([n for n in range(10, 100) if n not in taken])
        asker = self.book.names.get(own or "", "")
        self.requests[browser] = SeatRequest(
            earlier.phone if earlier else number, asker, player, has_seen
        )

    def _has_seen(self, browser: str, player: Player) -> bool:
        """From any other seat, it saw this one's card."""
        seats = {*self.held_before(browser), self.seat_of(self.book.ticket_of(browser))}
        return bool(seats - {None, self.seat_of(ticket_of(player))})

    def _has_a_seat(self, ticket: str) -> CompanionError:
        words = _("This phone already has a seat, as {name}.")
        return CompanionError(words.format(name=self.book.names.get(ticket, "")))

    def _is_playing(self, ticket: str | None) -> bool:
        match = self.match
        return bool(match and self._in_play and self.seat_of(ticket) in match.roster.present)

    @property
    def _in_play(self) -> bool:
        return self.lineup is None and self.match is not None and not self.match.over

    @property
    def _players(self) -> tuple[Player, ...]:
        return self.match.players if self.match else ()

    @property
    def _tickets(self) -> list[str]:
        return [ticket_of(player) for player in self._players]

    @property
    def _deal(self) -> int:
        return PHONES[phone_game()].deal(self.match) if self.match else 0
