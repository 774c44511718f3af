"""The journal as play uses it: every change is committed at once, and no trouble stops the game.

What cannot be written waits in memory, and goes out with the next change that can.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar
from weakref import WeakValueDictionary

from companion.core.game import Game, Header
from companion.core.match import Match
from companion.core.words import N_, _
from companion.journal import database, forgetting, rows
from companion.journal.rows import Entry, Outcome
from companion.journal.salvage import salvage

P = ParamSpec("P")
T = TypeVar("T")
# Milliseconds to wait for another program's lock: once, and then not until it has gone.
_PATIENCE = 250


class Journal:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, nothing outlives the process. Refuses a folder in use or too new."""
        self.folder = folder
        # From UID to piece.
        self.tags: dict[str, str] = {}
        self.settings: dict[str, object] = {}
        self._db: sqlite3.Connection | None = None
        self._unsaved_pieces: set[str] = set()
        self._unsaved_settings: set[str] = set()
        self._unsaved: list[Entry] = []
        self._discarded: list[int] = []
        # The matches in memory, by id. If the file is lost, they are written again whole.
        self._live: WeakValueDictionary[int, Entry] = WeakValueDictionary()
        # What is left of a damaged or deleted file, until it can take that file's place.
        self._rescued: sqlite3.Connection | None = None
        # Why something is waiting to be written.
        self.failure: str | None = None
        # Each warning, still in English, and what goes in its blanks.
        self._damage: list[tuple[str, dict[str, object]]] = []
        self._lock = database.claim(folder) if folder else None
        try:
            self._commit()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for connection in filter(None, (self._db, self._rescued, self._lock)):
            connection.close()
        self._db = self._rescued = self._lock = None

    def reopened(self) -> "Journal":
        """As after a power cut: only what was committed is left."""
        if self.folder is None:
            return self
        self.close()
        return Journal(self.folder)

    @property
    def warnings(self) -> tuple[str, ...]:
        unsaved = _("Not saving ({cause}). Play goes on.").format(cause=self.failure)
        damage = (_(warning).format_map(blanks) for warning, blanks in self._damage)
        return tuple(filter(None, (self.failure and unsaved, *dict.fromkeys(damage))))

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

    def begin(self, header: Header, *, simulated: bool, rematch: bool = False) -> Entry:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        entry = Entry(Match(header), started, simulated, rematch)
        self.save(entry)
        return entry

    def save(self, entry: Entry) -> None:
        changed = entry.id is None or entry.saved < len(entry.match.records)
        if changed and entry not in self._unsaved:
            self._unsaved.append(entry)
        if changed:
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
        if waiting := [entry for entry in self._unsaved if entry is not before]:
            return waiting[-1]
        query = "SELECT id FROM matches WHERE simulated = ? AND id < ? ORDER BY id DESC LIMIT 1"
        limit = min([*self._discarded, (before and before.id) or 1 << 62])

        def find(db: sqlite3.Connection) -> int | None:
            row = db.execute(query, (simulated, limit)).fetchone()
            return row[0] if row else None

        return self._read(find)

    def unfinished(self, *, simulated: bool) -> list[Outcome]:
        """On that kind of table, the newest first. Damage is told of when a match is loaded."""
        query = f"""SELECT {rows.MATCH_COLUMNS} FROM matches
            WHERE simulated = ? AND instr(result, '"winners":[]') ORDER BY id DESC"""
        db, found = self._db or self._rescued, []
        with suppress(*database.TROUBLE):
            for row in db.execute(query, (simulated,)).fetchall() if db else ():
                with suppress(rows.UnreadableMatch):
                    found.append(rows.read_outcome(row))
        return found

    def has_played(self, game: Game, *, simulated: bool) -> bool:
        """Whether a match of that game was ever played to its end, on that kind of table."""
        query = """SELECT 1 FROM matches WHERE simulated = ? AND instr(header, ?)
            AND NOT instr(result, '"winners":[]') AND NOT instr(result, '"ended_early":true')"""
        return bool(self._number(query, simulated, f'"game":{rows.to_json(game.name)}'))

    def fewest_moves(self, kind: str, besides: Entry) -> int | None:
        """The best of the other team games of that kind, on the same kind of table."""
        query = """SELECT min(json_extract(result, '$.team_moves')) FROM matches
            WHERE simulated = ? AND id IS NOT ? AND instr(result, ?) AND json_valid(result)"""
        wanted = f'"team_kind":{rows.to_json(kind)}'
        return self._number(query, besides.simulated, besides.id, wanted)

    def _number(self, query: str, *values: object) -> int | None:
        row = self.look(lambda db: db.execute(query, values).fetchone())
        return row[0] if row and isinstance(row[0], int) else None

    def look(
        self,
        reading: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **named: P.kwargs,
    ) -> T | None:
        """None if it cannot be read. Play can do without, so trouble is left for the next write."""
        with suppress(*database.TROUBLE):
            if db := self._db or self._rescued:
                return reading(db, *args, **named)
        return None

    def forget(self, name: str) -> bool:
        """Erase a name, on disk and in memory. If the disk refuses: False, and no change."""
        self._commit()
        if self.failure or (db := self._db) is None:
            return False
        try:
            with db:
                forgetting.erase_from_matches(db, name)
                in_line_up = forgetting.erase_from_line_up(db, name)
        except database.TROUBLE:
            return False
        for entry in self._live.values():
            entry.match = forgetting.match_without(name, entry.match)
        if in_line_up:
            key = forgetting.LINE_UP
            self.settings[key] = forgetting.line_up_without(name, self.settings.get(key))
        with suppress(*database.TROUBLE):
            db.execute("VACUUM")
        return True

    def load(self, match_id: int) -> Entry | None:
        """Any match, to go on with. None if it is gone, or damaged, which `warnings` then says."""
        waiting = (entry for entry in self._unsaved if entry.id == match_id)
        return next(waiting, None) or self._read(lambda db: match_id)

    def _read(self, find: Callable[[sqlite3.Connection], int | None]) -> Entry | None:
        for _attempt in ("as it is", "after a rescue"):
            try:
                db = self._db or self._rescued
                match_id = find(db) if db else None
                return self._replay(db, match_id) if db and match_id else None
            except database.TROUBLE as error:
                if not self._recover(error):
                    break
                self._commit()
        return None

    def _replay(self, db: sqlite3.Connection, match_id: int) -> Entry | None:
        try:
            if entry := rows.read(db, match_id):
                self._live[match_id] = entry
                return entry
            database.check(db, "matches")
        except rows.UnreadableMatch:
            database.check(db)  # The match may be whole, and only the way to it damaged.
            warning = N_("Match {number} is damaged and cannot be continued.")
            self._damage.append((warning, {"number": match_id}))
        return None

    def _commit(self) -> None:
        for _attempt in ("as it is", "after a rescue"):
            try:
                db = self._db or self._open()
                db.execute(f"PRAGMA busy_timeout = {0 if self.failure else _PATIENCE}")
                self._write(db)
            except database.TROUBLE as error:
                if not self._recover(error):
                    return
            else:
                self.failure = None
                return
        self.failure = "the new file is damaged too"

    def _open(self) -> sqlite3.Connection:
        if self._rescued and self.folder:
            if aside := database.install(self._rescued, self.folder):
                warning = N_("The saved data was damaged, and is set aside as {name}.")
                self._damage.insert(0, (warning, {"name": aside.name}))
            self._rescued.close()
            self._rescued = None
        db = database.connect(self.folder, patience=0 if self.failure else 1)
        try:
            database.check(db, "tags", "settings")
            self._recall(db)
        except BaseException:
            db.close()
            raise
        self._db = db
        return db

    def _recall(self, db: sqlite3.Connection) -> None:
        """Read the tags and settings. A bad row is named, and the next write deletes it."""
        for piece, uid in db.execute("SELECT piece, uid FROM tags").fetchall():
            if piece in self._unsaved_pieces:
                continue
            if rows.is_tag(piece, uid):
                self.tags.setdefault(uid, piece)
            else:
                self._doubt(piece)
                self._unsaved_pieces.add(piece)
        for key, value in db.execute("SELECT key, value FROM settings").fetchall():
            try:
                self.settings.setdefault(key, json.loads(value))
            except (TypeError, ValueError):
                warning = N_("The setting {name} was damaged, and is reset.")
                self._damage.append((warning, {"name": repr(key)}))
                self._unsaved_settings.add(key)

    def _doubt(self, piece: object) -> None:
        warning = N_("The tag of {piece} may be damaged. Enrol it again.")
        self._damage.append((warning, {"piece": repr(piece)}))

    def _write(self, db: sqlite3.Connection) -> None:
        uids = {piece: uid for uid, piece in self.tags.items() if piece in self._unsaved_pieces}
        settings = {
            key: rows.to_json(value)
            for key, value in self.settings.items()
            if key in self._unsaved_settings
        }
        with db:
            db.executemany("DELETE FROM tags WHERE piece = ?", zip(self._unsaved_pieces))
            db.executemany("INSERT OR REPLACE INTO tags VALUES (?, ?)", uids.items())
            db.executemany("DELETE FROM settings WHERE key = ?", zip(self._unsaved_settings))
            db.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())
            for match_id in self._discarded:
                rows.delete(db, match_id)
            ids = [rows.write(db, entry) for entry in self._unsaved]
        for entry, match_id in zip(self._unsaved, ids, strict=True):
            entry.id, entry.saved = match_id, len(entry.match.records)
            self._live[match_id] = entry
        self._unsaved_pieces, self._unsaved_settings = set(), set()
        self._unsaved, self._discarded = [], []

    def _recover(self, error: Exception) -> bool:
        """Rescue a damaged or deleted file and say True; for other trouble, raise the warning."""
        try:
            if self.folder and not self._rescued and self._rescue(self.folder, error):
                self._save_all_again()
                return True
        except database.TROUBLE as failure:
            error = failure
        self.failure = getattr(error, "strerror", None) or str(error)
        return False

    def _rescue(self, folder: Path, error: Exception) -> bool:
        code = getattr(error, "sqlite_errorcode", None)
        if self._db and not (folder / database.FILE_NAME).exists():
            # A deleted file can be read for as long as it is open.
            self._rescued, self._db = self._db, None
            if not folder.exists():
                self._claim_again(folder)
        elif code == sqlite3.SQLITE_READONLY_DBMOVED:
            # Another file has been put there, in which our ids mean other matches.
            self._disconnect()
            self._discarded = []
            for entry in self._live.values():
                entry.id = None
        elif database.is_damage(error) or (
            code == sqlite3.SQLITE_READONLY and database.forbids_writing(folder)
        ):
            self._disconnect()
            self._rescued, doubtful = salvage(folder)
            for piece in {*doubtful} - {*self.tags.values()}:
                self._doubt(piece)
            self._recall(self._rescued)  # Now, as the disk may have no room for the new file.
        else:
            return False
        return True

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _claim_again(self, folder: Path) -> None:
        if self._lock:
            self._lock.close()
        self._lock = database.claim(folder)

    def _save_all_again(self) -> None:
        """What is in memory is sounder than what was rescued."""
        self._unsaved_pieces.update(self.tags.values())
        self._unsaved_settings.update(self.settings)
        live = [entry for _id, entry in sorted(self._live.items())]
        self._unsaved = [*dict.fromkeys([*live, *self._unsaved])]
        self._live.clear()
        for entry in self._unsaved:
            entry.saved = 0
