"""The journal as play uses it: every change is committed at once, and no trouble stops the game.

What cannot be written waits in memory, and goes out with the next change that can.
"""

import json
import sqlite3
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from companion.core.game import Header
from companion.core.match import Match
from companion.core.words import _
from companion.journal import database, rows
from companion.journal.rows import Entry

_TROUBLE = (OSError, sqlite3.Error, ValueError)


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
        # Why something is waiting to be written.
        self.failure: str | None = None
        self._damage: str | None = None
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
        for connection in filter(None, (self._db, self._lock)):
            connection.close()
        self._db = self._lock = None

    def reopened(self) -> "Journal":
        """As after a power cut: only what was committed is left."""
        if self.folder is None:
            return self
        self.close()
        return Journal(self.folder)

    @property
    def warnings(self) -> tuple[str, ...]:
        unsaved = _("Not saving ({cause}). Play goes on.").format(cause=self.failure)
        return tuple(filter(None, (self.failure and unsaved, self._damage)))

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
        self._commit()

    def latest(self, *, simulated: bool, before: Entry | None = None) -> Entry | None:
        """The newest match on that kind of table, or the one before a given match."""
        if waiting := [entry for entry in self._unsaved if entry is not before]:
            return waiting[-1]
        query = "SELECT id FROM matches WHERE simulated = ? AND id < ? ORDER BY id DESC LIMIT 1"
        limit = min([*self._discarded, (before and before.id) or 1 << 62])
        try:
            row = self._db and self._db.execute(query, (simulated, limit)).fetchone()
            return rows.read(self._db, row[0]) if self._db and row else None
        except rows.UnreadableMatch:
            self._damage = _("The last match is damaged and cannot be continued.")
        except _TROUBLE as error:
            if self._recover(error):
                self._commit()
        return None

    def _commit(self) -> None:
        for _attempt in ("as it is", "after setting a damaged file aside"):
            try:
                self._write(self._db or self._open())
            except _TROUBLE as error:
                if not self._recover(error):
                    return
            else:
                self.failure = None
                return

    def _open(self) -> sqlite3.Connection:
        db = database.connect(self.folder)
        try:
            for piece, uid in db.execute("SELECT piece, uid FROM tags"):
                if piece not in self._unsaved_pieces:
                    self.tags.setdefault(uid, piece)
            for key, value in db.execute("SELECT key, value FROM settings"):
                self.settings.setdefault(key, json.loads(value))
        except BaseException:
            db.close()
            raise
        self._db = db
        return db

    def _write(self, db: sqlite3.Connection) -> None:
        uids = {piece: uid for uid, piece in self.tags.items() if piece in self._unsaved_pieces}
        settings = {key: rows.to_json(self.settings[key]) for key in self._unsaved_settings}
        with db:
            db.executemany("DELETE FROM tags WHERE piece = ?", zip(self._unsaved_pieces))
            db.executemany("INSERT OR REPLACE INTO tags VALUES (?, ?)", uids.items())
            db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", settings.items())
            for match_id in self._discarded:
                rows.delete(db, match_id)
            ids = [rows.write(db, entry) for entry in self._unsaved]
        for entry, match_id in zip(self._unsaved, ids, strict=True):
            entry.id, entry.saved = match_id, len(entry.match.records)
        self._unsaved_pieces, self._unsaved_settings = set(), set()
        self._unsaved, self._discarded = [], []

    def _recover(self, error: Exception) -> bool:
        """Set a damaged file aside and say True; for other trouble, raise the warning."""
        if self.folder and database.is_damage(error):
            try:
                self._start_afresh(self.folder)
            except OSError as failure:
                error = failure
            else:
                return True
        self.failure = getattr(error, "strerror", None) or str(error)
        return False

    def _start_afresh(self, folder: Path) -> None:
        if self._db:
            self._db.close()
        self._db = None
        warning = _("The saved data was damaged, and is set aside as {name}.")
        self._damage = warning.format(name=database.set_aside(folder).name)
        self._unsaved_pieces.update(self.tags.values())
        self._unsaved_settings.update(self.settings)
        self._discarded = []
        for entry in self._unsaved:
            entry.id, entry.saved = None, 0
