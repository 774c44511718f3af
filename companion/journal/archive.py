"""Looking back at stored matches. Reading needs no lock, so it works while a match is played."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from companion.core.errors import CompanionError, suggest
from companion.core.names import tidy_name
from companion.journal import database, people, rows
from companion.journal.journal import Journal
from companion.journal.recovery import rebuild
from companion.journal.remains import unless_damaged
from companion.journal.rows import Entry, Outcome, UnreadableMatch
from companion.journal.tables import MATCHES, SETTINGS, TAGS, MatchRow

T = TypeVar("T")
_BATCH = 200
_LAST_ID = 2**63 - 1


class Archive:
    """Reads a folder in a `with` block, and changes nothing. Without a database it is empty.

    What is damaged is read from the second copy. `complain` is given a sentence about that, and
    about anything that is left out.
    """

    def __init__(self, folder: Path, complain: Callable[[str], None] = lambda words: None) -> None:
        if folder.exists() and not folder.is_dir():
            raise CompanionError(f"{folder} is not a folder.")
        self._folder, self._path, self._complain = folder, folder / database.FILE_NAME, complain
        self._db: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()

    def tags(self) -> dict[str, str]:
        """From piece to UID."""
        return dict(self._read(TAGS.every))

    def settings(self) -> dict[str, object]:
        return {key: json.loads(value) for key, value in self._read(SETTINGS.every)}

    def outcomes(self, *, newest_first: bool = False) -> Iterator[Outcome]:
        """In batches, so that neither memory nor the file's lock is held for long."""

        def beyond(last: int, db: sqlite3.Connection) -> list[MatchRow]:
            condition = "id < ?" if newest_first else "id > ?"
            return MATCHES.find(db, condition, last, newest_first=newest_first, most=_BATCH)

        self._read(MATCHES.check_total)
        last = _LAST_ID if newest_first else 0
        while batch := self._read(partial(beyond, last)):
            known = self._read(people.read)
            for row in batch:
                try:
                    yield rows.read_whole_outcome(row, known)
                except UnreadableMatch as error:
                    self._complain(str(error))
            last = batch[-1].id

    def load(self, match_id: int) -> Entry:
        """Raises CompanionError if there is no such match, or if it cannot be replayed."""
        if match_id in range(_LAST_ID) and (
            entry := self._read(lambda db: rows.read(db, match_id))
        ):
            return entry
        raise CompanionError(f"There is no match {match_id}. `companion history` lists them.")

    def entries(self, *, newest_first: bool = False) -> Iterator[Entry]:
        """Every match that replays."""
        for outcome in self.outcomes(newest_first=newest_first):
            try:
                yield self.load(outcome.id)
            except UnreadableMatch as error:
                self._complain(str(error))

    def _read(self, reading: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with unless_damaged():
                db = self._db = self._db or self._connect()
                with db:
                    db.execute("BEGIN")  # A table and its index must be read at one moment.
                    return reading(db)
            return reading(self._rebuild())
        except database.TROUBLE as error:
            raise CompanionError(f"{self._path} cannot be used: {error}.") from error

    def _connect(self) -> sqlite3.Connection:
        if database.exists(self._folder):
            return database.connect(self._folder)
        return database.in_memory()

    def _rebuild(self) -> sqlite3.Connection:
        self._close()
        rebuilt = rebuild(self._folder)
        self._db = rebuilt.db
        if not rebuilt.is_only_upgraded:
            state = "damaged" if self._path.exists() else "missing"
            notes = " ".join(note.say() for note in rebuilt.notes)
            self._complain(f"{self._path} is {state}. {notes}")
        return rebuilt.db

    def _close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None


def outcomes(folder: Path) -> list[Outcome]:
    with Archive(folder) as stored:
        return [*stored.outcomes()]


def tags(folder: Path) -> dict[str, str]:
    with Archive(folder) as stored:
        return stored.tags()


def load(folder: Path, match_id: int) -> Entry:
    with Archive(folder) as stored:
        return stored.load(match_id)


def forget(folder: Path, name: str, complain: Callable[[str], None] = lambda words: None) -> int:
    """Erase a name wherever it is stored, and say how many matches had it. The matches stay."""
    name = tidy_name(name)
    with Journal(folder) as journal:
        person = journal.people.called(name)
        count = person and journal.look(people.count_matches, person)
        for warning in journal.warnings:
            complain(warning)
        if not (person or journal.failure or people.is_in_a_leftover(name, folder)):
            known = [person.name for person in journal.people.everybody]
            advice = suggest(name, known) if known else "No matches are stored."
            raise CompanionError(f"No player is called '{name[:60]}'. {advice}")
        leftovers = database.leftovers(folder)
        if not journal.forget(name):
            cause = journal.failure or "its files cannot be changed"
            raise CompanionError(f"The name could not be erased from {folder}: {cause}.")
    for path in leftovers:
        complain(f"{path} may have held the name too, and is deleted.")
    return count or 0
