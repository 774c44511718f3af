"""What can still be read from a file that may be damaged. Nothing is guessed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from companion.journal import database, tables
from companion.journal.tables import Group, Row


class Remains(NamedTuple):
    """Of one group of tables."""

    # For each key, one row of each table.
    sound: dict[Any, tuple[Row, ...]]
    # Every key that was seen, whether its rows are sound or not.
    keys: set[Any]
    # Nothing is missing from `sound`.
    whole: bool


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Damage ends the block. Other trouble is raised, as it may pass."""
    try:
        yield
    except database.TROUBLE as error:
        if not database.is_damage(error):
            raise


def readable(db: sqlite3.Connection, query: str, *values: object) -> Iterator[Row]:
    """The rows up to the first damage."""
    with unless_damaged():
        yield from db.execute(query, values)


def keys_in(db: sqlite3.Connection, table: str, key: str, index: str) -> set[Any]:
    """From both ends and from the index, to get round a bad page."""
    ways = ("NOT INDEXED", "NOT INDEXED ORDER BY rowid DESC", f"INDEXED BY {index}")
    return {row[0] for way in ways for row in readable(db, f"SELECT {key} FROM {table} {way}")}


def remains_of(db: sqlite3.Connection, group: Group) -> Remains:
    keys = {key for table in group for key in keys_in(db, table.name, table.key, table.index)}
    sound = {}
    for key in keys:
        with unless_damaged():
            sound[key] = tuple(table.get_without_index(db, key) for table in group)
    return Remains(sound, keys, adds_up(db, group, sound))


def adds_up(db: sqlite3.Connection, group: Group, found: dict[Any, tuple[Row, ...]]) -> bool:
    """Whether these are just the rows that were last written to `db`."""
    with unless_damaged():
        return all(
            tables.totals(db).get(table.name)
            == sum(table.checksum(rows[n]) for rows in found.values())
            for n, table in enumerate(group)
        )
    return False
