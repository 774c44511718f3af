"""Erasing a player's name. The matches stay, with "Someone 1" in its place."""

import json
import re
import sqlite3
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from companion.core.corrections import Join
from companion.core.game import Player
from companion.core.match import Match, Record
from companion.core.words import ENGLISH, language
from companion.journal import rows

T = TypeVar("T")
# The setting that holds the last line-up.
LINE_UP = "players"
_JOINS = f"FROM records WHERE kind = '{Join.__name__}'"
# These are stored, and must be known again. So they are not in the catalogues, which may change.
_SOMEONE = {ENGLISH: "Someone", "de": "Jemand", "es": "Alguien", "fr": "Quelqu'un", "ru": "Кто-то"}


def is_forgotten(name: str) -> bool:
    return re.fullmatch(rf"({'|'.join(_SOMEONE.values())}) \d+", name) is not None


def _stand_in(taken: Collection[str]) -> str:
    someone = _SOMEONE.get(language(), _SOMEONE[ENGLISH])
    return next(name for number in count(1) if (name := f"{someone} {number}") not in taken)


def erase_from_matches(db: sqlite3.Connection, name: str) -> int:
    """Within the caller's transaction. Says how many matches had the name.

    A name stands in a header, or in a `Join` and the result. An undone `Join` is stored too.
    """
    quoted, erased = rows.to_json(name), 0
    query = f"""SELECT id, header, result FROM matches
        WHERE instr(header, :name) OR id IN (SELECT match {_JOINS} AND instr(fields, :name))"""
    for match_id, header, result in db.execute(query, {"name": quoted}).fetchall():
        try:
            erased += _rename(db, match_id, json.loads(header), json.loads(result), name)
        except (ValueError, LookupError, TypeError):
            _blot_out(db, match_id, quoted)
            erased += 1
    return erased


def _rename(db: sqlite3.Connection, match_id: int, header: Any, result: Any, name: str) -> bool:
    """With no replay, which for a long history would hold the table up for half a minute."""
    stored = db.execute(f"SELECT number, fields {_JOINS} AND match = ?", (match_id,)).fetchall()
    joins = {number: json.loads(fields) for number, fields in stored}
    people = [*header["players"], *joins.values()]
    names = {person["name"] for person in people}
    if name not in names:
        return False
    blank = _stand_in(names)
    for person in people:
        if person["name"] == name:
            person.update(name=blank, badge="")
    if name in result.get("joined", ()):
        place = result["joined"].index(name)
        result["joined"][place] = blank
        if "joined_as" in result:
            result["joined_as"][place][0] = ""
    change = "UPDATE matches SET header = ?, result = ? WHERE id = ?"
    db.execute(change, (rows.to_json(header), rows.to_json(result), match_id))
    change = "UPDATE records SET fields = ? WHERE match = ? AND number = ?"
    db.executemany(change, ((rows.to_json(join), match_id, n) for n, join in joins.items()))
    return True


def _blot_out(db: sqlite3.Connection, match_id: int, quoted: str) -> None:
    """For a match that is too damaged to be rewritten."""
    places = (
        ("matches", "header", "id"),
        ("matches", "result", "id"),
        ("records", "fields", "match"),
    )
    for table, column, key in places:
        change = f"UPDATE {table} SET {column} = replace({column}, ?, '\"\"') WHERE {key} = ?"
        db.execute(change, (quoted, match_id))


def erase_from_line_up(db: sqlite3.Connection, name: str) -> bool:
    query = "SELECT value FROM settings WHERE key = ? AND instr(value, ?)"
    if not (stored := db.execute(query, (LINE_UP, rows.to_json(name))).fetchone()):
        return False
    try:
        players = json.loads(stored[0])
    except ValueError:
        players = None
    others = line_up_without(name, players)
    db.execute("UPDATE settings SET value = ? WHERE key = ?", (rows.to_json(others), LINE_UP))
    return bool(others != players)


def line_up_without(name: str, players: object) -> list[object]:
    entries = players if isinstance(players, list) else []
    return [each for each in entries if isinstance(each, dict) and each.get("name") != name]


def match_without(name: str, match: Match[Any]) -> Match[Any]:
    """The same match if the name is not in it."""
    header = match.header
    names = {*header.names, *(a.name for a, _played in match.records if isinstance(a, Join))}
    if name not in names:
        return match

    def nameless(each: T) -> T:
        if isinstance(each, Player | Join) and each.name == name:
            return replace(each, name=_stand_in(names), badge="")
        return each

    records = (Record(nameless(action), played) for action, played in match.records)
    return Match(replace(header, players=tuple(map(nameless, header.players))), records)
