"""Matches to rows and back. The journal knows no game: it stores any header and any action."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from companion.core.errors import CompanionError
from companion.core.game import Game, Header, Player
from companion.core.match import Match, Undo
from companion.core.setup import check_option, check_turn_seconds
from companion.games.catalogue import GAMES
from companion.sensing.uids import parse_uid

MATCH_COLUMNS = "id, started, simulated, header, result"


class UnreadableMatch(CompanionError):
    """The rows are there, but they make no sense or do not replay."""


class Outcome(NamedTuple):
    id: int
    started: str
    simulated: bool
    header: Header
    scores: list[int]
    winners: list[int]
    # The names of those who joined, and the seats of those who left.
    joined: Sequence[str] = ()
    gone: Sequence[int] = ()
    ended_early: bool = False
    # Of a team game that was played to its end: its TeamScore.
    team_kind: str = ""
    team_moves: int = 0
    team_ended_early: bool = False
    # The badge and the robot of each who joined.
    joined_as: Sequence[Sequence[str]] = ()

    @property
    def team(self) -> bool:
        return bool(self.team_kind) or self.team_ended_early

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.header.names, *self.joined)

    @property
    def players(self) -> tuple[Player, ...]:
        late = zip(self.joined, self.joined_as or repeat(("", "")), strict=False)
        return (*self.header.players, *(Player(name, badge, bot) for name, (badge, bot) in late))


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


def is_uid(value: object) -> bool:
    try:
        return isinstance(value, str) and parse_uid(value) == value
    except CompanionError:
        return False


def is_tag(piece: object, uid: object) -> bool:
    return isinstance(piece, str) and piece.isprintable() and is_uid(uid)


def _damaged(match_id: int) -> UnreadableMatch:
    return UnreadableMatch(f"Match {match_id} is damaged and cannot be read.")


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("a stored value is impossible")


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _fields(text: str) -> dict[str, Any]:
    fields = json.loads(text)
    return {
        key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()
    }


@lru_cache(maxsize=256)
def read_header(text: str) -> Header:
    fields = _fields(text)
    fields["players"] = tuple(Player(**player) for player in fields["players"])
    fields["game"] = GAMES[fields["game"]]
    header = Header(**fields)
    for key, value in header.options.items():
        check_option(header.game, key, value)
    check_turn_seconds(header.turn_seconds)
    _require(
        len(header.players) in header.game.player_counts,
        all(isinstance(name, str) for name in header.names),
        header.first in range(len(header.players)),
        isinstance(header.seed, int),
        all(map(header.game.owns, header.retired)),
        _is_a_set(header.game, header.contents),
    )
    return header


@lru_cache(maxsize=16)
def _is_a_set(game: Game, contents: tuple[str, ...]) -> bool:
    return all(game.owns(piece) and piece.isprintable() for piece in game.pieces(contents))


def read_outcome(row: tuple[Any, ...]) -> Outcome:
    """From the MATCH_COLUMNS. Raises UnreadableMatch."""
    match_id, started, simulated, header, result = row
    try:
        found = Outcome(
            match_id, started, bool(simulated), read_header(header), **json.loads(result)
        )
        _require(
            isinstance(started, str),
            len(found.scores) == len(found.header.players) + len(found.joined),
            {*map(type, found.scores + found.winners)} <= {int},
            {*found.winners}.issubset(range(len(found.scores))),
        )
        if found.joined or found.joined_as:
            _require(
                all(isinstance(word, str) for word in chain(found.joined, *found.joined_as)),
                len(found.players) == len(found.scores),
            )
    except Exception as error:  # Damaged values can make a game's rules raise anything.
        raise _damaged(match_id) from error
    return found


def header_json(header: Header) -> str:
    fields = {name: getattr(header, name) for name in Header.__match_args__}
    return to_json(fields | {"game": header.game.name, "players": [*map(asdict, header.players)]})


def result_of(match: Match[Any]) -> dict[str, Any]:
    """What follows from the records. It is kept so that listing needs no replay."""
    state, company = match.state, match.state.company
    team = match.header.game.team_score(match.header.options, state)
    late = [*enumerate(company.players)][len(match.header.players) :]
    changes = {
        "joined": [player.name for _seat, player in late],
        "joined_as": [[p.badge, "" if seat in company.minded else p.robot] for seat, p in late],
        "gone": sorted(company.gone),
        "ended_early": company.ended_early,
        "team_ended_early": team is not None and company.ended_early,
    }
    if team and state.winners and not company.ended_early:
        changes |= {"team_kind": team.kind, "team_moves": team.moves}
    result = {"scores": [*state.scores], "winners": [*state.winners]}
    return result | {key: value for key, value in changes.items() if value}


def write(db: sqlite3.Connection, entry: Entry) -> int:
    """Add what is new, within the caller's transaction, and give the match's id."""
    match, match_id = entry.match, entry.id
    result = to_json(result_of(match))
    if match_id is None or not entry.saved:
        if match_id is not None:
            delete(db, match_id)
        header = header_json(match.header)
        row = (match_id, entry.started, entry.simulated, entry.rematch, header, result)
        match_id = db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid
        assert match_id is not None
    else:
        db.execute("UPDATE matches SET result = ? WHERE id = ?", (result, match_id))
    db.executemany(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?)",
        (
            (match_id, number, played, type(action).__name__, to_json(asdict(action)))
            for number, (action, played) in enumerate(match.records[entry.saved :], entry.saved)
        ),
    )
    return match_id


def read(db: sqlite3.Connection, match_id: int) -> Entry | None:
    """None if there is no such match. Raises UnreadableMatch."""
    query = f"SELECT rematch, {MATCH_COLUMNS} FROM matches WHERE id = ?"
    if not (row := db.execute(query, (match_id,)).fetchone()):
        return None
    outcome = read_outcome(row[1:])
    query = "SELECT number, kind, fields, played FROM records WHERE match = ? ORDER BY number"
    records = db.execute(query, (match_id,)).fetchall()
    try:
        kinds = {kind.__name__: kind for kind in (*outcome.header.game.actions, Undo)}
        match: Match[Any] = Match(outcome.header)
        for number, kind, fields, played in records:
            _require(number == len(match.records), isinstance(played, int))
            match.apply(kinds[kind](**_fields(fields)), played)
        _require([*match.state.scores] == outcome.scores, [*match.state.winners] == outcome.winners)
    except Exception as error:
        raise _damaged(match_id) from error
    return Entry(match, outcome.started, outcome.simulated, bool(row[0]), match_id, len(records))


def delete(db: sqlite3.Connection, match_id: int) -> None:
    db.execute("DELETE FROM records WHERE match = ?", (match_id,))
    db.execute("DELETE FROM matches WHERE id = ?", (match_id,))
