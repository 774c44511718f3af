"""Searching the stored matches, the newest first. Any that cannot be played here are left out.

The order is that of the ids, as a date may be wrong.
"""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from companion.core.match import Match
from companion.core.registry import GAMES
from companion.journal import people, rows
from companion.journal.rows import Outcome
from companion.journal.tables import MATCHES


def every_match(db: sqlite3.Connection) -> list[Outcome]:
    return _outcomes(db, "TRUE")


def finished(db: sqlite3.Connection, skipped: int, most: int) -> list[Outcome]:
    return _outcomes(db, "finished", most=most, skipped=skipped)


def unfinished(db: sqlite3.Connection) -> list[Outcome]:
    return _outcomes(db, "NOT finished")


def these(db: sqlite3.Connection, ids: Collection[int]) -> list[Outcome]:
    return _outcomes(db, "id IN (SELECT value FROM json_each(?))", json.dumps([*ids]))


def replayed(db: sqlite3.Connection, match_id: int) -> Match[Any] | None:
    with suppress(rows.UnreadableMatch):
        if entry := rows.read(db, match_id):
            return entry.match
    return None


def _outcomes(
    db: sqlite3.Connection, condition: str, *values: object, most: int = -1, skipped: int = 0
) -> list[Outcome]:
    MATCHES.check_total(db)
    condition += " AND game IN (SELECT value FROM json_each(?))"
    values = *values, json.dumps([*GAMES])
    found, known = [], people.read(db)
    for row in MATCHES.find(db, condition, *values, newest_first=True, most=most, skipped=skipped):
        with suppress(rows.UnreadableMatch):
            found.append(rows.read_outcome(row, known))
    return found
