"""The stored matches that are not on the table: which are unfinished, and which came last."""

from companion.core.corrections import EndMatch
from companion.journal.journal import Journal
from companion.journal.rows import Entry
from companion.session.view import Unfinished


class Shelf:
    def __init__(self, journal: Journal, simulated: bool) -> None:
        self._journal, self._simulated = journal, simulated
        # Its value is the id of the match last resumed, and of the newest match at that time.
        self._key = "carried-on-simulated" if simulated else "carried-on"
        self._unfinished: tuple[Unfinished, ...] | None = None

    def unfinished(self, on_table: Entry | None) -> tuple[Unfinished, ...]:
        """The match on the table first, and then the newest."""
        if self._unfinished is None:
            self._unfinished = tuple(
                Unfinished(
                    found.id,
                    found.started,
                    found.header.game,
                    found.players,
                    tuple(found.scores),
                )
                for found in self._journal.unfinished(simulated=self._simulated)
            )
        if on_table is None or on_table.id is None:
            return self._unfinished
        others = tuple(match for match in self._unfinished if match.id != on_table.id)
        game, state = on_table.match.header.game, on_table.match.state
        players = state.roster.players
        own = Unfinished(on_table.id, on_table.started, game, players, state.scores, on_table=True)
        return others if state.winners else (own, *others)

    def look_again(self) -> None:
        self._unfinished = None

    def resume(self, match_id: int) -> Entry | None:
        """To carry on with it. From now on it is the last one played."""
        newest = self._journal.latest(simulated=self._simulated)
        if entry := self._load(match_id):
            self._journal.remember(self._key, [match_id, newest and newest.id])
        return entry

    def last_played(self, before: Entry | None = None) -> Entry | None:
        newest = self._journal.latest(simulated=self._simulated, before=before)
        match self._journal.settings.get(self._key):
            case [int(resumed), int(newest_then)] if newest and newest.id == newest_then:
                return self._load(resumed) or newest
        return newest

    def end(self, match_id: int) -> None:
        entry = self._load(match_id)
        if entry and not entry.match.state.winners:
            records = entry.match.records
            entry.match.apply(EndMatch(), records[-1].played if records else 0)
            self._journal.save(entry)
        self.look_again()

    def _load(self, match_id: int) -> Entry | None:
        if entry := self._journal.load(match_id):
            # Other matches have come between, so undo no longer reaches the one before it.
            entry.rematch = False
        return entry
