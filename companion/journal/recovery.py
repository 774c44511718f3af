"""The one way to a sound database, from a file that is damaged, missing or in an old format.

Every row that is sound is kept, and the second copy gives the others.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from companion.core.words import N_
from companion.journal import database, format_1
from companion.journal.remains import Remains, adds_up, remains_of, unless_damaged
from companion.journal.second_copy import holds_the_same, replacing
from companion.journal.tables import GROUPS, MATCHES, PEOPLE, SETTINGS, TAGS, Group


class Note(NamedTuple):
    """A warning, still in English, and what goes in its one blank."""

    words: str
    blank: object = None

    def say(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.words).format_map(defaultdict(lambda: self.blank))


DAMAGED_MATCH = N_("Match {number} is damaged and cannot be continued.")
_DAMAGED_SET_ASIDE = N_("The saved data was damaged, and is set aside as {name}.")
_NEWER_SET_ASIDE = N_("Other saved data was found, and is set aside as {name}.")
_NOTHING_LOST = Note(N_("Nothing is lost."))
_FROM_COPY = Note(N_("The saved data is restored from its copy. The last changes may be missing."))
_INCOMPLETE = Note(N_("Some of the saved data could not be restored."))
_LOST: dict[object, str] = {
    TAGS: N_("The tag of {piece} may be damaged. Enrol it again."),
    SETTINGS: N_("The setting {name} was damaged, and is reset."),
    PEOPLE: N_("A player's name was damaged. Their matches are kept."),
    MATCHES: DAMAGED_MATCH,
}


@dataclass
class Rebuilt:
    # In memory, as the disk may be full or read-only.
    db: sqlite3.Connection = field(default_factory=database.in_memory)
    # What may be missing from it.
    losses: list[Note] = field(default_factory=list)
    was_format_1: bool = False

    @property
    def is_only_upgraded(self) -> bool:
        return self.was_format_1 and not self.losses

    @property
    def notes(self) -> list[Note]:
        return self.losses or [_NOTHING_LOST]

    def install(self, folder: Path) -> list[Note]:
        """Make it the folder's database. Gives what there is to tell of the files that were there.

        The second copy comes first, so that a kill at any moment leaves everything in one of them.
        """
        folder.mkdir(parents=True, exist_ok=True)
        path, copy, news = folder / database.FILE_NAME, folder / database.COPY_NAME, []
        with replacing(copy, self.db, Lock()):
            # Somebody has gone back to a version that knows nothing of the copy.
            unrelated = self.was_format_1 and not holds_the_same(copy, self.db)
            if unrelated and (aside := database.set_aside(copy, "newer")):
                news.append(Note(_NEWER_SET_ASIDE, aside.name))
        with replacing(path, self.db, Lock()):
            aside = database.set_aside(path, "old" if self.is_only_upgraded else "damaged")
        if aside and not self.is_only_upgraded:
            news += [Note(_DAMAGED_SET_ASIDE, aside.name), *self.notes]
        return news


def rebuild(folder: Path, deleted: sqlite3.Connection | None = None) -> Rebuilt:
    """It changes no file. `deleted` is the folder's database, if that is gone but still open."""
    rebuilt = Rebuilt()
    with closing(deleted or _open(folder / database.FILE_NAME)) as file, rebuilt.db:
        rebuilt.was_format_1 = format_1.is_format_1(file)
        upgraded = format_1.remains_of(file) if rebuilt.was_format_1 else {}
        for group in GROUPS:
            own = upgraded.get(group[0]) or remains_of(file, group)
            found = own.sound
            if not own.whole:
                with closing(_open(folder / database.COPY_NAME)) as copy:
                    spare = remains_of(copy, group)
                # The file's own rows stay in front, so that they win a tag that has moved.
                found = found | {key: spare.sound[key] for key in spare.sound.keys() - found.keys()}
                if not adds_up(file, group, found):
                    rebuilt.losses += _losses(group, own, spare)
            for belonging_together in found.values():
                with suppress(sqlite3.IntegrityError):
                    for table, row in zip(group, belonging_together, strict=True):
                        table.put(rebuilt.db, row)
    rebuilt.losses = [*dict.fromkeys(rebuilt.losses)]
    return rebuilt


def _open(path: Path) -> sqlite3.Connection:
    """A file that is not there reads as one with nothing in it. Refuses a newer format."""
    db = database.open_file(path if path.exists() else ":memory:")
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        db.execute("PRAGMA writable_schema = ON")  # SQLite then reads on past a bad schema.
        db.execute("BEGIN")
        with unless_damaged():
            if not format_1.is_format_1(db):
                database.refuse_newer(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _losses(group: Group, own: Remains, spare: Remains) -> list[Note]:
    lost = sorted(map(repr, own.keys - {None, *own.sound, *spare.sound}))
    named = [Note(_LOST[group[0]], key) for key in lost] if group[0] in _LOST else []
    return [_FROM_COPY if spare.whole else _INCOMPLETE, *named]
