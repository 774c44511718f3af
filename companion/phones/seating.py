"""The one way to a seat, in the line-up and in mid-match.

A phone gives a name. A name that the table does not know makes a new person, whose phone it is.
To be anybody else's phone, or to join a match that has begun, it needs a yes on the big screen.
A no holds for the whole device, as a private window is another browser at the same address.
A device may take a question back, but to do so twice in a short time counts as a no.
"""

import secrets
from collections.abc import Collection
from typing import Literal

from companion.art.badges import with_own_badge
from companion.core.clock import SECOND, Clock
from companion.core.corrections import HandOver
from companion.core.errors import CompanionError
from companion.core.names import check_name, same_name
from companion.core.people import People, Person
from companion.core.roster import Player
from companion.core.words import _
from companion.phones.guest_book import GuestBook
from companion.referee.match_view import MatchView
from companion.session.commands import Command
from companion.session.phones import PHONES, Guest, OpenLineup, SeatRequest, phone_game
from companion.session.view import View

WAIT_AFTER_A_NO = 30 * SECOND
# A full table, and as many again for the next match.
MOST_WAITING = 14


class Seating:
    """Its methods raise CompanionError with words for the phone."""

    def __init__(self, book: GuestBook, view: View, clock: Clock) -> None:
        self.book, self.view, self._clock = book, view, clock
        self.lineup: OpenLineup | None = None
        # By browser, the oldest first. A request outlasts a reload or a sleep.
        self._requests: dict[str, SeatRequest] = {}
        self._granted: dict[str, SeatRequest] = {}
        self._addresses: dict[str, str] = {}
        self._refused: set[str] = set()
        # By address.
        self._refused_at: dict[str, int] = {}
        self._cancelled_at: dict[str, int] = {}
        # The new people, until a line-up or a match stores them. One who got a no stays here with
        # no phone, so that the name needs a yes from then on.
        self._newcomers: dict[str, Person] = {}
        # The ids of the guests, in the order in which they came.
        self._arrivals: dict[str, None] = {}

    @property
    def match(self) -> MatchView[object] | None:
        match = self.view.match
        return match if match and match.game is phone_game() else None

    @property
    def in_play(self) -> MatchView[object] | None:
        """The match, unless it is over or the big screen is lining up another."""
        match = self.match
        return match if match and not (match.over or self.lineup) else None

    @property
    def browsers(self) -> tuple[str, ...]:
        """For each seat of the match, or nothing for one with no phone."""
        players = self.match.players if self.match else ()
        return tuple(self.book.browsers.get(player.person, "") for player in players)

    @property
    def requests(self) -> dict[str, SeatRequest]:
        return {
            browser: request._replace(has_seen_the_card=self._has_seen(browser, request.person))
            for browser, request in self._requests.items()
        }

    @property
    def players(self) -> list[Player]:
        """Those who are playing, or about to."""
        if match := self.in_play:
            return [match.players[seat] for seat in match.roster.present]
        return [*self.lineup.players] if self.lineup else []

    @property
    def _leavers(self) -> set[str]:
        match = None if self.lineup else self.match
        return {match.players[seat].person for seat in match.roster.gone} if match else set()

    def person(self, person_id: str) -> Person | None:
        return self.view.people.get(person_id) or self._newcomers.get(person_id)

    def owner_of(self, browser: str) -> Person | None:
        return self.person(self.book.owner_of(browser))

    def seat_of(self, person_id: str) -> int | None:
        seats = enumerate(self.match.players if self.match and person_id else ())
        return next((seat for seat, player in seats if player.person == person_id), None)

    def guests(self, connected: Collection[str]) -> tuple[Guest, ...]:
        persons = filter(None, map(self.person, self._arrivals))
        return tuple(
            Guest(each, self.book.browsers[each.id] in connected, each.id in self._leavers)
            for each in persons
        )

    def may_join(self, person_id: str) -> bool:
        match, seat = self.in_play, self.seat_of(person_id)
        return bool(match and match.roster.has_room and seat not in match.roster.present)

    def answer_for(self, browser: str) -> Literal["yes", "no", "late"] | None:
        """To its latest request. A yes is late if the match has ended or filled up meanwhile."""
        if browser in self._refused:
            return "no"
        if (request := self._granted.get(browser)) is None:
            return None
        person = request.person.id
        missed = request.joins and self.seat_of(person) is None and not self.may_join(person)
        return "late" if missed and not self.lineup else "yes"

    def follow(self, view: View, lineup: OpenLineup | None) -> None:
        """A phone is freed if its person is forgotten, or their name has gone to somebody else.

        So is a leaver's, once the next match is lined up or begun without them.
        """
        leavers = self._leavers if lineup or view.match_key != self.view.match_key else set()
        self.view, self.lineup = view, lineup
        for person_id in leavers - {player.person for player in self.players}:
            self.free(person_id)
        self._newcomers = {
            each.id: each
            for each in self._newcomers.values()
            if not (view.people.get(each.id) or self._is_anothers_name(each))
        }
        for person_id in [*self.book.browsers]:
            if self.person(person_id) is None:
                self.free(person_id)
        for browser, request in [*self._requests.items()]:
            if self.person(request.person.id) is None:
                self._close_request(browser)
        for browser, request in self._granted.items():
            if self.seat_of(request.person.id) is not None:
                self._granted[browser] = request._replace(joins=False)
        # To somebody who is playing, a no is old news.
        self._refused = {b for b in self._refused if not self._is_playing(self.book.owner_of(b))}

    def come_back(self, browser: str) -> bool:
        """Whether this browser is still somebody's phone."""
        if owner := self.owner_of(browser):
            self._arrivals.setdefault(owner.id)
        return owner is not None

    def sit(self, browser: str, address: str, typed: str) -> None:
        name, owner = check_name(typed), self.owner_of(browser)
        person = self.view.people.called(name) or People((*self._newcomers.values(),)).called(name)
        if owner and self._is_playing(owner.id) and person == owner:
            return
        if owner and (self._is_playing(owner.id) or person is None):
            words = _("This phone already has a seat, as {name}.")
            raise CompanionError(words.format(name=owner.name))
        if person is None:
            self._welcome(browser, address, Person.new(name))
        elif person != owner or self.may_join(person.id):
            self._ask(browser, address, person)

    def cancel(self, browser: str) -> None:
        if browser in self._requests:
            address = self._close_request(browser)
            if self._is_recent(self._cancelled_at.get(address)):
                self._refused_at[address] = self._clock.now
            self._cancelled_at[address] = self._clock.now

    def stand(self, browser: str) -> None:
        if not self._is_playing(owner := self.book.owner_of(browser)):
            self.cancel(browser)
            self.free(owner)

    def answer(self, shown: SeatRequest, yes: bool) -> Command | None:
        """Gives what the match must be told. An answer is for the question that was shown."""
        asking = (browser for browser, request in self.requests.items() if request == shown)
        if (browser := next(asking, None)) is None:
            return None
        person, address = shown.person, self._close_request(browser)
        if not yes:
            self._refused.add(browser)
            self._refused_at[address] = self._clock.now
            if person == shown.owner:  # Or the next line-up would seat them all the same.
                self._take_phone(person.id)
            return None
        self._give(person, browser)
        self._granted[browser] = shown
        match, seat = self.in_play, self.seat_of(person.id)
        if match and shown.joins and self.may_join(person.id):
            return with_own_badge(person, match.players, self.view.people).joining()
        if match and seat is not None and seat in match.roster.lent_to_robot - match.roster.gone:
            return HandOver(seat)
        return None

    def free(self, person_id: str) -> None:
        self._newcomers.pop(person_id, None)
        self._take_phone(person_id)

    def _close_request(self, browser: str) -> str:
        """Gives the address that it came from."""
        del self._requests[browser]
        return self._addresses.pop(browser)

    def _take_phone(self, person_id: str) -> None:
        self._granted.pop(self.book.browsers.get(person_id, ""), None)
        self._arrivals.pop(person_id, None)
        self.book.free(person_id)

    def _welcome(self, browser: str, address: str, newcomer: Person) -> None:
        if self._is_anothers_name(newcomer):
            raise CompanionError(_("{name} is playing already.").format(name=newcomer.name))
        if len(self._newcomers.keys() & self._arrivals) >= MOST_WAITING:
            raise CompanionError(_("Every seat is taken."))
        if browser in self._refused:
            self._wait_after_a_no(browser, address)
        self.cancel(browser)
        self._newcomers[newcomer.id] = newcomer
        self._give(newcomer, browser)

    def _give(self, person: Person, browser: str) -> None:
        if (earlier := self.book.owner_of(browser)) != person.id:
            self.free(earlier)
        self._granted.pop(self.book.browsers.get(person.id, ""), None)
        self.book.give(person.id, browser)
        self._arrivals.setdefault(person.id)

    def _ask(self, browser: str, address: str, person: Person) -> None:
        earlier, taken = self._requests.get(browser), {r.phone for r in self._requests.values()}
        if earlier and earlier.person != person:
            self.cancel(browser)
        self._wait_after_a_no(browser, address)
        if not earlier and len(taken) >= MOST_WAITING:
            raise CompanionError(_("Every seat is taken."))
        number = earlier.phone if earlier else secrets.choice([*{*range(10, 100)} - taken])
        self._granted.pop(browser, None)
        self._addresses[browser] = address
        self._requests[browser] = SeatRequest(
            number, person, self.owner_of(browser), self.may_join(person.id)
        )

    def _wait_after_a_no(self, browser: str, address: str) -> None:
        if self._is_recent(self._refused_at.get(address)):
            raise CompanionError(_("Wait half a minute before you ask again."))
        self._refused.discard(browser)

    def _is_recent(self, moment: int | None) -> bool:
        return moment is not None and self._clock.now - moment < WAIT_AFTER_A_NO

    def _has_seen(self, browser: str, person: Person) -> bool:
        match, seat = self.match, self.seat_of(person.id)
        return bool(
            match and seat is not None and PHONES[match.game].has_seen(match, browser, seat)
        )

    def _is_playing(self, person_id: str) -> bool:
        match = self.in_play
        return match is not None and self.seat_of(person_id) in match.roster.present

    def _is_anothers_name(self, newcomer: Person) -> bool:
        """A robot's too, and that of a player who has been forgotten."""
        seated = self.in_play.players if self.in_play else self.players
        others = [player.name for player in seated if player.person != newcomer.id]
        namesake = self.view.people.called(newcomer.name)
        return bool(namesake) or any(same_name(name, newcomer.name) for name in others)
