"""The SQLite file: where it lives, its schema, and who may write to it."""

import sqlite3
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from companion.core.errors import CompanionError

FILE_NAME = "companion.sqlite3"
SCHEMA_VERSION = 1
_APPLICATION_ID = 0x4A554E47  # "JUNG"

_SCHEMA = f"""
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
    lasting = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, sqlite3.DatabaseError | ValueError) and code in lasting


def connect(folder: Path | None) -> sqlite3.Connection:
    """Open or create the database; in memory if there is no folder."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    path = folder / FILE_NAME if folder else ":memory:"
    db = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        # EXTRA also syncs the folder, without which a power cut could roll the last commit back.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA secure_delete = ON")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise CompanionError(
                f"{path} was written by a newer Jungle Companion (format {version}; this one "
                f"reads up to {SCHEMA_VERSION}). It has not been touched. Upgrade the program, "
                "or use another folder with --data."
            )
        if db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it is some other program's database")
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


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
