"""Carrying all that still reads from a damaged database over into a sound one."""

import sqlite3
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from companion.games.catalogue import GAMES
from companion.journal import database, pages, rows

_Row = tuple[Any, ...]
_MATCH = (type(None), str, int, int, str, str)
_RECORD = (int, int, int, str, str)
_TAG_OR_SETTING, _INDEX_ENTRY = (str, str), (str, int)


class Salvage(NamedTuple):
    # In a temporary file, which goes when it is closed.
    db: sqlite3.Connection
    # The pieces whose tag does not agree with the copy in the indexes.
    doubtful: list[str]


def salvage(folder: Path) -> Salvage:
    """The damaged file is only read."""
    pairs: list[pages.Cell] = []
    indexed: set[_Row] = set()
    rivals: list[tuple[str, _Row]] = []
    with (folder / database.FILE_NAME).open("rb") as file:
        db = database.connect(None)
        with db:
            for page in pages.cells(file):
                pairs += (cell for cell in page if _shape(cell) == _TAG_OR_SETTING)
                indexed.update(cell.values for cell in page if _shape(cell) == _INDEX_ENTRY)
                for table, row, in_order in _matches_and_records(page):
                    if not (in_order and _insert(db, table, row, "IGNORE")):
                        rivals.append((table, row))
            doubtful = _add_tags_and_settings(db, pairs, indexed)
            for table, row in rivals:
                _add_if_it_helps(db, table, row)
            db.execute("DELETE FROM records WHERE match NOT IN (SELECT id FROM matches)")
    return Salvage(db, doubtful)


def _shape(cell: pages.Cell) -> tuple[type, ...]:
    return tuple(map(type, cell.values))


def _matches_and_records(page: list[pages.Cell]) -> Iterator[tuple[str, _Row, bool]]:
    """A row whose key is out of order may have been given another row's key."""
    matches = [(cell.rowid, *cell.values[1:]) for cell in page if _shape(cell) == _MATCH]
    records = [cell.values for cell in page if _shape(cell) == _RECORD]
    yield from (("matches", row, True) for row in matches if row[0])
    keys: list[_Row] = [row[:2] for row in records]
    misplaced = {key for pair in pairwise(keys) if pair[0] >= pair[1] for key in pair}
    yield from (("records", row, row[:2] not in misplaced) for row in records)


def _insert(db: sqlite3.Connection, table: str, row: _Row, on_clash: str) -> bool:
    marks = ", ".join("?" * len(row))
    return db.execute(f"INSERT OR {on_clash} INTO {table} VALUES ({marks})", row).rowcount > 0


def _add_if_it_helps(db: sqlite3.Connection, table: str, row: _Row) -> None:
    """Of two rows with one key, the true one lets its match replay."""
    match_id = row[0]
    if _replays(db, match_id):
        if table == "records":  # It may be the match's last record.
            _try(db, table, row, "IGNORE")
    elif not _insert(db, table, row, "IGNORE"):
        _try(db, table, row, "REPLACE")


def _try(db: sqlite3.Connection, table: str, row: _Row, on_clash: str) -> None:
    db.execute("SAVEPOINT trial")
    if _insert(db, table, row, on_clash) and not _replays(db, row[0]):
        db.execute("ROLLBACK TO trial")
    db.execute("RELEASE trial")


def _replays(db: sqlite3.Connection, match_id: int) -> bool:
    try:
        return rows.read(db, match_id) is not None
    except rows.UnreadableMatch:
        return False


def _add_tags_and_settings(
    db: sqlite3.Connection, pairs: list[pages.Cell], indexed: set[_Row]
) -> list[str]:
    def vouched_for(cell: pages.Cell) -> int:
        return sum((value, cell.rowid) in indexed for value in cell.values)

    doubtful = []
    # A damaged row may look like another's twin, so the sound ones go first.
    for cell in sorted(pairs, key=vouched_for, reverse=True):
        name, value = cell.values
        # A bad row goes along too, to be named when it is read.
        is_tag = rows.is_uid(value) or any(game.owns(str(name)) for game in GAMES.values())
        _insert(db, "tags" if is_tag else "settings", cell.values, "IGNORE")
        if rows.is_uid(value) and vouched_for(cell) < 2:
            doubtful.append(str(name))
    return doubtful
