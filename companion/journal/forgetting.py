"""Erasing a player's name. The matches stay, with "Someone 1" in its place."""

import json
import re
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from companion.core.corrections import Join
from companion.core.errors import CompanionError
from companion.core.match import Match, Record
from companion.core.roster import Player
from companion.core.words import ENGLISH, language
from companion.journal import database, rows
from companion.journal.tables import MATCHES, RECORDS, SETTINGS, MatchRow, RecordsRow, SettingRow

T = TypeVar("T")
# The setting that holds the last line-up.
LINE_UP = "players"
# These are stored, and must be known again. So they are not in the catalogues, which may change.
_SOMEONE = {ENGLISH: "Someone", "de": "Jemand", "es": "Alguien", "fr": "Quelqu'un", "ru": "Кто-то"}


def is_forgotten(name: str) -> bool:
    return re.fullmatch(rf"({'|'.join(_SOMEONE.values())}) \d+", name) is not None


def _stand_in(taken: Collection[str]) -> str:
    someone = _SOMEONE.get(language(), _SOMEONE[ENGLISH])
    return next(name for number in count(1) if (name := f"{someone} {number}") not in taken)


def matches_with(db: sqlite3.Connection, name: str) -> list[tuple[MatchRow, RecordsRow]]:
    """A name stands in a header, or in a `Join` and the result. An undone `Join` is stored too."""
    stored = zip(MATCHES.every(db), RECORDS.every(db), strict=False)
    return [(match, records) for match, records in stored if name in _names_in(match, records)]


def _names_in(match: MatchRow, records: RecordsRow) -> set[str]:
    began, joined = json.loads(match.header)["players"], json.loads(match.result).get("joined", ())
    return {person["name"] for person in (*began, *joined, *rows.joins(records))}


def erase(db: sqlite3.Connection, name: str) -> None:
    """Within the caller's transaction. With no replay, so the game need not be installed."""
    for match, records in matches_with(db, name):
        _rename(db, match, records, name)
    if line_up := SETTINGS.get(db, LINE_UP):
        others = line_up_without(name, json.loads(line_up.value))
        SETTINGS.put(db, SettingRow(LINE_UP, rows.to_json(others)))


def _rename(db: sqlite3.Connection, match: MatchRow, records: RecordsRow, name: str) -> None:
    blank = {"name": _stand_in(_names_in(match, records)), "badge": ""}

    def nameless(text: str) -> str:
        def rename(fields: dict[str, Any]) -> dict[str, Any]:
            return fields | blank if fields.get("name") == name else fields

        return rows.to_json(json.loads(text, object_hook=rename))

    MATCHES.put(db, match._replace(header=nameless(match.header), result=nameless(match.result)))
    if rows.joins(records):
        lines = (
            rows.line(kind, int(played), nameless(fields) if kind == Join.__name__ else fields)
            for kind, played, fields in rows.split_lines(records)
        )
        RECORDS.put(db, records._replace(lines="".join(lines)))


def is_elsewhere(name: str, settings: Mapping[str, object], folder: Path) -> bool:
    """Whether the line-up has the name, or a file that was set aside."""
    stored = f'"name":{rows.to_json(name)}'.encode(errors="replace")
    in_line_up = stored in rows.to_json(settings.get(LINE_UP)).encode()
    return in_line_up or any(_holds(path, stored) for path in database.leftovers(folder))


def _holds(path: Path, text: bytes) -> bool:
    try:
        return text in path.read_bytes()
    except OSError as error:
        raise CompanionError(f"{path}: cannot be read: {error.strerror}.") from error


def delete_leftovers(folder: Path) -> None:
    """All of them, as a name cannot be found for certain in a damaged file."""
    for path in database.leftovers(folder):
        path.unlink(missing_ok=True)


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
