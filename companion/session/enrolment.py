"""Teaching the table which tag is on which piece, one tap each."""

from collections.abc import Callable

from companion.core.words import _
from companion.journal.journal import Journal
from companion.referee.inputs import Input, Press
from companion.sensing.events import Arrived, Crowded, Event
from companion.sensing.signals import SLOT, Button
from companion.sensing.uids import is_random
from companion.session.view import EnrolmentView


class Enrolment:
    def __init__(
        self, pieces: tuple[str, ...], replace: bool, journal: Journal, hides: Callable[[str], bool]
    ) -> None:
        self._journal = journal
        self._hides = hides
        self._total = len(pieces)
        self._wanted = [piece for piece in pieces if replace or piece not in journal.tags.values()]
        # The pieces dealt with, and the tag that each had before, for undo.
        self._done: list[tuple[str, str | None]] = []
        self._tapped: str | None = None
        self._notice: str | None = None

    @property
    def view(self) -> EnrolmentView:
        piece = self._wanted[0] if self._wanted else None
        done = self._total - len(self._wanted)
        return EnrolmentView(piece, done, self._total, self._tapped, self._notice)

    def handle(self, event: Input | Event) -> None:
        match event:
            case Arrived(reader, uid) if reader == SLOT:
                self.tap(uid)
            case Crowded(reader) if reader == SLOT:
                self.crowd()
            case Press(Button.UNDO):
                self.undo()

    def tap(self, uid: str) -> None:
        owner = self._journal.tags.get(uid)
        self._tapped = self._notice = None
        if owner and self._hides(owner):
            self._notice = _("That tag is on a card in the paused match.")
        elif not self._wanted:
            self._tapped = owner
            self._notice = None if owner else _("That tag is not enrolled.")
        elif owner not in (None, self._wanted[0]):
            self._tapped = owner
            self._notice = _("That tag is already on {piece}. Use another.").format(piece=owner)
        elif is_random(uid):
            self._notice = _("That tag changes its number on every tap, as phones do. Use another.")
        else:
            self._tapped = self._advance()
            self._journal.assign({self._tapped: uid})

    def crowd(self) -> None:
        self._notice = _("Two tags at once. Tap one at a time.")

    def skip(self) -> None:
        self._tapped = self._notice = None
        if self._wanted:
            self._advance()

    def undo(self) -> None:
        self._tapped = self._notice = None
        if self._done:
            piece, earlier_uid = self._done.pop()
            self._wanted.insert(0, piece)
            self._journal.assign({piece: earlier_uid})

    def _advance(self) -> str:
        piece = self._wanted.pop(0)
        uids = (uid for uid, owner in self._journal.tags.items() if owner == piece)
        self._done.append((piece, next(uids, None)))
        return piece
