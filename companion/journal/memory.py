"""What the journal holds in memory, and which of it the database still lacks."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from weakref import WeakValueDictionary

from companion.core.people import People, Person
from companion.journal import people, rows
from companion.journal.rows import Entry
from companion.journal.tables import PEOPLE, SETTINGS, TAGS, SettingRow, TagRow, to_json


class Memory:
    def __init__(self) -> None:
        # From UID to piece.
        self.tags: dict[str, str] = {}
        self.settings: dict[str, object] = {}
        self.people = People()
        # The matches in use, by id. If the file is lost, they are written again whole.
        self.live: WeakValueDictionary[int, Entry] = WeakValueDictionary()
        self.unsaved: list[Entry] = []
        self.discarded: list[int] = []
        self._unsaved_pieces: set[str] = set()
        self._unsaved_settings: set[str] = set()
        self._unsaved_people: set[str] = set()

    def assign(self, uids: Mapping[str, str | None]) -> None:
        for uid, piece in list(self.tags.items()):
            if piece in uids or uid in uids.values():
                self._unsaved_pieces.add(self.tags.pop(uid))
        self.tags.update({uid: piece for piece, uid in uids.items() if uid})
        self._unsaved_pieces.update(uids)

    def remember(self, key: str, value: object) -> None:
        self.settings[key] = value
        self._unsaved_settings.add(key)

    def pop_setting(self, key: str) -> object:
        if key in self.settings:
            self._unsaved_settings.add(key)
        return self.settings.pop(key, None)

    def keep(self, persons: Iterable[Person]) -> bool:
        """Says whether anything has changed."""
        before = self.people
        for person in persons:
            if person != self.people.get(person.id) and not self.people.is_taken(person):
                self.people = self.people.including([person])
                self._unsaved_people.add(person.id)
        return self.people is not before

    def forget(self, person_id: str) -> None:
        self.people = self.people.without(person_id)
        self.rename_in_matches()

    def rename_in_matches(self) -> None:
        for entry in {*self.live.values(), *self.unsaved}:
            entry.match = people.renamed(entry.match, self.people)

    def save(self, entry: Entry) -> bool:
        """Says whether there is anything to write."""
        if entry.id:  # This one is being played, whichever was loaded last.
            self.live[entry.id] = entry
        changed = entry.id is None or entry.saved < len(entry.match.records)
        if changed and entry not in self.unsaved:
            self.unsaved.append(entry)
        return changed

    def discard(self, entry: Entry) -> None:
        if entry in self.unsaved:
            self.unsaved.remove(entry)
        if entry.id is not None:
            self.discarded.append(entry.id)
            self.live.pop(entry.id, None)

    def recall(self, db: sqlite3.Connection) -> None:
        """Read the tags, settings and people. Those in memory are newer, and stay."""
        for piece, uid in TAGS.every(db):
            if piece not in self._unsaved_pieces and self.tags.setdefault(uid, piece) != piece:
                self._unsaved_pieces.add(piece)
        for key, value in SETTINGS.every(db):
            self.settings.setdefault(key, json.loads(value))
        self.people = people.read(db).including(self.people.everybody)

    @property
    def deserves_a_copy(self) -> bool:
        """Whether what is unsaved would be hard to do without: tags, people, a finished match."""
        finished = any(entry.match.state.over for entry in self.unsaved)
        return bool(self._unsaved_pieces or self._unsaved_people or finished)

    def write(self, db: sqlite3.Connection) -> None:
        """In one transaction. If that fails, everything is still unsaved."""
        with db:
            for piece in self._unsaved_pieces:
                TAGS.delete(db, piece)
            for uid, piece in self.tags.items():
                if piece in self._unsaved_pieces:
                    TAGS.put(db, TagRow(piece, uid))
            for key in self._unsaved_settings:
                SETTINGS.delete(db, key)
            for key in self._unsaved_settings & self.settings.keys():
                SETTINGS.put(db, SettingRow(key, to_json(self.settings[key])))
            for person in filter(None, map(self.people.get, self._unsaved_people)):
                PEOPLE.put(db, people.row_of(person))
            for match_id in self.discarded:
                rows.delete(db, match_id)
            ids = [rows.write(db, entry) for entry in self.unsaved]
        for entry, match_id in zip(self.unsaved, ids, strict=True):
            entry.id, entry.saved = match_id, len(entry.match.records)
            self.live[match_id] = entry
        self._unsaved_pieces, self._unsaved_settings, self._unsaved_people = set(), set(), set()
        self.unsaved, self.discarded = [], []

    def drop_ids(self) -> None:
        """For another file, in which they mean other matches."""
        self.discarded = []
        for entry in self.live.values():
            entry.id = None

    def mark_all_unsaved(self) -> None:
        self._unsaved_pieces.update(self.tags.values())
        self._unsaved_settings.update(self.settings)
        self._unsaved_people.update(person.id for person in self.people.everybody)
        live = [entry for _id, entry in sorted(self.live.items())]
        self.unsaved = [*dict.fromkeys([*live, *self.unsaved])]
        self.live.clear()
        for entry in self.unsaved:
            entry.saved = 0
