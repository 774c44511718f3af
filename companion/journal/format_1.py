"""Format 1, read as today's rows. It has no checksums, so each value must at least make sense."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from companion.core.corrections import Join
from companion.core.errors import CompanionError
from companion.core.game import Game, Header
from companion.core.people import People, Person
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import check_option, check_turn_seconds
from companion.core.words import language_in, speaking
from companion.journal import database, people, rows
from companion.journal.format_1_people import Register
from companion.journal.remains import Remains, keys_in, readable, unless_damaged
from companion.journal.tables import (
    MATCHES,
    PEOPLE,
    SETTINGS,
    TAGS,
    MatchRow,
    RecordsRow,
    Row,
    SettingRow,
    Table,
    TagRow,
    every_table,
    to_json,
)
from companion.sensing.uids import TYPED, parse_uid

# No later format has an index of this name.
_INDEX = "matches_by_table"
_NONSENSE = (ArithmeticError, AttributeError, CompanionError, LookupError, TypeError, ValueError)
_LINE_UP = "players"
_NOBODY = People()
_Sound = dict[Any, tuple[Row, ...]]


def is_format_1(db: sqlite3.Connection) -> bool:
    """The names in its schema tell. If damage has hit those, its number does."""
    names = {name for (name,) in readable(db, "SELECT name FROM sqlite_master")}
    if names & {table.index for table in every_table()}:
        return False
    return _INDEX in names or (1,) in readable(db, "PRAGMA user_version")


def remains_of(db: sqlite3.Connection) -> dict[Table[Any], Remains]:
    """By the first table of each group."""
    tags = _checked(_tags(db), db, "tags")
    settings = _checked(_settings(db), db, "settings")
    matches = _checked(_matches(db), db, "matches", "records")
    persons: _Sound = {
        person.id: (people.row_of(person),) for person in _join_up(matches, settings)
    }
    everybody = Remains(persons, {*persons}, matches.whole and settings.whole)
    return {TAGS: tags, SETTINGS: settings, PEOPLE: everybody, MATCHES: matches}


def _join_up(matches: Remains, settings: Remains) -> list[Person]:
    """Puts people's ids in place of their names, and gives those people."""
    register = Register()
    for key, (match, records) in sorted(matches.sound.items()):
        matches.sound[key] = register.convert_match(MatchRow(*match), RecordsRow(*records))
    values = {key: json.loads(value) for ((key, value),) in settings.sound.values()}
    if _LINE_UP in values:
        line_up = register.convert_line_up(values[_LINE_UP])
        settings.sound[_LINE_UP] = (SettingRow(_LINE_UP, to_json(line_up)),)
    with speaking(language_in(values)):
        return [person.translated() for person in register.people.values()]


def _checked(found: Remains, db: sqlite3.Connection, *tables: str) -> Remains:
    return found._replace(whole=found.whole and all(_is_intact(db, table) for table in tables))


def _is_intact(db: sqlite3.Connection, table: str) -> bool:
    with unless_damaged():
        return bool(database.pragma(db, f"integrity_check({table})") == "ok")
    return False


def _converted(stored: Iterable[Row], convert: Callable[..., Row], keys: set[Any]) -> Remains:
    sound: _Sound = {}
    for row in stored:
        with suppress(*_NONSENSE):
            sound[row[0]] = (convert(*row),)
    return Remains(sound, keys, whole=keys == {*sound})


def _tags(db: sqlite3.Connection) -> Remains:
    """The indexes hold each tag a second time. Where the two disagree, the tag is left out."""
    query = "SELECT rowid, {} FROM tags INDEXED BY sqlite_autoindex_tags_{}"
    pieces: dict[int, str] = dict(readable(db, query.format("piece", 1)))
    uids: dict[int, str] = dict(readable(db, query.format("uid", 2)))
    in_table = {row[0]: row[1:3] for row in readable(db, "SELECT rowid, * FROM tags NOT INDEXED")}
    agreed = []
    for place in {*in_table, *pieces}:
        piece, uid = in_table.get(place) or (pieces[place], uids.get(place))
        if (pieces.get(place, piece), uids.get(place, uid)) == (piece, uid):
            agreed.append((piece, uid))
    return _converted(agreed, _tag, {*pieces.values(), *(row[0] for row in in_table.values())})


def _tag(piece: str, uid: str) -> TagRow:
    _require(piece.isprintable(), uid.startswith(TYPED) or re.fullmatch("([0-9A-F]{2})+", uid))
    # Sixteen typed hex digits now stand for an 8-byte UID, as they do when they are next typed.
    return TagRow(piece, parse_uid(uid) if uid.startswith(TYPED) else uid)


def _settings(db: sqlite3.Connection) -> Remains:
    keys = keys_in(db, "settings", "key", "sqlite_autoindex_settings_1")
    return _converted(readable(db, "SELECT * FROM settings"), _setting, keys)


def _setting(key: str, value: str) -> SettingRow:
    _require(key.isprintable())
    return SettingRow(key, to_json(json.loads(value)))


def _matches(db: sqlite3.Connection) -> Remains:
    keys = keys_in(db, "matches", "id", _INDEX)
    sound: _Sound = {}
    for key in keys:
        for stored in readable(db, "SELECT * FROM matches WHERE id = ?", key):
            with suppress(*_NONSENSE):
                records = RecordsRow(stored[0], _lines(db, key))
                sound[key] = _match(records, *stored[1:]), records
    has_records = all(records[1] is not None for _match, records in sound.values())
    return Remains(sound, keys, whole=keys == {*sound} and has_records)


def _lines(db: sqlite3.Connection, match_id: int) -> str | None:
    query = "SELECT *, json_valid(fields) FROM records WHERE match = ? ORDER BY number"
    with unless_damaged(), suppress(*_NONSENSE):
        lines: list[str] = []
        for _match, number, played, kind, fields, is_json in db.execute(query, (match_id,)):
            _require(number == len(lines), type(played) is int, kind.isidentifier(), is_json)
            # Otherwise a name could hide in it from being forgotten.
            if kind == Join.__name__ or '"badge"' in fields:
                _require(kind == Join.__name__, _is_a_player(**json.loads(fields)))
            lines.append(rows.line(kind, played, fields))
        return "".join(lines)
    return None


def _match(
    records: RecordsRow, started: str, simulated: int, rematch: int, header: str, result: str
) -> MatchRow:
    fields, outcome = json.loads(header), json.loads(result)
    game, seed, starter = fields.pop("game"), fields.pop("seed"), fields.pop("first")
    fields["players"] = [asdict(_player(**player)) for player in fields["players"]]
    names, seated_as = outcome.pop("joined", []), outcome.pop("joined_as", None)
    finished = bool(outcome["winners"])
    if outcome.get("ended_early") and not any(outcome["scores"]):
        outcome["winners"] = []  # It had everybody win such a match.
    row = MatchRow(
        id=records.match,
        started=started,
        simulated=int(bool(simulated)),
        rematch=int(bool(rematch)),
        game=game,
        finished=int(finished),
        ended_early=int(outcome.pop("ended_early", False)),
        team_kind=outcome.pop("team_kind", ""),
        team_moves=int(outcome.pop("team_moves", 0)),
        seed=str(int(seed)),
        starter=int(starter),
        header=to_json(fields),
        result=to_json(outcome),
    )
    if names:
        seated_as = seated_as or _as_they_joined(records, names)
        late = [Player(name, *rest) for name, rest in zip(names, seated_as, strict=True)]
        outcome["joined"] = [{"name": p.name, "badge": p.badge, "robot": p.robot} for p in late]
        row = row._replace(result=to_json(outcome))
    players = [*fields["players"], *outcome.get("joined", ())]
    _require(
        all(isinstance(text, str) for text in (started, game, row.team_kind)),
        all(_is_a_player(**player) for player in players),
        starter in range(len(fields["players"])),
        len(outcome["scores"]) == len(players),
        {*map(type, outcome["scores"] + outcome["winners"])} <= {int},
        {*outcome["winners"], *outcome.get("gone", ())} <= {*range(len(players))},
    )
    if game in GAMES:
        _check_header(rows.read_outcome(row, _NOBODY).header)
    return row


def _as_they_joined(records: RecordsRow, names: list[str]) -> list[tuple[str, str]]:
    """Each one's badge and robot. The first releases stored them only in the records."""
    joins = {join["name"]: _player(**join) for join in rows.joins(records)}
    late = (joins.get(name, Player(name)) for name in names)
    return [(player.badge, player.robot) for player in late]


def _player(phone: str = "", **fields: Any) -> Player:
    """Format 1 kept a phone with each player."""
    return Player(**fields)


def _is_a_player(**fields: Any) -> bool:
    player = _player(**fields)
    return all(isinstance(word, str) for word in (player.name, player.badge, player.robot))


def _check_header(header: Header) -> None:
    for key, value in header.options.items():
        check_option(header.game, key, value)
    check_turn_seconds(header.turn_seconds)
    _require(
        len(header.players) in header.game.player_counts,
        all(map(header.game.owns, header.retired)),
        _is_a_set(header.game, header.contents),
    )


@lru_cache(maxsize=16)
def _is_a_set(game: Game, contents: tuple[str, ...]) -> bool:
    return all(game.owns(piece) and piece.isprintable() for piece in game.pieces(contents))


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("a stored value is impossible")
