"""Playing matches, one after another."""

from dataclasses import replace
from typing import Any

from companion.classroom.review import review_of
from companion.core.corrections import EndMatch
from companion.core.game import Header
from companion.journal.journal import Journal
from companion.journal.rows import Entry
from companion.referee.base import REFEREES, Referee
from companion.referee.inputs import Input, Pause, Press
from companion.referee.match_view import Ruling
from companion.referee.rulings import no_match, ruling_on
from companion.sensing.events import Event
from companion.sensing.sensor import Sensor
from companion.sensing.signals import Button
from companion.session.activity import Activity
from companion.session.commands import (
    CarryOn,
    Command,
    EndUnfinished,
    Enrol,
    Examine,
    PutBack,
    SkipShow,
    Start,
)
from companion.session.lost_pieces import LostPieces
from companion.session.shelf import Shelf
from companion.session.view import View


class Matches(Activity):
    def __init__(self, journal: Journal, sensor: Sensor, simulated: bool) -> None:
        self.referee: Referee[Any] | None = None
        self._journal, self._sensor, self._simulated = journal, sensor, simulated
        self._entry: Entry | None = None
        self._lost = LostPieces(journal, simulated)
        self._shelf = Shelf(journal, simulated)
        # For the match on the table, by the kind of team game that it has been.
        self._to_beat: dict[str, int | None] = {}
        # Added to the number of records, so that the revision keeps rising from match to match.
        self._revision_base = 0

    @property
    def revision(self) -> int:
        return self._revision_base + (len(self._entry.match.records) if self._entry else 0)

    @property
    def entry(self) -> Entry | None:
        return self._entry

    def forget(self, name: str, now: int) -> bool:
        """Says whether the name could be erased."""
        self.save()
        forgotten = self._journal.forget(name)
        self._shelf.look_again()
        if self._entry and self.referee and self.referee.match is not self._entry.match:
            self._open(self._entry, now, paused=True)
        return forgotten

    def reopen_latest(self, now: int) -> None:
        if entry := self._shelf.last_played():
            self._open(entry, now, paused=True)

    def save(self) -> None:
        if self._entry:
            self._journal.save(self._entry)

    def hides(self, piece: str) -> bool:
        return self.referee is not None and self.referee.hides(piece)

    def obey(self, command: Command, now: int) -> None:
        if isinstance(command, Start):
            self._begin(command.header, now, rematch=False)
        elif isinstance(command, CarryOn):
            self._carry_on(command.match, now)
        elif isinstance(command, EndUnfinished):
            self._end(command.match, now)
        elif isinstance(command, SkipShow) and self.referee:
            self.referee.reveal_at = 0
        elif isinstance(command, PutBack):
            self._lost.put_back(command.piece)
        elif isinstance(command, Enrol | Examine) and self.referee:
            self.referee.handle(Pause(), now)

    def take(self, event: Input | Event, now: int) -> Ruling:
        """OK at a match's end begins the rematch, and undo at a rematch's start goes back."""
        if self._entry is None or self.referee is None:
            return no_match()
        match, running = self._entry.match, not self.referee.paused
        if running and event == Press(Button.OK) and match.state.winners:
            self._begin(match.rematch(), now, rematch=True)
        else:
            if running and event == Press(Button.UNDO) and self._entry.rematch and not match.steps:
                self._go_back(self._entry, now)
            retired = self.referee.match.retired
            self.referee.handle(event, now)
            self._lost.follow(self.referee.match.header, retired, self.referee.match.retired)
        return ruling_on(event, self.referee)

    def next_deadline(self, now: int) -> int | None:
        return self.referee.deadline if self.referee else None

    def tick(self, now: int) -> Ruling:
        assert self.referee
        self.referee.tick(now)
        return ruling_on(None, self.referee)

    def show(self, view: View) -> View:
        view = replace(view, retired=self._lost.all, unfinished=self._shelf.unfinished(self._entry))
        if (referee := self.referee) is None or self._entry is None:
            return view
        at_rest = referee.between_games or referee.paused
        review = review_of(referee.match.header, referee.state) if at_rest else None
        key = f"{self._entry.id}/{self._entry.started}"
        coached, to_beat = referee.match.header.coached, self._moves_to_beat(self._entry)
        view = replace(view, coached=coached, moves_to_beat=to_beat)
        return replace(
            view, revision=self.revision, match_key=key, match=referee.view(), review=review
        )

    def _moves_to_beat(self, entry: Entry) -> int | None:
        header = entry.match.header
        if (team := header.game.team_score(header.options, entry.match.state)) is None:
            return None
        if team.kind not in self._to_beat:
            self._to_beat[team.kind] = self._journal.fewest_moves(team.kind, besides=entry)
        return self._to_beat[team.kind]

    def _carry_on(self, match_id: int, now: int) -> None:
        self.save()
        on_table = self._entry and self._entry.id == match_id
        if entry := self._entry if on_table else self._shelf.resume(match_id):
            self._open(entry, now, paused=True)

    def _end(self, match_id: int, now: int) -> None:
        if self._entry and self.referee and self._entry.id == match_id:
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
        self._revision_base, self._entry = self.revision + 1 - len(entry.match.records), entry
        self._shelf.look_again()
        self._to_beat.clear()
        referee = REFEREES[entry.match.header.game]
        self.referee = referee(entry.match, self._sensor, now, paused=paused)
