"""Leafing through the album. Nothing is read until it is opened."""

from collections.abc import Iterable
from dataclasses import replace

from companion.classroom.guesses import whole_review
from companion.classroom.review import Review
from companion.core.clock import SECOND, Clock
from companion.core.words import _
from companion.journal import listing
from companion.journal.journal import Journal
from companion.journal.rows import Outcome
from companion.referee.inputs import Input
from companion.referee.match_view import Ruling
from companion.sensing.events import Event
from companion.session.album.pages import (
    MATCHES_A_PAGE,
    AlbumView,
    Browse,
    CloseAlbum,
    LookBack,
    PastMatch,
    Section,
    Standing,
)
from companion.session.album.standings import counts, standings
from companion.session.commands import CarryOn, Command, EndUnfinished
from companion.session.observers import Observer
from companion.session.playing import Playing
from companion.session.view import View

_LONGEST_BREAK = 6 * 60 * 60 * SECOND


class Evening:
    """The matches played since the program started, or since a long break.

    The date cannot tell: with no network, a Pi's clock goes on from where it was switched off.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._matches: set[int] = set()
        self._last_played = 0

    def note(self, match_id: int) -> None:
        self._matches = self.matches
        self._matches.add(match_id)
        self._last_played = self._clock.now

    @property
    def matches(self) -> set[int]:
        return self._matches if self._clock.now - self._last_played < _LONGEST_BREAK else set()


class Album(Observer):
    def __init__(self, journal: Journal, playing: Playing, clock: Clock) -> None:
        self._journal, self._playing = journal, playing
        self.evening = Evening(clock)
        self._open: AlbumView | None = None

    def on_ruling(self, event: Input | Event | None, ruling: Ruling) -> None:
        entry = self._playing.entry
        if event and entry and entry.id and not entry.match.state.over:
            self.evening.note(entry.id)

    def on_command(self, command: Command) -> None:
        match command:
            case Browse(section, page):
                self._open = self._read(section, page)
            case CloseAlbum() | CarryOn():
                self._open = None
            case EndUnfinished() if self._open:
                self._open = self._read(self._open.section, self._open.page)
            case LookBack(match_id) if self._open:
                review = self._review(match_id)
                notice = None if review else _("This match has no review.")
                self._open = replace(self._open, reviewed=match_id, review=review, notice=notice)

    def after_forgetting(self, erased: bool) -> None:
        notice = None if erased else _("The name could not be erased. Try again later.")
        self._open = replace(self._read(Section.PLAYERS, 0), notice=notice)

    def show(self, view: View) -> View:
        return replace(view, album=self._open) if self._open else view

    def _read(self, section: Section | None, page: int) -> AlbumView:
        if section is Section.PLAYERS:
            return AlbumView(section, standings=self._everybody())
        if section is not Section.MATCHES and ((tally := self._tonight()) or section):
            return AlbumView(Section.TONIGHT, standings=tally)
        skipped, wanted = page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1
        found = self._journal.look(listing.finished, skipped, wanted) or []
        shown = tuple(map(_past_match, found[:MATCHES_A_PAGE]))
        return AlbumView(Section.MATCHES, page, shown, has_older=len(found) == wanted)

    def _remembered(self, found: Iterable[Outcome]) -> list[Standing]:
        known = self._journal.people
        return [
            each for each in standings(found) if each.player.robot or known.get(each.player.person)
        ]

    def _everybody(self) -> tuple[Standing, ...]:
        """Even those who only gave their names, so that they too can be forgotten."""
        found = self._remembered(self._journal.look(listing.every_match) or ())
        people = {each.player.person: each for each in found if each.player.person}
        for person in self._journal.people.everybody:
            if person.has_own_name:
                people.setdefault(person.id, Standing(person.player(), 0, 0, 0, ()))
        return tuple(people.values())

    def _tonight(self) -> tuple[Standing, ...]:
        found = self._journal.look(listing.these, self.evening.matches) or ()
        played = self._remembered(filter(counts, found))
        return tuple(sorted(played, key=lambda each: -each.wins))

    def _review(self, match_id: int) -> Review | None:
        match = self._journal.look(listing.replayed, match_id)
        if match is None or not match.state.over:
            return None
        review = whole_review(match)
        return review if review.chapters else None


def _past_match(found: Outcome) -> PastMatch:
    scores, winners = tuple(found.scores), tuple(found.winners)
    game, players = found.header.game, found.players
    return PastMatch(found.id, found.started, game, players, scores, winners, found.team_moves)
