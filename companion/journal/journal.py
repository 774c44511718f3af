"""The journal as play uses it: every change is committed at once, and no trouble stops the game.

What cannot be written waits in memory, and goes out with the next change that can.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar
from weakref import WeakValueDictionary

from companion.core.game import Game, Header
from companion.core.match import Match
from companion.core.people import People, Person
from companion.core.roster import Player
from companion.core.words import N_, _
from companion.files.recordings import Recordings
from companion.journal import database, listing, people, rows
from companion.journal.recovery import DAMAGED_MATCH, Note, Rebuilt, rebuild
from companion.journal.rows import Entry, Outcome
from companion.journal.second_copy import SecondCopy
from companion.journal.tables import (
    MATCHES,
    PEOPLE,
    SETTINGS,
    TAGS,
    Damage,
    SettingRow,
    TagRow,
    to_json,
)

P = ParamSpec("P")
T = TypeVar("T")
# Milliseconds to wait for another program's lock: once, and then not until it has gone.
_PATIENCE = 250
# The setting that keeps warnings for the next start, if damage is found while closing.
_UNTOLD = "untold"


class Journal:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, nothing outlives the process. Refuses a folder in use or too new."""
        self.folder = folder
        # From UID to piece.
        self.tags: dict[str, str] = {}
        self.settings: dict[str, object] = {}
        self.people = People()
        self._db: sqlite3.Connection | None = None
        self._copy = SecondCopy(folder)
        self._unsaved_pieces: set[str] = set()
        self._unsaved_settings: set[str] = set()
        self._unsaved_people: set[str] = set()
        self._unsaved: list[Entry] = []
        self._discarded: list[int] = []
        # The matches in memory, by id. If the file is lost, they are written again whole.
        self._live: WeakValueDictionary[int, Entry] = WeakValueDictionary()
        # What is read in place of a damaged, deleted or old file, until the disk can take it.
        self._rebuilt: Rebuilt | None = None
        # Why something is waiting to be written.
        self.failure: str | None = None
        self._notes: list[Note] = []
        self._lock = database.claim(folder) if folder else None
        try:
            self._commit()
        except BaseException:
            self.close()
            raise
        if isinstance(untold := self.settings.pop(_UNTOLD, None), list):
            self._notes += map(Note._make, untold)
            self._unsaved_settings.add(_UNTOLD)
            self._commit()
        self._catch_up()  # A kill may have left the copy behind.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until the second copy has everything."""
        told = {*self._notes}
        try:
            self._copy.wait()
            self._catch_up()
            self._copy.wait()
            if self._copy.found_damage:
                self._commit()
            if untold := [note for note in self._notes if note not in told]:
                self.remember(_UNTOLD, untold)
        finally:
            self._disconnect()
            if self._rebuilt:
                self._rebuilt.db.close()
            if self._lock:
                self._lock.close()
            self._rebuilt = self._lock = None

    def _catch_up(self) -> None:
        if self._db:
            self.look(self._copy.catch_up)

    def reopened(self) -> "Journal":
        """As after a power cut: only what was committed is left."""
        if self.folder is None:
            return self
        self.close()
        return Journal(self.folder)

    @property
    def warnings(self) -> tuple[str, ...]:
        notes = [*self._notes]
        if self.failure:
            notes.insert(0, Note(N_("Not saving ({cause}). Play goes on."), self.failure))
        elif (trouble := self._copy.trouble) and not database.is_damage(trouble):
            notes.append(Note(N_("The saved data has no fresh copy ({cause})."), _cause(trouble)))
        return tuple(note.say(_) for note in dict.fromkeys(notes))

    def assign(self, uids: Mapping[str, str | None]) -> None:
        """Give each piece that tag, or none. The tag's earlier owner goes without."""
        for uid, piece in list(self.tags.items()):
            if piece in uids or uid in uids.values():
                self._unsaved_pieces.add(self.tags.pop(uid))
        self.tags.update({uid: piece for piece, uid in uids.items() if uid})
        self._unsaved_pieces.update(uids)
        self._commit()

    def remember(self, key: str, value: object) -> None:
        self.settings[key] = value
        self._unsaved_settings.add(key)
        self._commit()

    def keep(self, persons: Iterable[Person]) -> None:
        """New people, or changed ones. Nobody can take a name that is somebody else's."""
        if self._note(persons):
            self._rename_in_memory()
            self._commit()

    def meet(self, players: Iterable[Player]) -> None:
        """They have sat down. Whoever is new is stored with the match, when that is next saved."""
        self._note(self.people.as_seen(player) for player in players if player.person)

    def _note(self, persons: Iterable[Person]) -> bool:
        """Says whether anything has changed."""
        before = self.people
        for person in persons:
            if person != self.people.get(person.id) and not self.people.is_taken(person):
                self.people = self.people.including([person])
                self._unsaved_people.add(person.id)
        return self.people is not before

    def begin(self, header: Header, *, simulated: bool, rematch: bool = False) -> Entry:
        if not rematch:
            header = replace(header, players=tuple(map(self.people.recognised, header.players)))
            self.meet(header.players)
        started = datetime.now(UTC).isoformat(timespec="seconds")
        entry = Entry(Match(header), started, simulated, rematch)
        self.save(entry)
        return entry

    def save(self, entry: Entry) -> None:
        if entry.id:  # This one is being played, whichever was loaded last.
            self._live[entry.id] = entry
        changed = entry.id is None or entry.saved < len(entry.match.records)
        if changed and entry not in self._unsaved:
            self._unsaved.append(entry)
        if changed or self._copy.found_damage:
            self._commit()

    def retry(self) -> None:
        self._commit()

    def discard(self, entry: Entry) -> None:
        """Delete an empty rematch, when undo goes back to the match before it."""
        if entry in self._unsaved:
            self._unsaved.remove(entry)
        if entry.id is not None:
            self._discarded.append(entry.id)
            self._live.pop(entry.id, None)
        self._commit()

    def latest(self, *, simulated: bool, before: Entry | None = None) -> Entry | None:
        """The newest match on that kind of table, or the one before a given match."""
        waiting = [e for e in self._unsaved if e is not before and e.simulated == simulated]
        if waiting:
            return waiting[-1]
        limit = min([*self._discarded, (before and before.id) or 1 << 62])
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
        if waiting := [entry for entry in self._unsaved if entry.id == match_id]:
            return waiting[0]
        try:
            entry = self.look(rows.read, match_id)
        except rows.MissingGame:
            return None
        except rows.UnreadableMatch:
            self._notes.append(Note(DAMAGED_MATCH, match_id))
            return None
        if entry:
            self._live[match_id] = entry
        return entry

    def look(
        self,
        reading: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **named: P.kwargs,
    ) -> T | None:
        """None if it cannot be read. Damage is mended. Other trouble waits for the next write."""
        for _attempt in ("as it is", "rebuilt"):
            db = self._rebuilt.db if self._rebuilt else self._db
            try:
                with self._copy.turn:
                    return reading(db, *args, **named) if db else None
            except database.TROUBLE as error:
                if not (database.is_damage(error) and self._recover(error)):
                    break
                self._commit()
        return None

    def forget(self, name: str) -> bool:
        """Erase a name from memory and from every file. False if the disk refuses."""
        # Any damage is mended first, or the name could come back from the second copy.
        self._copy.wait()
        self.look(database.check)
        self._commit()
        self._copy.wait()
        if self.failure or (db := self._db) is None:
            return False
        person = self.people.called(name)
        person_id = person.id if person else ""
        try:
            with db:
                PEOPLE.delete(db, person_id)
                if self.folder:
                    people.delete_leftovers(self.folder)
                    Recordings(self.folder).erase()
            self.people = self.people.without(person_id)
            self._rename_in_memory()
            with suppress(*database.TROUBLE):
                db.execute("VACUUM")
            self._copy.renew_or_delete(db)
        except database.TROUBLE:
            return False
        return True

    def _rename_in_memory(self) -> None:
        for entry in {*self._live.values(), *self._unsaved}:
            entry.match = people.renamed(entry.match, self.people)

    def _commit(self) -> None:
        for _attempt in ("as it is", "rebuilt"):
            try:
                if self._copy.found_damage:
                    raise Damage("it cannot be copied")
                self._write(self._db or self._open())
            except database.TROUBLE as error:
                if not self._recover(error):
                    return
            else:
                self.failure = None
                return
        self.failure = "the new file is damaged too"

    def _open(self) -> sqlite3.Connection:
        if self.folder is None:
            self._db = database.in_memory()
            return self._db
        if rebuilt := self._rebuilt:
            self._notes = [*rebuilt.install(self.folder), *self._notes]
            rebuilt.db.close()
            self._rebuilt = None
        self._db = database.connect(self.folder, patience=0 if self.failure else 1)
        try:
            self._recall(self._db)
        except BaseException:
            self._disconnect()
            raise
        return self._db

    def _recall(self, db: sqlite3.Connection) -> None:
        """Read the tags, settings and people. Those in memory are newer, and stay."""
        for piece, uid in TAGS.every(db):
            if piece not in self._unsaved_pieces and self.tags.setdefault(uid, piece) != piece:
                self._unsaved_pieces.add(piece)
        for key, value in SETTINGS.every(db):
            self.settings.setdefault(key, json.loads(value))
        self.people = people.read(db).including(self.people.everybody)

    def _write(self, db: sqlite3.Connection) -> None:
        with self._copy.turn, db:
            db.execute(f"PRAGMA busy_timeout = {0 if self.failure else _PATIENCE}")
            for piece in self._unsaved_pieces:
                TAGS.delete(db, piece)
            for uid, piece in self.tags.items():
                if piece in self._unsaved_pieces:
                    TAGS.put(db, TagRow(piece, uid))
            for key in self._unsaved_settings:
                SETTINGS.delete(db, key)
            for key in self._unsaved_settings & self.settings.keys():
                SETTINGS.put(db, SettingRow(key, to_json(self.settings[key])))
            for person in filter(None, map(self.people.get, self._unsaved_people)):
                PEOPLE.put(db, people.row_of(person))
            for match_id in self._discarded:
                rows.delete(db, match_id)
            ids = [rows.write(db, entry) for entry in self._unsaved]
        for entry, match_id in zip(self._unsaved, ids, strict=True):
            entry.id, entry.saved = match_id, len(entry.match.records)
            self._live[match_id] = entry
        finished = any(entry.match.state.over for entry in self._unsaved)
        if self._unsaved_pieces or self._unsaved_people or finished:
            self._copy.renew(db)
        self._unsaved_pieces, self._unsaved_settings, self._unsaved_people = set(), set(), set()
        self._unsaved, self._discarded = [], []

    def _recover(self, error: Exception) -> bool:
        """Rebuild a damaged, deleted or old file and say True. For other trouble, set `failure`."""
        try:
            if self.folder and not self._rebuilt and self._rescue(self.folder, error):
                self._save_all_again()
                return True
        except database.TROUBLE as failure:
            error = failure
        self.failure = _cause(error)
        return False

    def _rescue(self, folder: Path, error: Exception) -> bool:
        self._copy.wait()
        code = getattr(error, "sqlite_errorcode", None)
        if self._db and not (folder / database.FILE_NAME).exists():
            if not folder.exists():
                self._claim_again(folder)
            # A deleted file can be read for as long as it is open.
            self._rebuild(folder, deleted=self._db)
        elif code == sqlite3.SQLITE_READONLY_DBMOVED:
            # Another file has been put there, in which our ids mean other matches.
            self._disconnect()
            self._discarded = []
            for entry in self._live.values():
                entry.id = None
        elif database.is_damage(error) or (
            code == sqlite3.SQLITE_READONLY and database.forbids_writing(folder)
        ):
            self._rebuild(folder)
        else:
            return False
        return True

    def _rebuild(self, folder: Path, deleted: sqlite3.Connection | None = None) -> None:
        try:
            self._rebuilt = rebuild(folder, deleted)
        finally:
            self._disconnect()
        self._notes += self._rebuilt.losses
        self._recall(self._rebuilt.db)  # Now, as the disk may have no room for the new file.

    def _disconnect(self) -> None:
        self._copy.reset()
        if self._db:
            self._db.close()
        self._db = None

    def _claim_again(self, folder: Path) -> None:
        if self._lock:
            self._lock.close()
        self._lock = database.claim(folder)

    def _save_all_again(self) -> None:
        """What is in memory is sounder than what was rebuilt."""
        self._unsaved_pieces.update(self.tags.values())
        self._unsaved_settings.update(self.settings)
        self._unsaved_people.update(person.id for person in self.people.everybody)
        live = [entry for _id, entry in sorted(self._live.items())]
        self._unsaved = [*dict.fromkeys([*live, *self._unsaved])]
        self._live.clear()
        for entry in self._unsaved:
            entry.saved = 0


def _cause(trouble: Exception) -> str:
    return getattr(trouble, "strerror", None) or str(trouble)
