"""The SQLite files: where they live, which format they have, and who may write to them."""

import sqlite3
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from companion.core.errors import CompanionError
from companion.journal import tables
from companion.journal.tables import Damage

FILE_NAME = "companion.sqlite3"
COPY_NAME = "companion-copy.sqlite3"
# A later format must also change the schema: that tells it from damage to this number.
FORMAT = 2
_APPLICATION_ID = 0x4A554E47  # "JUNG"
TROUBLE = (OSError, sqlite3.Error, UnicodeError)
_DAMAGE = (
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_TOOBIG,
)
_BAD_SECTOR = (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)

_SCHEMA = f"""
PRAGMA auto_vacuum = NONE;
BEGIN;
{tables.schema()}
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def default_folder() -> Path:
    return user_data_path("companion", appauthor=False)


def is_damage(error: Exception) -> bool:
    """Whether the file itself is bad. A full, read-only or busy disk may recover."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK)
    is_ours = isinstance(error, Damage | UnicodeDecodeError)
    return is_ours or code & 0xFF in _DAMAGE or code in _BAD_SECTOR


def open_file(path: Path | str, patience: float = 1) -> sqlite3.Connection:
    """Whatever it holds. `patience` is how many seconds to wait for another program's lock."""
    db = sqlite3.connect(path, timeout=patience, check_same_thread=False)
    db.text_factory = bytes.decode  # Bad text then raises UnicodeDecodeError.
    db.execute("PRAGMA cell_size_check = ON")
    return db


def in_memory() -> sqlite3.Connection:
    db = open_file(":memory:")
    db.executescript(_SCHEMA)
    return db


def exists(folder: Path) -> bool:
    return (folder / FILE_NAME).exists() or (folder / COPY_NAME).exists()


def connect(folder: Path, patience: float = 1) -> sqlite3.Connection:
    """Open the folder's database, or create its first. Raises Damage if it must be rebuilt."""
    folder.mkdir(parents=True, exist_ok=True)
    path, has_copy = folder / FILE_NAME, (folder / COPY_NAME).exists()
    if has_copy and not path.exists():
        raise Damage("it is missing")
    db = open_file(path, patience)
    try:
        # EXTRA also syncs the folder, without which a power cut could roll the last commit back.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA secure_delete = ON")
        if not has_copy and not pragma(db, "page_count"):
            db.executescript(_SCHEMA)
        _check_layout(db)
    except BaseException:
        db.close()
        raise
    return db


def pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _schema(db: sqlite3.Connection) -> set[object]:
    return {*db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")}


@cache
def _our_schema() -> set[object]:
    with closing(in_memory()) as db:
        return _schema(db)


def _check_layout(db: sqlite3.Connection) -> None:
    marks = [pragma(db, name) for name in ("user_version", "application_id", "auto_vacuum")]
    if marks != [FORMAT, _APPLICATION_ID, 0] or not _schema(db) >= _our_schema():
        raise Damage("it is not laid out as our databases are")


def refuse_newer(db: sqlite3.Connection, path: Path) -> None:
    version = pragma(db, "user_version")
    if version > FORMAT and _schema(db) != _our_schema():
        raise CompanionError(
            f"{path} was written by a newer Jungle Companion (format {version}; this one "
            f"reads up to {FORMAT}). It has not been touched. Upgrade the program, "
            "or use another folder with --data."
        )


def check(db: sqlite3.Connection) -> None:
    """Read all of it, and raise if anything is damaged."""
    _check_layout(db)
    if (verdict := pragma(db, "integrity_check(1)")) != "ok":
        raise Damage(verdict)
    for table in tables.every_table():
        table.check_total(db)
        table.check_rows(db)


def forbids_writing(folder: Path) -> bool:
    """Whether damage has hit the byte by which a file tells SQLite never to write to it."""
    with (folder / FILE_NAME).open("rb") as file:
        return file.read(19)[18:] > b"\x02"


def set_aside(path: Path, why: str) -> Path | None:
    """Rename a database, if it is there, and never over an earlier one."""
    names = (path.with_name(f"companion-{why}-{number}.sqlite3") for number in count(1))
    aside = next(name for name in names if not name.exists())
    rollback = Path(f"{path}-journal")
    if rollback.exists():  # SQLite would play it back into the next file of that name.
        rollback.replace(f"{aside}-journal")
    return path.rename(aside) if path.exists() else None


def leftovers(folder: Path) -> list[Path]:
    """The files that were set aside, or left half written. No database is made from them."""
    patterns = (
        "companion-damaged-*.sqlite3*",
        "companion-newer-*.sqlite3*",
        "companion-old-*.sqlite3*",
        "companion*.sqlite3.part",
    )
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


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
