"""The database's second copy. It is renewed in the background, so that play never waits for it."""

import os
import sqlite3
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock

from companion.journal import database, tables

# Half a megabyte. A commit waits for one such step at most.
_PAGES_A_STEP = 128


@contextmanager
def replacing(path: Path, source: sqlite3.Connection, turn: Lock) -> Iterator[None]:
    """Copy `source` to the disk and check the result. After the block, that takes `path`'s place.

    So neither damage nor a kill can spoil what is at `path`. `turn` is held while `source` is used.
    """
    unfinished = path.with_name(f"{path.name}.part")
    try:
        unfinished.unlink(missing_ok=True)
        with unfinished.open("xb") as file, closing(database.open_file(unfinished)) as copy:
            _back_up(source, turn, copy, file.fileno())
            database.check(copy)
        yield
        unfinished.replace(path)
    except BaseException:
        with suppress(OSError):
            unfinished.unlink()
        raise
    _sync_names(path.parent)


def _back_up(source: sqlite3.Connection, turn: Lock, copy: sqlite3.Connection, file: int) -> None:
    def after_step(status: int, pages_left: int, pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would wait for ever.
            raise sqlite3.OperationalError("database is locked")
        turn.release()
        try:
            os.fsync(file)  # Little by little, or a commit would queue behind the whole file.
        finally:
            turn.acquire()

    copy.execute("PRAGMA journal_mode = OFF")
    copy.execute("PRAGMA synchronous = OFF")
    copy.execute(f"PRAGMA cache_size = {_PAGES_A_STEP}")
    with turn:
        source.backup(copy, pages=_PAGES_A_STEP, progress=after_step)


def _sync_names(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


class SecondCopy:
    """It reads through the journal's own connection: SQLite then adds what is written meanwhile.

    Through another connection, each action would make the copy start again.
    """

    def __init__(self, folder: Path | None) -> None:
        """With no folder, it does nothing."""
        self._path = folder / database.COPY_NAME if folder else None
        self._worker = ThreadPoolExecutor(1, "second-copy")
        self._newest_job: Future[None] | None = None
        # Whoever uses the connection holds this.
        self.turn = Lock()
        # Why the last renewal failed.
        self.trouble: Exception | None = None

    @property
    def found_damage(self) -> bool:
        return self.trouble is not None and database.is_damage(self.trouble)

    def renew(self, db: sqlite3.Connection) -> None:
        """Returns at once."""
        if self._path:
            if self._newest_job:
                self._newest_job.cancel()  # Only if it has not begun.
            self._newest_job = self._worker.submit(self._renew, self._path, db)

    def wait(self) -> None:
        if self._newest_job:
            self._newest_job.result()

    def catch_up(self, db: sqlite3.Connection) -> None:
        """Renew it if it lacks anything."""
        if self._path and not holds_the_same(self._path, db):
            self.renew(db)

    def reset(self) -> None:
        """Before the connection is closed."""
        self.wait()
        self.trouble = None

    def renew_or_delete(self, db: sqlite3.Connection) -> None:
        """For when what it holds now must go."""
        self.renew(db)
        self.wait()
        if self._path and self.trouble:
            self._path.unlink(missing_ok=True)

    def _renew(self, path: Path, db: sqlite3.Connection) -> None:
        try:
            with replacing(path, db, self.turn):
                self.trouble = None
        except database.TROUBLE as error:
            self.trouble = error


def holds_the_same(path: Path, db: sqlite3.Connection) -> bool:
    return _totals_in(path) == _totals_of(db)


def _totals_of(db: sqlite3.Connection) -> dict[str, object]:
    """Those of the tables that hold anything."""
    return {name: total for name, total in tables.totals(db).items() if total}


def _totals_in(path: Path) -> dict[str, object]:
    with suppress(*database.TROUBLE):
        if path.exists():
            with closing(database.open_file(path)) as copy:
                return _totals_of(copy)
    return {}
