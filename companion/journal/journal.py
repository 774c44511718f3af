"""The journal as play uses it: every change is committed at once, and no trouble stops the game.

What cannot be written waits in memory, and goes out with the next change that can.
"""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from companion.core.game import Game, Header
from companion.core.match import Match
from companion.core.people import People, Person
from companion.core.roster import Player
from companion.core.words import _
from companion.journal import listing, rows
from companion.journal.memory import Memory
from companion.journal.recovery import DAMAGED_MATCH, Note
from companion.journal.rows import Entry, Outcome
from companion.journal.storage import Storage
from companion.journal.tables import MATCHES

P = ParamSpec("P")
T = TypeVar("T")


class Journal:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, nothing outlives the process. Refuses a folder in use or too new."""
        self.folder = folder
        self._memory = Memory()
        self._storage = Storage(folder, self._memory)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until the second copy has everything."""
        self._storage.close()

    def reopened(self) -> "Journal":
        """As after a power cut: only what was committed is left."""
        if self.folder is None:
            return self
        self.close()
        return Journal(self.folder)

    @property
    def tags(self) -> dict[str, str]:
        """From UID to piece."""
        return self._memory.tags

    @property
    def settings(self) -> dict[str, object]:
        return self._memory.settings

    @property
    def people(self) -> People:
        return self._memory.people

    @property
    def failure(self) -> str | None:
        """Why something is waiting to be written."""
        return self._storage.failure

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(note.say(_) for note in self._storage.warnings)

    def assign(self, uids: Mapping[str, str | None]) -> None:
        """Give each piece that tag, or none. The tag's earlier owner goes without."""
        self._memory.assign(uids)
        self._storage.commit()

    def remember(self, key: str, value: object) -> None:
        self._memory.remember(key, value)
        self._storage.commit()

    def keep(self, persons: Iterable[Person]) -> None:
        """New people, or changed ones. Nobody can take a name that is somebody else's."""
        if self._memory.keep(persons):
            self._memory.rename_in_matches()
            self._storage.commit()

    def meet(self, players: Iterable[Player]) -> None:
        """They have sat down. Whoever is new is stored with the match, when that is next saved."""
        self._memory.keep(self.people.as_seen(player) for player in players if player.person)

    def begin(self, header: Header, *, simulated: bool, rematch: bool = False) -> Entry:
        if not rematch:
            header = replace(header, players=tuple(map(self.people.recognised, header.players)))
            self.meet(header.players)
        started = datetime.now(UTC).isoformat(timespec="seconds")
        entry = Entry(Match(header), started, simulated, rematch)
        self.save(entry)
        return entry

    def save(self, entry: Entry) -> None:
        if self._memory.save(entry) or self._storage.found_damage:
            self._storage.commit()

    def retry(self) -> None:
        self._storage.commit()

    def discard(self, entry: Entry) -> None:
        """Delete an empty rematch, when undo goes back to the match before it."""
        self._memory.discard(entry)
        self._storage.commit()

    def latest(self, *, simulated: bool, before: Entry | None = None) -> Entry | None:
        """The newest match on that kind of table, or the one before a given match."""
        waiting = [e for e in self._memory.unsaved if e is not before and e.simulated == simulated]
        if waiting:
            return waiting[-1]
        limit = min([*self._memory.discarded, (before and before.id) or 1 << 62])
        condition = "simulated = ? AND id < ?"
        found = self.look(MATCHES.find, condition, simulated, limit, newest_first=True, most=1)
        return self.load(found[0].id) if found else None

    def unfinished(self) -> list[Outcome]:
        """The newest first."""
        return self.look(listing.unfinished) or []

    def has_played(self, game: Game, *, simulated: bool) -> bool:
        """Whether a match of that game was ever played to its end, on that kind of table."""
        condition = "simulated = ? AND game = ? AND finished AND NOT ended_early"
        return bool(self.look(MATCHES.find, condition, simulated, game.name, most=1))

    def fewest_moves(self, kind: str, besides: Entry) -> int | None:
        """The best of the other team games of that kind, on the same kind of table."""
        condition = "simulated = ? AND team_kind = ? AND id IS NOT ?"
        found = self.look(MATCHES.find, condition, besides.simulated, kind, besides.id)
        return min((row.team_moves for row in found or ()), default=None)

    def load(self, match_id: int) -> Entry | None:
        """Any match, to go on with. None if it is gone, or damaged, which `warnings` then says."""
        if waiting := [entry for entry in self._memory.unsaved if entry.id == match_id]:
            return waiting[0]
        try:
            entry = self.look(rows.read, match_id)
        except rows.MissingGame:
            return None
        except rows.UnreadableMatch:
            self._storage.notes.append(Note(DAMAGED_MATCH, match_id))
            return None
        if entry:
            self._memory.live[match_id] = entry
        return entry

    def look(
        self,
        reading: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **named: P.kwargs,
    ) -> T | None:
        """None if it cannot be read. Damage is mended. Other trouble waits for the next write."""
        return self._storage.look(lambda db: reading(db, *args, **named))

    def forget(self, name: str) -> bool:
        """Erase a name from memory and from every file. False if the disk refuses."""
        return self._storage.forget(name)
