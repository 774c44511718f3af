"""Matches to rows and back. The journal knows no game: it stores any header and any action."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from companion.core.ballots import Ballot, CloseVote
from companion.core.corrections import Join
from companion.core.errors import CompanionError
from companion.core.game import Game, Header
from companion.core.match import Match, Named, Record, Undo
from companion.core.options import Options
from companion.core.people import People
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.journal import people
from companion.journal.tables import MATCHES, RECORDS, Damage, MatchRow, RecordsRow, to_json


class UnreadableMatch(CompanionError):
    """The rows are as they were written, but they make no sense or do not replay."""


class MissingGame(UnreadableMatch):
    """The match stays, and can be read again when its game is back."""


class Outcome(NamedTuple):
    id: int
    started: str
    simulated: bool
    header: Header
    scores: list[int]
    winners: list[int]
    # Those who joined, and the seats of those who left.
    joined: Sequence[Player] = ()
    gone: Sequence[int] = ()
    ended_early: bool = False
    help_changed: bool = False
    # Of a team game that was played to its end: its TeamScore.
    team_kind: str = ""
    team_moves: int = 0
    team_ended_early: bool = False
    # It was played to its end, and nobody won.
    lost: bool = False
    # The options that the header left open, as they turned out.
    settled: Options = MappingProxyType({})

    @property
    def over(self) -> bool:
        return bool(self.winners) or self.lost or self.ended_early

    @property
    def team(self) -> bool:
        return bool(self.team_kind) or self.team_ended_early or self.lost

    @property
    def players(self) -> tuple[Player, ...]:
        return (*self.header.players, *self.joined)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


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


def _stored(value: object) -> str:
    """Players, actions and any other dataclasses become objects."""
    return to_json(value, lambda each: without_name(asdict(each)))


def without_name(fields: dict[str, Any]) -> dict[str, Any]:
    """A person's name and badge are in the table of people, and nowhere else."""
    return fields | {"name": "", "badge": ""} if fields.get("person") else fields


def _fields(text: str) -> dict[str, Any]:
    fields = json.loads(text)
    return {
        key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()
    }


def _damaged(match_id: int) -> UnreadableMatch:
    return UnreadableMatch(f"Match {match_id} is damaged and cannot be read.")


def line(kind: str, played: int, fields: str) -> str:
    """One record: its action's class, when it was played, and the action's fields as JSON."""
    return f"{kind} {played} {fields}\n"


def split_lines(records: RecordsRow) -> Iterator[list[str]]:
    return (each.split(" ", 2) for each in (records.lines or "").split("\n")[:-1])


def joins(records: RecordsRow) -> list[dict[str, Any]]:
    """The fields of each `Join`, undone ones too."""
    lines = re.findall(rf"\n{Join.__name__} \S+ (.*)", f"\n{records.lines or ''}")
    return [*map(json.loads, lines)]


def _players(
    stored: Sequence[dict[str, Any]], known: People, earlier: Sequence[Player] = ()
) -> list[Player]:
    players = [Player(**fields) for fields in stored]
    return [*map(known.stand_ins([*earlier, *players]).named, players)]


@lru_cache(maxsize=1)
def _shared_headers(known: People) -> Callable[[Game, str], Header]:
    """Each search reads the people afresh, so only the latest one's headers are worth keeping."""

    @lru_cache(maxsize=256)
    def header(game: Game, text: str) -> Header:
        fields = _fields(text)
        fields["players"] = tuple(_players(fields["players"], known))
        return Header(game, **fields)

    return header


def read_outcome(row: MatchRow, known: People) -> Outcome:
    """Raises UnreadableMatch.

    The header lacks its seed and starter. So most matches share one, which is read only once.
    """
    if row.game not in GAMES:
        raise MissingGame(f"Match {row.id} is of the game {row.game!r}, which is not installed.")
    try:
        header, result = _shared_headers(known)(GAMES[row.game], row.header), json.loads(row.result)
        if "joined" in result:
            result["joined"] = _players(result["joined"], known, header.players)
        return Outcome(
            row.id,
            row.started,
            bool(row.simulated),
            header,
            ended_early=bool(row.ended_early),
            team_kind=row.team_kind,
            team_moves=row.team_moves,
            **result,
        )
    except (LookupError, TypeError, ValueError) as error:
        raise _damaged(row.id) from error


def read_whole_outcome(row: MatchRow, known: People) -> Outcome:
    found = read_outcome(row, known)
    return found._replace(header=replace(found.header, seed=int(row.seed), first=row.starter))


def result_of(match: Match[Any]) -> dict[str, Any]:
    """What follows from the records. It is kept so that listing needs no replay."""
    state, roster = match.state, match.state.roster
    team = match.header.game.team_score(match.header.options, state)
    late = [*enumerate(roster.players)][len(match.header.players) :]
    changes = {
        "joined": [
            replace(player, robot="") if seat in roster.lent_to_robot else player
            for seat, player in late
        ],
        "gone": sorted(roster.gone),
        "ended_early": roster.ended_early,
        "help_changed": roster.help_changed,
        "team_ended_early": team is not None and roster.ended_early,
        "lost": state.over and not (state.winners or roster.ended_early),
        "settled": match.header.game.settled(state),
    }
    if team and state.winners and not roster.ended_early:
        changes |= {"team_kind": team.kind, "team_moves": team.moves}
    result = {"scores": [*state.scores], "winners": [*state.winners]}
    return result | {key: value for key, value in changes.items() if value}


def _match_row(match_id: int, entry: Entry) -> MatchRow:
    header = {name: getattr(entry.match.header, name) for name in Header.__match_args__}
    result = result_of(entry.match)
    return MatchRow(
        id=match_id,
        started=entry.started,
        simulated=int(entry.simulated),
        rematch=int(entry.rematch),
        game=header.pop("game").name,
        finished=int(entry.match.state.over),
        ended_early=int(result.pop("ended_early", False)),
        team_kind=result.pop("team_kind", ""),
        team_moves=result.pop("team_moves", 0),
        seed=str(header.pop("seed")),
        starter=header.pop("first"),
        header=_stored(header),
        result=_stored(result),
    )


def write(db: sqlite3.Connection, entry: Entry) -> int:
    """Add what is new, within the caller's transaction, and give the match's id."""
    match_id = entry.id or _next_id(db)
    stored = RECORDS.get(db, match_id)
    earlier, saved = (stored and stored.lines) or "", entry.saved
    if earlier.count("\n") != saved:  # An older version was restored, or none.
        earlier, saved = "", 0
    lines = (
        line(type(action).__name__, played, _stored(action))
        for action, played in entry.match.records[saved:]
    )
    MATCHES.put(db, _match_row(match_id, entry))
    RECORDS.put(db, RecordsRow(match_id, earlier + "".join(lines)))
    return match_id


def _next_id(db: sqlite3.Connection) -> int:
    MATCHES.check_total(db)  # A match that has vanished must not lose its id to a new one.
    newest = MATCHES.find(db, "TRUE", newest_first=True, most=1)
    return newest[0].id + 1 if newest else 1


def read(db: sqlite3.Connection, match_id: int) -> Entry | None:
    """None if there is no such match. Raises UnreadableMatch."""
    if (row := MATCHES.get(db, match_id)) is None:
        MATCHES.check_total(db)
        return None
    if (records := RECORDS.get(db, match_id)) is None:
        raise Damage(f"the records of match {match_id} are missing")
    known = people.read(db)
    outcome = read_whole_outcome(row, known)
    shared = Undo, Named, Ballot, CloseVote
    kinds = {kind.__name__: kind for kind in (*outcome.header.game.actions, *shared)}
    try:
        lines = [*split_lines(records)]
        actions = [kinds[kind](**_fields(fields)) for kind, _played, fields in lines]
        header, actions = people.with_names(outcome.header, outcome.players, actions, known)
        times = (int(played) for _kind, played, _fields in lines)
        match: Match[Any] = Match(header, map(Record, actions, times))
    except Exception as error:  # Damage from format 1 can make a game's rules raise anything.
        raise _damaged(match_id) from error
    replayed = [*match.state.scores], [*match.state.winners]
    if records.lines is None or replayed != (outcome.scores, outcome.winners):
        raise _damaged(match_id)
    return Entry(
        match, row.started, outcome.simulated, bool(row.rematch), row.id, len(match.records)
    )


def delete(db: sqlite3.Connection, match_id: int) -> None:
    MATCHES.delete(db, match_id)
    RECORDS.delete(db, match_id)
