"""The SQLite file: where it lives, its schema, and who may write to it."""

import sqlite3
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from companion.core.errors import CompanionError
from companion.journal.pages import PAGE_SIZE

FILE_NAME = "companion.sqlite3"
# A later format must also change the schema: that tells it from a flipped bit in this number.
SCHEMA_VERSION = 1
_APPLICATION_ID = 0x4A554E47  # "JUNG"
TROUBLE = (OSError, sqlite3.Error, ValueError)
_DAMAGE = (
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_TOOBIG,
)

_SCHEMA = f"""
PRAGMA page_size = {PAGE_SIZE};
PRAGMA auto_vacuum = NONE;
BEGIN;
CREATE TABLE tags (piece TEXT PRIMARY KEY, uid TEXT NOT NULL UNIQUE);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    rematch INTEGER NOT NULL,
    header TEXT NOT NULL,
    result TEXT NOT NULL
);
CREATE INDEX matches_by_table ON matches (simulated, id);
CREATE TABLE records (
    match INTEGER NOT NULL,
    number INTEGER NOT NULL,
    played INTEGER NOT NULL,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


def default_folder() -> Path:
    return user_data_path("companion", appauthor=False)


def is_damage(error: Exception) -> bool:
    """Whether the file itself is bad. A full, read-only or busy disk may recover."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    return isinstance(error, sqlite3.DatabaseError | ValueError) and code in _DAMAGE


def connect(folder: Path | None, patience: float = 1) -> sqlite3.Connection:
    """Open or create the database; a temporary one if there is no folder.

    `patience` is how many seconds to wait while another program has it locked.
    """
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    path = folder / FILE_NAME if folder else None
    db = sqlite3.connect(path or "", timeout=patience, check_same_thread=False)
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        # EXTRA also syncs the folder, without which a power cut could roll the last commit back.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA cell_size_check = ON")
        if not _pragma(db, "user_version") and not _schema(db):
            db.executescript(_SCHEMA)
        elif path:
            _check_format(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _schema(db: sqlite3.Connection) -> set[object]:
    return {*db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")}


@cache
def _our_schema() -> set[object]:
    with closing(connect(None)) as db:
        return _schema(db)


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    version, schema = _pragma(db, "user_version"), _schema(db)
    flipped = (version ^ SCHEMA_VERSION).bit_count() == 1 and schema == _our_schema()
    if version > SCHEMA_VERSION and not flipped:
        raise CompanionError(
            f"{path} was written by a newer Jungle Companion (format {version}; this one "
            f"reads up to {SCHEMA_VERSION}). It has not been touched. Upgrade the program, "
            "or use another folder with --data."
        )
    marks = version, _pragma(db, "application_id"), _pragma(db, "auto_vacuum")
    if marks != (SCHEMA_VERSION, _APPLICATION_ID, 0) or not schema >= _our_schema():
        raise sqlite3.DatabaseError("it is not laid out as our databases are")


def check(db: sqlite3.Connection, *tables: str) -> None:
    """Raises if those tables are damaged, or with none named, if anything is.

    A query does not notice every kind of damage: it may just leave rows out.
    """
    for scope in tables or ("1",):
        if (verdict := _pragma(db, f"integrity_check({scope})")) != "ok":
            raise sqlite3.DatabaseError(verdict)


def forbids_writing(folder: Path) -> bool:
    """Whether damage has hit the byte by which a file tells SQLite never to write to it."""
    with (folder / FILE_NAME).open("rb") as file:
        return file.read(19)[18:] > b"\x02"


def install(sound: sqlite3.Connection, folder: Path) -> Path | None:
    """Make a copy of `sound` the folder's database. Gives the new name of any that was there."""
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = folder / f"{FILE_NAME}.part"
    unfinished.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            sound.backup(copy)
        aside = set_aside(folder) if (folder / FILE_NAME).exists() else None
        unfinished.rename(folder / FILE_NAME)
    finally:
        unfinished.unlink(missing_ok=True)
    return aside


def set_aside(folder: Path) -> Path:
    """Rename a damaged database, never over an earlier one."""
    names = (folder / f"companion-damaged-{number}.sqlite3" for number in count(1))
    aside = next(path for path in names if not path.exists())
    rollback = folder / f"{FILE_NAME}-journal"
    if rollback.exists():
        rollback.rename(f"{aside}-journal")
    return (folder / FILE_NAME).rename(aside)


def claim(folder: Path) -> sqlite3.Connection | None:
    """Become the folder's only writer until the result is closed. None where nobody can write.

    SQLite's own file lock works on every platform, and ends with the process however that dies.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "companion.lock", timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error):
        return None
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CompanionError(
                f"Another copy of Jungle Companion is already using {folder}. "
                "Close it, or use another folder with --data."
            ) from error
        return None
    return lock
