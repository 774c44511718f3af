"""Format 1 knew players only by their names. Here they join up into people."""

import json
import re
from collections.abc import Hashable, Iterable
from typing import Any

from companion.core.corrections import Join
from companion.core.names import name_key
from companion.core.people import Person
from companion.core.words import ENGLISH, speaking
from companion.journal import rows
from companion.journal.tables import MatchRow, RecordsRow, to_json

Fields = dict[str, Any]
# What it wrote in place of a name that was forgotten.
_FORGOTTEN = re.compile(r"(Someone|Jemand|Alguien|Quelqu'un|Кто-то) \d+")


class Register:
    """Give it the matches, oldest first, and then the line-up. The latest spelling is kept."""

    def __init__(self) -> None:
        self.people: dict[str, Person] = {}
        # Each person's id, under every key that they have gone by.
        self._ids: dict[Hashable, str] = {}

    def convert_match(self, match: MatchRow, records: RecordsRow) -> tuple[MatchRow, RecordsRow]:
        header, result = json.loads(match.header), json.loads(match.result)
        players = [*header["players"], *result.get("joined", ()), *rows.joins(records)]
        ids = self._identify(players, f"match-{match.id}")

        def by_id(fields: Fields) -> Fields:
            fields.pop("phone", None)
            if (person := ids.get(fields.get("name", ""))) is None:
                return fields
            return rows.without_name(fields | {"person": person})

        def converted(text: str) -> str:
            return to_json(json.loads(text, object_hook=by_id))

        if rows.joins(records):
            lines = (
                rows.line(kind, int(played), converted(fields) if kind == Join.__name__ else fields)
                for kind, played, fields in rows.split_lines(records)
            )
            records = records._replace(lines="".join(lines))
        header, result = converted(match.header), converted(match.result)
        return match._replace(header=header, result=result), records

    def convert_line_up(self, stored: object) -> list[Fields]:
        entries = stored if isinstance(stored, list) else []
        named = [e for e in entries if isinstance(e, dict) and isinstance(e.get("name"), str)]
        ids = self._identify(named, "line-up")
        return [
            {"robot": entry["robot"], "badge": entry.get("badge")}
            if entry.get("robot")
            else {"person": ids.get(entry["name"])}
            for entry in named
        ]

    def _identify(self, players: Iterable[Fields], where: str) -> dict[str, str]:
        """From name to id. An id says where its person was first seen, so it is always the same."""
        as_they_sat_down: dict[str, Fields] = {}
        for player in players:
            as_they_sat_down.setdefault(player["name"], player)
        ids: dict[str, str] = {}
        for seat, (name, player) in enumerate(as_they_sat_down.items()):
            badge, helped = str(player.get("badge", "")), player.get("helped") is True
            person = Person(f"{where}-{seat}", name, badge, helped)
            candidates = (self._ids.get(key) for key in _keys(person))
            known = next((each for each in candidates if each and each not in ids.values()), None)
            if _FORGOTTEN.fullmatch(name):
                ids[name] = person.id
            elif not player.get("robot"):
                ids[name] = known or person.id
                self._note(person._replace(id=ids[name]), says_help="helped" in player)
            elif known:  # A seat that was lent stayed the robot's in the next match.
                ids[name] = known
        return ids

    def _note(self, person: Person, says_help: bool) -> None:
        earlier = self.people.get(person.id, person)
        helped = person.helped if says_help else earlier.helped
        self.people[person.id] = person._replace(badge=person.badge or earlier.badge, helped=helped)
        for key in _keys(person):  # A look-alike in the same match must not take the name over.
            self._ids.setdefault(key, person.id)


def _keys(person: Person) -> list[Hashable]:
    """The closest match first. A stock name is the same in every language."""
    with speaking(ENGLISH):
        in_english = person.translated().name
    return [("spelt", person.name), name_key(person.name), name_key(in_english)]
