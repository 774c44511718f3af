"""Playing matches, one after another, with their referee and their robots."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from companion.classroom.ballot_box import BallotBox
from companion.classroom.guesses import whole_review
from companion.core.ballots import Ballot, CloseVote
from companion.core.corrections import EndMatch, Join
from companion.core.game import Header
from companion.core.names import same_name
from companion.core.people import Person
from companion.core.roster import Roster
from companion.journal.journal import Journal
from companion.journal.rows import Entry
from companion.referee.base import REFEREES, Referee
from companion.referee.inputs import Input, Pause, Press
from companion.referee.match_view import Ruling
from companion.referee.rulings import no_match, ruling_on
from companion.sensing.events import Event
from companion.sensing.sensor import Sensor
from companion.sensing.signals import Button
from companion.session.commands import (
    CarryOn,
    Command,
    EndUnfinished,
    HoldClock,
    PutBack,
    SkipShow,
    Start,
)
from companion.session.line_up import LINE_UP, as_stored
from companion.session.robot_seats import RobotSeats
from companion.session.shelf import LostPieces, Shelf
from companion.session.teaching import Teaching
from companion.session.timeline import Timer
from companion.session.view import View


class Playing:
    def __init__(
        self, journal: Journal, sensor: Sensor, simulated: bool, send: Callable[[Command], None]
    ) -> None:
        """The robots' moves go through `send`, as anybody's do."""
        self.entry: Entry | None = None
        self.referee: Referee[Any] | None = None
        self.teaching = Teaching(journal)
        self._journal, self._sensor, self._simulated = journal, sensor, simulated
        self._lost = LostPieces(journal, simulated)
        self._shelf = Shelf(journal, simulated)
        self._robots = RobotSeats(send, simulated)
        self._votes: BallotBox | None = None
        # For the match on the table, by the kind of team game that it has been.
        self._to_beat: dict[str, int | None] = {}
        # Added to the match's own, so that the revision keeps rising from match to match.
        self._revision_base = 0

    @property
    def revision(self) -> int:
        return self._revision_base + (self.entry.match.revision if self.entry else 0)

    def forget(self, name: str, now: int) -> bool:
        """Says whether the name could be erased."""
        self.save()
        forgotten = self._journal.forget(name)
        self._follow_names(now)
        return forgotten

    def keep(self, persons: Iterable[Person], now: int) -> None:
        self.save()  # The journal renames the copy of a match that it saw last.
        self._journal.keep(persons)
        self._follow_names(now)

    def _follow_names(self, now: int) -> None:
        self._shelf.look_again()
        if self.entry and self.referee and self.referee.match is not self.entry.match:
            self._open(self.entry, now, paused=True)

    def reopen_latest(self, now: int) -> None:
        if entry := self._shelf.last_played():
            self._open(entry, now, paused=True)

    def take_over_from(self, other: "Playing", now: int) -> None:
        """Only one table has a match at a time, so that the other may end or rename any."""
        other.save()
        self._revision_base = other.revision + 1
        other.entry = other.referee = None
        self._shelf.look_again()
        self.reopen_latest(now)

    def save(self) -> None:
        if self.entry:
            self._journal.save(self.entry)

    def hides(self, piece: str) -> bool:
        return self.referee is not None and self.referee.hides(piece)

    def pause(self, now: int) -> None:
        if self.referee:
            self.referee.handle(Pause(), now)

    def count(self, note: Ballot | CloseVote, now: int) -> None:
        if self.referee and self._votes and self._votes.accepts(note):
            self.referee.handle(note, now)

    def on_command(self, command: Command, now: int) -> None:
        match command:
            case Start(header):
                self._begin(header, now, rematch=False)
            case CarryOn(match_id):
                self._carry_on(match_id, now)
            case EndUnfinished(match_id):
                self._end(match_id, now)
            case SkipShow() if self.referee:
                self.referee.reveal_at = 0
            case HoldClock(held) if self.referee:
                self.referee.hold_clock(held, now)
            case PutBack(piece):
                self._lost.put_back(piece)

    def on_input(self, event: Input | Event, now: int) -> Ruling:
        """OK at a match's end begins the rematch, and undo at a rematch's start goes back."""
        if self.entry is None or self.referee is None:
            return no_match()
        match, running = self.entry.match, not self.referee.paused
        if isinstance(event, Ballot | CloseVote):
            self.count(event, now)
        elif running and event == Press(Button.OK) and match.state.over:
            self._begin(match.rematch(), now, rematch=True)
        else:
            if running and event == Press(Button.UNDO) and self.entry.rematch and not match.steps:
                self._go_back(self.entry, now)
            retired, roster = self.referee.match.retired, self.referee.state.roster
            named = self.referee.match.named
            if isinstance(event, Join):
                event = self._recognised(event, roster)
            self.referee.handle(event, now)
            self._follow_roster(self.referee.match.header, roster, self.referee.state.roster)
            self._lost.follow(self.referee.match.header, retired, self.referee.match.retired)
            self.teaching.follow(event, named, self.referee.match.named)
        return ruling_on(event, self.referee)

    def timers(self, now: int) -> list[Timer]:
        """Ask after every change."""
        if self.referee is None:
            return []
        timers = []
        if (deadline := self.referee.deadline) is not None:
            timers.append(Timer(deadline, self._tick))
        if move := self._robots.plan(self.referee, self.revision, now):
            timers.append(move)
        return timers

    def show(self, view: View) -> View:
        view = replace(self._robots.show(view), revision=self.revision)
        view = replace(view, retired=self._lost.all, unfinished=self._shelf.unfinished(self.entry))
        if (referee := self.referee) is None or self.entry is None:
            return view
        at_rest = referee.between_games or referee.paused
        review = whole_review(referee.match, self._votes) if at_rest else None
        key = f"{self.entry.id}/{self.entry.started}"
        coached, to_beat = referee.match.header.coached, self._moves_to_beat(self.entry)
        view = replace(view, coached=coached, moves_to_beat=to_beat)
        view = replace(view, vote=self._votes.view() if self._votes else None)
        return replace(view, match_key=key, match=referee.view(), review=review)

    def _recognised(self, join: Join, roster: Roster) -> Join:
        """Whoever has a seat in this match is found there first, be it a robot's."""
        for player in roster.players:
            if player.person == join.person != "" or same_name(player.name, join.name):
                return replace(join, name=player.name, badge=player.badge, person=player.person)
        return self._journal.people.recognised(join)

    def _follow_roster(self, header: Header, before: Roster, after: Roster) -> None:
        """A latecomer is stored, and so is a change of help, or its undoing.

        The next line-up has whoever is at the table now.
        """
        self._journal.meet(after.players[len(before.players) :])
        for was, player in zip(before.players, after.players, strict=False):
            if was.helped != player.helped and (person := self._journal.people.get(player.person)):
                self._journal.keep([person._replace(helped=player.helped)])
        if before.present != after.present and not (after.ended_early or header.lesson):
            seated = (after.players[seat] for seat in after.present)
            self._journal.remember(LINE_UP, as_stored(header.game, seated))

    def _tick(self, now: int) -> Ruling:
        assert self.referee
        self.referee.tick(now)
        return ruling_on(None, self.referee)

    def _moves_to_beat(self, entry: Entry) -> int | None:
        header = entry.match.header
        if (team := header.game.team_score(header.options, entry.match.state)) is None:
            return None
        if team.kind not in self._to_beat:
            self._to_beat[team.kind] = self._journal.fewest_moves(team.kind, besides=entry)
        return self._to_beat[team.kind]

    def _carry_on(self, match_id: int, now: int) -> None:
        self.save()
        on_table = self.entry and self.entry.id == match_id
        if entry := self.entry if on_table else self._shelf.resume(match_id):
            self._open(entry, now, paused=True)

    def _end(self, match_id: int, now: int) -> None:
        if self.entry and self.referee and self.entry.id == match_id:
            self.referee.handle(EndMatch(), now)
        else:
            self._shelf.end(match_id)

    def _go_back(self, rematch: Entry, now: int) -> None:
        if earlier := self._shelf.last_played(before=rematch):
            self._journal.discard(rematch)
            self._open(earlier, now, paused=False)

    def _begin(self, header: Header, now: int, rematch: bool) -> None:
        self.save()
        header = replace(header, retired=self._lost.missing_from(header))
        if header.coached and self._journal.has_played(header.game, simulated=self._simulated):
            header = replace(header, coached=False)
        entry = self._journal.begin(header, simulated=self._simulated, rematch=rematch)
        self._open(entry, now, paused=False)

    def _open(self, entry: Entry, now: int, paused: bool) -> None:
        self._revision_base, self.entry = self.revision + 1 - entry.match.revision, entry
        self._votes = BallotBox(entry.match) if entry.match.header.lesson else None
        self._shelf.look_again()
        self._to_beat.clear()
        referee = REFEREES[entry.match.header.game]
        self.referee = referee(entry.match, self._sensor, now, paused=paused)
