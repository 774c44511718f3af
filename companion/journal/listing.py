"""Stored matches for the album, the newest first. Any that are damaged are left out.

The order is that of the ids, as a date may be wrong.
"""

import json
import re
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from companion.core.match import Match
from companion.journal import rows
from companion.journal.rows import Outcome

# Without the seed, most matches share a header, which then is read only once.
# SQLite's json_remove would take as long as all the rest.
_SEED = re.compile(r',"seed":\d+,"first":\d+')
_SELECT = f"SELECT {rows.MATCH_COLUMNS} FROM matches WHERE {{}} ORDER BY id DESC LIMIT ? OFFSET ?"


def every_match(db: sqlite3.Connection, simulated: bool) -> list[Outcome]:
    return _outcomes(db, "simulated = ?", simulated)


def finished(db: sqlite3.Connection, simulated: bool, skipped: int, most: int) -> list[Outcome]:
    condition = """simulated = ? AND NOT instr(result, '"winners":[]')"""
    return _outcomes(db, condition, simulated, most, skipped)


def these(db: sqlite3.Connection, ids: Collection[int]) -> list[Outcome]:
    return _outcomes(db, "id IN (SELECT value FROM json_each(?))", json.dumps([*ids]))


def replayed(db: sqlite3.Connection, match_id: int) -> Match[Any] | None:
    with suppress(rows.UnreadableMatch):
        if entry := rows.read(db, match_id):
            return entry.match
    return None


def _outcomes(
    db: sqlite3.Connection, condition: str, value: object, most: int = -1, skipped: int = 0
) -> list[Outcome]:
    found = []
    stored = db.execute(_SELECT.format(condition), (value, most, skipped)).fetchall()
    for *row, header, result in stored:
        with suppress(rows.UnreadableMatch):
            found.append(rows.read_outcome((*row, _SEED.sub("", str(header)), result)))
    return found
