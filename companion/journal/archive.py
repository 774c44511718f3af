"""Looking back at stored matches. Reading needs no lock, so it works while a match is played."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from companion.core.errors import CompanionError, suggest
from companion.core.setup import tidy_name
from companion.core.words import language_in, speaking
from companion.journal import database, rows
from companion.journal.forgetting import erase_from_line_up, erase_from_matches
from companion.journal.rows import Entry, Outcome, UnreadableMatch
from companion.journal.salvage import salvage

T = TypeVar("T")
_BATCH = 200
_LAST_ID = 2**63 - 1


class Archive:
    """Reads a folder in a `with` block, and changes nothing. Without a database it is empty.

    What is damaged is left out, and `complain` is given a sentence about it.
    """

    def __init__(self, folder: Path, complain: Callable[[str], None] = lambda words: None) -> None:
        if folder.exists() and not folder.is_dir():
            raise CompanionError(f"{folder} is not a folder.")
        self._folder, self._path, self._complain = folder, folder / database.FILE_NAME, complain
        self._opened = ExitStack()
        self._checked: set[tuple[str, ...]] = set()
        self.is_damaged = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._opened.close()

    def tags(self) -> dict[str, str]:
        """From piece to UID."""
        self._check("tags")
        stored = self._query("SELECT piece, uid FROM tags ORDER BY piece")
        for piece, uid in stored:
            if not rows.is_tag(piece, uid):
                self._complain(f"The tag of {piece!r} is damaged. Enrol it again.")
        return {piece: uid for piece, uid in stored if rows.is_tag(piece, uid)}

    def settings(self) -> dict[str, object]:
        self._check("settings")
        found = {}
        for key, value in self._query("SELECT key, value FROM settings"):
            with suppress(ValueError, TypeError):
                found[key] = json.loads(value)
        return found

    def outcomes(self, *, newest_first: bool = False) -> Iterator[Outcome]:
        """In batches, so that neither memory nor the file's lock is held for long."""
        self._check("matches")
        beyond, order, last = ("<", "DESC", _LAST_ID) if newest_first else (">", "ASC", 0)
        query = f"SELECT {rows.MATCH_COLUMNS} FROM matches WHERE id {beyond} ? ORDER BY id {order}"
        while batch := self._query(f"{query} LIMIT {_BATCH}", last):
            for row in batch:
                try:
                    yield rows.read_outcome(row)
                except UnreadableMatch as error:
                    self._complain(str(error))
            last = batch[-1][0]

    def load(self, match_id: int) -> Entry:
        """Raises CompanionError if there is no such match, and UnreadableMatch if it is damaged."""
        if match_id in range(_LAST_ID):
            with suppress(UnreadableMatch):
                if entry := self._read(lambda db: rows.read(db, match_id)):
                    return entry
            self._check()  # The match may be whole, and only the way to it damaged.
            if entry := self._read(lambda db: rows.read(db, match_id)):
                return entry
        raise CompanionError(f"There is no match {match_id}. `companion history` lists them.")

    def entries(self, *, newest_first: bool = False) -> Iterator[Entry]:
        """Every match that replays."""
        for outcome in self.outcomes(newest_first=newest_first):
            try:
                yield self.load(outcome.id)
            except UnreadableMatch as error:
                self._complain(str(error))

    @cached_property
    def _db(self) -> sqlite3.Connection:
        if self.is_damaged:
            db, doubtful = salvage(self._folder)
            self._complain(f"{self._path} is damaged. This is all that can still be read.")
            for piece in doubtful:
                self._complain(f"The tag of {piece!r} may be damaged.")
        else:
            db = database.connect(self._folder if self._path.exists() else None)
        return self._opened.enter_context(closing(db))

    def _read(self, reading: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return reading(self._db)
        except database.TROUBLE as error:
            if self.is_damaged or not database.is_damage(error):
                raise CompanionError(f"{self._path} cannot be used: {error}.") from error
        self.is_damaged = True
        vars(self).pop("_db", None)
        return self._read(reading)

    def _query(self, query: str, *values: object) -> list[Any]:
        return self._read(lambda db: db.execute(query, values).fetchall())

    def _check(self, *tables: str) -> None:
        if not (self.is_damaged or self._checked & {(), tables}):
            self._checked.add(tables)
            self._read(lambda db: database.check(db, *tables))


def outcomes(folder: Path) -> list[Outcome]:
    with Archive(folder) as stored:
        return [*stored.outcomes()]


def tags(folder: Path) -> dict[str, str]:
    with Archive(folder) as stored:
        return stored.tags()


def load(folder: Path, match_id: int) -> Entry:
    with Archive(folder) as stored:
        return stored.load(match_id)


def forget(folder: Path, name: str) -> int:
    """Erase a name wherever it is stored, and say how many matches had it. The matches stay."""
    name = tidy_name(name)
    with Archive(folder) as stored:
        known = dict.fromkeys(known for found in stored.outcomes() for known in found.names)
        language = language_in(stored.settings())
    lock = database.claim(folder)
    try:
        with closing(lock) if lock else nullcontext(), closing(_sound_database(folder)) as db:
            with db, speaking(language):  # The stand-in is seen on the players' screen.
                count, in_menu = erase_from_matches(db, name), erase_from_line_up(db, name)
            if count or in_menu:
                db.execute("VACUUM")
                return count
    except database.TROUBLE as error:
        raise CompanionError(f"{folder / database.FILE_NAME} cannot be used: {error}.") from error
    advice = suggest(name, known) if known else "No matches are stored."
    raise CompanionError(f"No player is called '{name[:60]}'. {advice}")


def _sound_database(folder: Path) -> sqlite3.Connection:
    if not (folder / database.FILE_NAME).exists():
        return database.connect(None)
    try:
        with closing(database.connect(folder)) as db:
            database.check(db)
    except database.TROUBLE as error:
        if not database.is_damage(error):
            raise
        with closing(salvage(folder).db) as sound:
            database.install(sound, folder)
    return database.connect(folder)
