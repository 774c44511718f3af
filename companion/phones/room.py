"""Everybody who is connected, and what each may see and do. It runs in the server's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.art.badges import with_badges
from companion.core.clock import never_held
from companion.core.errors import CompanionError
from companion.core.words import _, language_in, speaking
from companion.phones.guard import JoinCode
from companion.phones.guest_book import GuestBook, browser_of
from companion.phones.seating import Seating
from companion.phones.taps import Taps
from companion.referee.match_view import MatchView
from companion.session.commands import HoldClock
from companion.session.phones import (
    PHONES,
    Hotspot,
    Json,
    Lobby,
    OpenLineup,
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
    # Empty, and told nothing, until it has given the code or shown that it is somebody's phone.
    browser: str = ""


class Room:
    def __init__(self, link: Link, book: GuestBook, join_code: JoinCode, address: str) -> None:
        self.visitors: list[Visitor] = []
        self.lobby = Lobby(address, join_code.code)
        self.page = PHONES[phone_game()]
        self._link, self._join_code = link, join_code
        self._snapshot = Snapshot.of(link)
        self._seating = Seating(book, self._snapshot.view, never_held(link.clock))
        self.taps = Taps(never_held(link.clock))
        # The match before the one on the table, if the phones saw it end.
        self._earlier: MatchView[object] | None = None
        # By browser: the tap that was taken at this revision, and the latest that came second.
        self._in_the_race: dict[str, tuple[str, str]] = {}
        self._beaten: dict[str, str] = {}
        self.show(self._snapshot)

    @property
    def language(self) -> str:
        return language_in(self._snapshot.view.settings)

    def words(self) -> dict[str, str]:
        return self.page.words()

    def stamped(self, message: Json) -> Json:
        return message | {"at": self.taps.stamp}

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.view.match_key != self._snapshot.view.match_key:
            match = self._seating.match
            self._earlier = match if match and match.over else None
        has_moved = snapshot.view.revision != self._snapshot.view.revision
        self._snapshot = snapshot
        self._seating.follow(snapshot.view, self._seating.lineup)
        if has_moved:
            self._judge_the_race()
        self.refresh()

    def show_address(self, address: str) -> None:
        self.lobby = self.lobby._replace(address=address)

    def follow_the_network(self, addresses: tuple[str, ...], hotspot: Hotspot | None) -> None:
        """A choice among the addresses stands until they change."""
        if addresses != self.lobby.addresses:
            self.show_address(addresses[0])
        self.lobby = self.lobby._replace(addresses=addresses, hotspot=hotspot)

    def show_lineup(self, lineup: OpenLineup | None) -> None:
        self._seating.follow(self._snapshot.view, lineup)
        self.refresh()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self.refresh()

    def free(self, person: str) -> None:
        self._seating.free(person)
        self.refresh()

    def answer(self, request: SeatRequest, yes: bool) -> None:
        if news := self._seating.answer(request, yes):
            self._link.send(news)
        self.refresh()

    def handle(self, visitor: Visitor, message: object) -> Json | None:
        """Returns any direct reply. The new state is sent separately."""
        browser, seating = visitor.browser, self._seating
        try:
            with speaking(self.language):
                match message:
                    case {"type": "hello", "token": str(token), "code": str(code), **rest}:
                        self._admit(visitor, browser_of(token), code, rest.get("typed") is True)
                    case _ if not browser:
                        return None
                    case {
                        "type": "tap",
                        "id": str(tap),
                        "offer": str(offer),
                        "revision": int(revision),
                        "at": int(stamp),
                    }:
                        if (taken := self.taps.was_taken(browser, tap)) is None:
                            is_fresh = self.taps.is_fresh(stamp)
                            taken = is_fresh and self._tap(browser, tap, offer, revision)
                            self.taps.note(browser, tap, taken)
                        return {"type": "tapped", "id": tap, "taken": taken}
                    case {"type": "sit", "name": str(name)}:
                        seating.sit(browser, visitor.address, name)
                    case {"type": "cancel"}:
                        seating.cancel(browser)
                    case {"type": "stand"}:
                        seating.stand(browser)
                    case _:
                        return None
        except CompanionError as refusal:
            self.refresh()  # Its earlier request may have gone.
            return {"type": "refused", "reason": str(refusal)}
        self.refresh()
        return None

    def state(self, visitor: Visitor) -> Json | None:
        if not (browser := visitor.browser):
            return None
        seating, viewpoint = self._seating, self._viewpoint(browser)
        owner, request = seating.owner_of(browser), seating.requests.get(browser)
        chosen = seating.lineup or seating.match
        with speaking(self.language):
            return {
                "type": "state",
                "language": self.language,
                "revision": self._snapshot.view.revision,
                "beaten": self._beaten.get(browser),
                "you": owner and owner.name,
                "guests": [
                    {"name": person.name, "connected": here, "no_room": self._no_room(person.id)}
                    for person, here, _has_left in self.lobby.guests
                ],
                "open_seats": [
                    {"name": player.name, "badge": player.badge}
                    for player in with_badges(seating.players)
                    if seating.person(player.person)
                    and self.lobby.state_of(player.person) != "here"
                ],
                "request": request and {"phone": request.phone},
                "answer": seating.answer_for(browser),
                "may_join": bool(owner and seating.may_join(owner.id)),
                "game": self.page.introduce(chosen.options if chosen else {}, self._finished),
                "match": viewpoint and self.page.describe(viewpoint),
            }

    def refresh(self) -> None:
        """Bring the match, the big screen and every phone up to date."""
        seating, view = self._seating, self._snapshot.view
        self.lobby = self.lobby._replace(
            guests=seating.guests(connected={visitor.browser for visitor in self.visitors}),
            held=frozenset(seating.book.browsers),
            requests=tuple(seating.requests.values()),
        )
        match = None if view.enrolment or view.checkup else seating.in_play
        if match and self.page.browsers(match) != seating.browsers:
            self._link.send(self.page.record(seating.browsers), revision=view.revision)
        if view.match and view.match.clock_held != bool(self.lobby.requests):
            self._link.send(HoldClock(bool(self.lobby.requests)))
        for visitor in self.visitors:
            visitor.notify()

    def _admit(self, visitor: Visitor, browser: str, code: str, typed: bool) -> None:
        if not self._seating.come_back(browser):
            if not code:
                raise CompanionError(_("This phone no longer has a seat."))
            self._join_code.admit(code, visitor.address, typed)
        visitor.browser = browser

    def _tap(self, browser: str, tap: str, offer: str, revision: int) -> bool:
        viewpoint = self._viewpoint(browser)
        command = self.page.offers(viewpoint).get(offer) if viewpoint else None
        if command is None or revision != self._snapshot.view.revision:
            return False
        # The loop checks the revision again: this snapshot may already be behind.
        self._link.send(command, revision=revision)
        self._in_the_race[browser] = tap, offer
        return True

    def _judge_the_race(self) -> None:
        """Only the room sees every view. A slow phone may never be sent this one."""
        match, taps, self._in_the_race = self._seating.match, self._in_the_race, {}
        for browser, (tap, offer) in taps.items():
            if match and self.page.was_beaten(offer, match):
                self._beaten[browser] = tap

    def _viewpoint(self, browser: str) -> Viewpoint | None:
        """None while the big screen shows a line-up, or some other game."""
        seating, (view, seats), now = self._seating, self._snapshot, self._link.clock.now
        seat, match = seating.seat_of(seating.book.owner_of(browser)), seating.match
        if match is None or seating.lineup:
            return None
        if seat is not None and self.page.browsers(match)[seat] == browser:
            match = seats[seat] or match
        in_suspense = view.until_reveal(now) > 0
        return Viewpoint(
            match, seat, view.simulated, self.lobby, now, browser, in_suspense, self._earlier
        )

    def _no_room(self, person: str) -> bool:
        players = self._seating.lineup.players if self._seating.lineup else ()
        is_full = len(players) >= phone_game().player_counts[-1]
        return is_full and all(player.person != person for player in players)

    @property
    def _finished(self) -> MatchView[object] | None:
        """The match on the table, if it is over and its result is out."""
        match, view = self._seating.match, self._snapshot.view
        is_out = self._seating.lineup or not view.until_reveal(self._link.clock.now)
        return match if match and match.over and is_out else None
