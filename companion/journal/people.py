"""The stored people. A name stands in one row, so to change it or to erase it is one step."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.core.corrections import Join
from companion.core.errors import CompanionError
from companion.core.game import Header
from companion.core.match import Match
from companion.core.offers import Action
from companion.core.people import People, Person
from companion.core.roster import Player
from companion.journal import database
from companion.journal.tables import MATCHES, PEOPLE, RECORDS, PersonRow, to_json


def read(db: sqlite3.Connection) -> People:
    return People().including(Person(row.id, **json.loads(row.details)) for row in PEOPLE.every(db))


def row_of(person: Person) -> PersonRow:
    details = person._asdict()
    return PersonRow(details.pop("id"), to_json(details))


def renamed(match: Match[Any], people: People) -> Match[Any]:
    """With the names and badges that its people have now. The same match if none has changed."""
    actions = [record.action for record in match.records]
    header, actions = with_names(match.header, match.state.roster.players, actions, people)
    records = [old._replace(action=new) for old, new in zip(match.records, actions, strict=True)]
    return match if (header, records) == (match.header, match.records) else Match(header, records)


def with_names(
    header: Header, seats: Sequence[Player], actions: Sequence[Action], people: People
) -> tuple[Header, list[Action]]:
    """`seats` are the players at the end. A joining that was undone may name others."""
    cast = people.stand_ins([*seats, *(each for each in actions if isinstance(each, Join))])
    named = [cast.named(each) if isinstance(each, Join) else each for each in actions]
    return replace(header, players=tuple(map(cast.named, header.players))), named


def count_matches(db: sqlite3.Connection, person: Person) -> int:
    """With no replay, so the game need not be installed. A joining that was undone counts too."""
    mention = f'"person":{to_json(person.id)}'
    stored = zip(MATCHES.every(db), RECORDS.every(db), strict=False)
    return sum(mention in match.header + (records.lines or "") for match, records in stored)


def is_in_a_leftover(name: str, folder: Path) -> bool:
    """Whether a file that was set aside has that name."""
    stored = f'"name":{to_json(name)}'.encode(errors="replace")
    return any(_holds(path, stored) for path in database.leftovers(folder))


def _holds(path: Path, text: bytes) -> bool:
    try:
        return text in path.read_bytes()
    except OSError as error:
        raise CompanionError(f"{path}: cannot be read: {error.strerror}.") from error


def delete_leftovers(folder: Path) -> None:
    """All of them, as a name cannot be found for certain in a damaged file."""
    for path in database.leftovers(folder):
        path.unlink(missing_ok=True)
