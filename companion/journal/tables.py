"""The stored tables. Whatever is read through them is checked, and a fault raises Damage.

- Each row has a checksum, so a changed value shows.
- Each search is made twice, in the table and in its index, so a row that it misses shows.
- Each table has a total of its checksums, so a row that is gone from both shows.

For a new column, add a field to its row. For a new table, add a `Table` and put it in GROUPS.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from time import sleep
from typing import Any, Generic, NamedTuple, TypeVar, get_type_hints
from zlib import crc32

Row = tuple[Any, ...]
R = TypeVar("R", bound=Row)


class Damage(sqlite3.DatabaseError):
    """The file does not hold what was written to it."""


class Table(Generic[R]):
    """A row's first field is its key. A field that is no `int` is stored as text."""

    def __init__(
        self,
        name: str,
        row: Callable[..., R],
        searched: tuple[str, ...] = (),
        unique: tuple[str, ...] = (),
    ) -> None:
        """`searched` names the columns besides the key that a search may use."""
        self.name, self._row = name, row
        types = get_type_hints(row)
        self.key, *others = types
        columns = [f"{self.key} {'INTEGER PRIMARY KEY' if types[self.key] is int else 'TEXT'}"]
        columns += [f"{other} {'INTEGER' if types[other] is int else 'TEXT'}" for other in others]
        columns += ["checksum INTEGER", *(f"UNIQUE ({column})" for column in unique)]
        self.index = f"{name}_index"
        self._marks = ", ".join("?" * (len(types) + 1))
        self.schema = f"""
            CREATE TABLE {name} ({", ".join(columns)});
            CREATE INDEX {self.index} ON {name} ({", ".join((self.key, *searched))}, checksum);
            INSERT INTO totals VALUES ('{name}', 0);"""

    def checksum(self, row: Row) -> int:
        return crc32("\0".join([self.name, *map(str, row)]).encode())

    def checked(self, stored: Row) -> R:
        """The row without its checksum."""
        fields = stored[:-1]
        if self.checksum(fields) != stored[-1]:
            raise Damage(f"a row of {self.name} does not match its checksum")
        return self._row(*fields)

    def find(
        self,
        db: sqlite3.Connection,
        condition: str,
        *values: object,
        newest_first: bool = False,
        most: int = -1,
        skipped: int = 0,
    ) -> list[R]:
        order = f"{self.key} {'DESC' if newest_first else 'ASC'}"
        search = f"WHERE {condition} ORDER BY {order} LIMIT {most} OFFSET {skipped}"
        stored = db.execute(f"SELECT * FROM {self.name} NOT INDEXED {search}", values).fetchall()
        in_index = f"SELECT {self.key} FROM {self.name} INDEXED BY {self.index} {search}"
        if db.execute(in_index, values).fetchall() != [row[:1] for row in stored]:
            raise Damage(f"{self.name} and its index disagree")
        return [*map(self.checked, stored)]

    def get(self, db: sqlite3.Connection, key: object) -> R | None:
        return next(iter(self.find(db, f"{self.key} = ?", key)), None)

    def get_without_index(self, db: sqlite3.Connection, key: object) -> R:
        """For a file that is known to be damaged."""
        query = f"SELECT * FROM {self.name} NOT INDEXED WHERE {self.key} = ?"
        if (stored := db.execute(query, (key,)).fetchone()) is None:
            raise Damage(f"a row of {self.name} is missing")
        return self.checked(stored)

    def every(self, db: sqlite3.Connection) -> list[R]:
        self.check_total(db)
        return self.find(db, "TRUE")

    def put(self, db: sqlite3.Connection, row: R) -> None:
        """In place of any row with that key. Within the caller's transaction."""
        self.delete(db, row[0])
        checksum = self.checksum(row)
        db.execute(f"INSERT INTO {self.name} VALUES ({self._marks})", (*row, checksum))
        self._add_to_total(db, checksum)

    def delete(self, db: sqlite3.Connection, key: object) -> None:
        if row := self.get(db, key):
            db.execute(f"DELETE FROM {self.name} WHERE {self.key} = ?", (key,))
            self._add_to_total(db, -self.checksum(row))

    def _add_to_total(self, db: sqlite3.Connection, amount: int) -> None:
        db.execute("UPDATE totals SET total = total + ? WHERE name = ?", (amount, self.name))

    def check_total(self, db: sqlite3.Connection) -> None:
        query = f"SELECT ifnull(sum(checksum), 0) FROM {self.name} INDEXED BY {self.index}"
        if db.execute(query).fetchone()[0] != totals(db).get(self.name):
            raise Damage(f"rows of {self.name} are missing or changed")

    def check_rows(self, db: sqlite3.Connection) -> None:
        cursor = db.execute(f"SELECT * FROM {self.name}")
        while batch := cursor.fetchmany(8):
            for stored in batch:
                self.checked(stored)
            sleep(0.0001)  # Python runs one thread at a time, and the screen's must not wait.


class TagRow(NamedTuple):
    piece: str
    uid: str


class SettingRow(NamedTuple):
    key: str
    # JSON.
    value: str


class PersonRow(NamedTuple):
    id: str
    # The name, badge and help, as JSON.
    details: str


class MatchRow(NamedTuple):
    id: int
    started: str
    simulated: int
    rematch: int
    game: str
    finished: int
    ended_early: int
    team_kind: str
    team_moves: int
    # As text, since it may be too large for SQLite.
    seed: str
    starter: int
    # The rest of the header, and of the outcome, as JSON.
    header: str
    result: str


class RecordsRow(NamedTuple):
    """All of one match's records, so that none can be lost unnoticed."""

    match: int
    # One line a record. None if they were damaged before there were checksums.
    lines: str | None


TAGS = Table("tags", TagRow, unique=("uid",))
SETTINGS = Table("settings", SettingRow)
PEOPLE = Table("people", PersonRow)
MATCHES = Table("matches", MatchRow, ("simulated", "finished", "ended_early", "game", "team_kind"))
RECORDS = Table("records", RecordsRow)

# In one group, the rows with the same key belong together: all are restored, or none.
Group = tuple[Table[Any], ...]
GROUPS: tuple[Group, ...] = ((TAGS,), (SETTINGS,), (PEOPLE,), (MATCHES, RECORDS))


def to_json(value: object, default: Callable[[Any], object] | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=default)


def every_table() -> Iterator[Table[Any]]:
    return (table for group in GROUPS for table in group)


def schema() -> str:
    tables = "".join(table.schema for table in every_table())
    return f"CREATE TABLE totals (name TEXT, total INTEGER);{tables}"


def totals(db: sqlite3.Connection) -> dict[str, object]:
    """By the table's name. They change whenever anything does."""
    return dict(db.execute("SELECT name, total FROM totals").fetchall())
