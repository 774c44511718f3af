"""Gets the journal's memory onto the disk, whatever has happened to the file meanwhile."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from companion.core.words import N_
from companion.files.recordings import Recordings
from companion.journal import database, people
from companion.journal.memory import Memory
from companion.journal.recovery import Note, Rebuilt, rebuild
from companion.journal.second_copy import SecondCopy
from companion.journal.tables import PEOPLE, Damage

T = TypeVar("T")
# Milliseconds to wait for another program's lock: once, and then not until it has gone.
_PATIENCE = 250
# The setting that keeps warnings for the next start, if damage is found while closing.
_UNTOLD = "untold"


class Storage:
    def __init__(self, folder: Path | None, memory: Memory) -> None:
        """Fills the memory from the folder's database."""
        self.folder, self._memory = folder, memory
        self._db: sqlite3.Connection | None = None
        self._copy = SecondCopy(folder)
        # What is read in place of a damaged, deleted or old file, until the disk can take it.
        self._rebuilt: Rebuilt | None = None
        # Why something is waiting to be written.
        self.failure: str | None = None
        # What was found damaged, and what became of it.
        self.notes: list[Note] = []
        self._lock = database.claim(folder) if folder else None
        try:
            self.commit()
        except BaseException:
            self.close()
            raise
        if isinstance(untold := memory.pop_setting(_UNTOLD), list):
            self.notes += map(Note._make, untold)
            self.commit()
        self._catch_up()  # A kill may have left the copy behind.

    def close(self) -> None:
        told = {*self.notes}
        try:
            self._copy.wait()
            self._catch_up()
            self._copy.wait()
            if self.found_damage:
                self.commit()
            if untold := [note for note in self.notes if note not in told]:
                self._memory.remember(_UNTOLD, untold)
                self.commit()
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

    @property
    def found_damage(self) -> bool:
        """In the background. The next commit mends it."""
        return self._copy.found_damage

    @property
    def warnings(self) -> list[Note]:
        notes = [*self.notes]
        if self.failure:
            notes.insert(0, Note(N_("Not saving ({cause}). Play goes on."), self.failure))
        elif (trouble := self._copy.trouble) and not database.is_damage(trouble):
            notes.append(Note(N_("The saved data has no fresh copy ({cause})."), _cause(trouble)))
        return [*dict.fromkeys(notes)]

    def look(self, reading: Callable[[sqlite3.Connection], T]) -> T | None:
        for _attempt in ("as it is", "rebuilt"):
            db = self._rebuilt.db if self._rebuilt else self._db
            try:
                with self._copy.turn:
                    return reading(db) if db else None
            except database.TROUBLE as error:
                if not (database.is_damage(error) and self._recover(error)):
                    break
                self.commit()
        return None

    def forget(self, name: str) -> bool:
        # Any damage is mended first, or the name could come back from the second copy.
        self._copy.wait()
        self.look(database.check)
        self.commit()
        self._copy.wait()
        if self.failure or (db := self._db) is None:
            return False
        person = self._memory.people.called(name)
        person_id = person.id if person else ""
        try:
            with db:
                PEOPLE.delete(db, person_id)
                if self.folder:
                    people.delete_leftovers(self.folder)
                    Recordings(self.folder).erase()
            self._memory.forget(person_id)
            with suppress(*database.TROUBLE):
                db.execute("VACUUM")
            self._copy.renew_or_delete(db)
        except database.TROUBLE:
            return False
        return True

    def commit(self) -> None:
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
            self.notes = [*rebuilt.install(self.folder), *self.notes]
            rebuilt.db.close()
            self._rebuilt = None
        self._db = database.connect(self.folder, patience=0 if self.failure else 1)
        try:
            self._memory.recall(self._db)
        except BaseException:
            self._disconnect()
            raise
        return self._db

    def _write(self, db: sqlite3.Connection) -> None:
        deserves_a_copy = self._memory.deserves_a_copy
        with self._copy.turn:
            db.execute(f"PRAGMA busy_timeout = {0 if self.failure else _PATIENCE}")
            self._memory.write(db)
        if deserves_a_copy:
            self._copy.renew(db)

    def _recover(self, error: Exception) -> bool:
        """Rebuild a damaged, deleted or old file and say True. For other trouble, set `failure`."""
        try:
            if self.folder and not self._rebuilt and self._rescue(self.folder, error):
                self._memory.mark_all_unsaved()  # It is sounder than what was rebuilt.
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
            # Another file has been put there.
            self._disconnect()
            self._memory.drop_ids()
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
        self.notes += self._rebuilt.losses
        self._memory.recall(self._rebuilt.db)  # Now, as the disk may have no room for it.

    def _disconnect(self) -> None:
        self._copy.reset()
        if self._db:
            self._db.close()
        self._db = None

    def _claim_again(self, folder: Path) -> None:
        if self._lock:
            self._lock.close()
        self._lock = database.claim(folder)


def _cause(trouble: Exception) -> str:
    return getattr(trouble, "strerror", None) or str(trouble)
