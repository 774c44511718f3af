"""Looking back at stored matches. Reading needs no lock, so it works while a match is played."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import CompanionError, suggest
from companion.core.game import Header
from companion.core.setup import tidy_name
from companion.journal import database, rows


class Outcome(NamedTuple):
    id: int
    started: str
    simulated: bool
    header: Header
    scores: list[int]
    winners: list[int]


@contextmanager
def _opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """A folder with no database reads as an empty one, and is left as it is."""
    path = folder / database.FILE_NAME
    try:
        if folder.exists() and not folder.is_dir():
            raise CompanionError(f"{folder} is not a folder.")
        with closing(database.connect(folder if path.exists() else None)) as db:
            yield db
    except rows.UnreadableMatch as error:
        raise CompanionError(f"{path}: {error}") from error
    except (OSError, sqlite3.Error, ValueError) as error:
        advice = " It is damaged; the next match will set it aside." * database.is_damage(error)
        raise CompanionError(f"{path} cannot be used: {error}.{advice}") from error


def _outcomes(db: sqlite3.Connection) -> list[Outcome]:
    query = "SELECT id, started, simulated, header, result FROM matches ORDER BY id"
    return [
        Outcome(match_id, started, bool(simulated), rows.read_header(header), **json.loads(result))
        for match_id, started, simulated, header, result in db.execute(query).fetchall()
    ]


def outcomes(folder: Path) -> list[Outcome]:
    with _opened(folder) as db:
        return _outcomes(db)


def tags(folder: Path) -> dict[str, str]:
    """From piece to UID."""
    with _opened(folder) as db:
        return dict(db.execute("SELECT piece, uid FROM tags ORDER BY piece"))


def load(folder: Path, match_id: int) -> rows.Entry:
    with _opened(folder) as db:
        if match_id not in {known for (known,) in db.execute("SELECT id FROM matches")}:
            raise CompanionError(f"There is no match {match_id}. `companion history` lists them.")
        return rows.read(db, match_id)


def forget(folder: Path, name: str) -> int:
    """Erase a name wherever it is stored, and say how many matches had it. The matches stay."""
    name = tidy_name(name)
    lock = database.claim(folder)
    with closing(lock) if lock else nullcontext(), _opened(folder) as db:
        stored = _outcomes(db)
        theirs = [outcome for outcome in stored if name in outcome.header.names]
        menu = db.execute("SELECT value FROM settings WHERE key = 'players'").fetchone()
        last_players = json.loads(menu[0]) if menu else []
        others = [player for player in last_players if player["name"] != name]
        if not theirs and others == last_players:
            known = dict.fromkeys(known for outcome in stored for known in outcome.header.names)
            advice = suggest(name, known) if known else "No matches are stored."
            raise CompanionError(f"No player is called '{name[:60]}'. {advice}")
        with db:
            for outcome in theirs:
                header = rows.header_json(_without(name, outcome.header))
                db.execute("UPDATE matches SET header = ? WHERE id = ?", (header, outcome.id))
            db.execute(
                "UPDATE settings SET value = ? WHERE key = 'players'", [rows.to_json(others)]
            )
        db.execute("VACUUM")
    return len(theirs)


def _without(name: str, header: Header) -> Header:
    blanks = (f"Someone {number}" for number in range(1, len(header.players) + 2))
    blank = next(blank for blank in blanks if blank not in header.names)
    players = (replace(p, name=blank, badge="") if p.name == name else p for p in header.players)
    return replace(header, players=tuple(players))
