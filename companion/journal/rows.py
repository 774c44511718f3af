"""Matches to rows and back. The journal knows no game: it stores any header and any action."""

import json
import sqlite3
from dataclasses import asdict, dataclass
from typing import Any

from companion.core.game import Header, IllegalAction, Player
from companion.core.match import Match, Record, Undo
from companion.games.catalogue import GAMES


class UnreadableMatch(Exception):
    """The rows are there, but they do not replay."""


@dataclass(eq=False)
class Entry:
    """A match, and how much of it is on disk."""

    match: Match[Any]
    started: str
    simulated: bool
    # It began with OK at the end of the match before it, so undo reaches back into that one.
    rematch: bool
    id: int | None = None
    saved: int = 0


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _fields(text: str) -> dict[str, Any]:
    fields = json.loads(text)
    return {
        key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()
    }


def read_header(text: str) -> Header:
    fields = _fields(text)
    fields["players"] = tuple(Player(**player) for player in fields["players"])
    fields["game"] = GAMES[fields["game"]]
    return Header(**fields)


def header_json(header: Header) -> str:
    fields = {name: getattr(header, name) for name in Header.__match_args__}
    return to_json(fields | {"game": header.game.name, "players": [*map(asdict, header.players)]})


def write(db: sqlite3.Connection, entry: Entry) -> int:
    """Add what is new, within the caller's transaction, and give the match's id."""
    match, match_id = entry.match, entry.id
    # The result follows from the records. It is kept so that listing needs no replay.
    result = to_json({"scores": match.state.scores, "winners": match.state.winners})
    if match_id is None:
        row = (entry.started, entry.simulated, entry.rematch, header_json(match.header), result)
        match_id = db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        assert match_id is not None
    else:
        db.execute("UPDATE matches SET result = ? WHERE id = ?", (result, match_id))
    db.executemany(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)",
        (
            (match_id, number, played, type(action).__name__, to_json(asdict(action)))
            for number, (action, played) in enumerate(match.records[entry.saved :], entry.saved)
        ),
    )
    return match_id


def read(db: sqlite3.Connection, match_id: int) -> Entry:
    started, simulated, rematch, stored_header = db.execute(
        "SELECT started, simulated, rematch, header FROM matches WHERE id = ?", (match_id,)
    ).fetchone()
    rows = db.execute(
        "SELECT kind, fields, played FROM records WHERE match = ? ORDER BY number", (match_id,)
    ).fetchall()
    try:
        header = read_header(stored_header)
        kinds = {kind.__name__: kind for kind in (*header.game.actions, Undo)}
        records = [Record(kinds[kind](**_fields(fields)), played) for kind, fields, played in rows]
        match: Match[Any] = Match(header, records)
    except (IllegalAction, LookupError, TypeError, ValueError, AttributeError) as error:
        raise UnreadableMatch(f"Match {match_id} is damaged and cannot be replayed.") from error
    return Entry(match, started, bool(simulated), bool(rematch), match_id, len(rows))


def delete(db: sqlite3.Connection, match_id: int) -> None:
    db.execute("DELETE FROM records WHERE match = ?", (match_id,))
    db.execute("DELETE FROM matches WHERE id = ?", (match_id,))
