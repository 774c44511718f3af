"""Teaching the table which tag is on which piece, one tap each."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.words import _
from companion.journal.journal import Journal
from companion.referee.inputs import Input, Press
from companion.referee.match_view import Ruling
from companion.referee.rulings import no_match
from companion.sensing.events import Arrived, Crowded, Event
from companion.sensing.signals import SLOT, Button
from companion.sensing.uids import is_random
from companion.session.commands import Enrol
from companion.session.view import EnrolmentView, View


class Enrolling:
    def __init__(self, asked: Enrol, journal: Journal, hides: Callable[[str], bool]) -> None:
        self._journal, self._hides = journal, hides
        self._total = len(asked.pieces)
        tagged = () if asked.replace else journal.tags.values()
        self._wanted = [piece for piece in asked.pieces if piece not in tagged]
        # The pieces dealt with, and the tag that each had before, for undo.
        self._done: list[tuple[str, str | None]] = []
        self._tapped: str | None = None
        self._notice: str | None = None

    def skip(self) -> None:
        self._tapped = self._notice = None
        if self._wanted:
            self._advance()

    def on_input(self, event: Input | Event, now: int) -> Ruling:
        match event:
            case Arrived(reader, uid) if reader == SLOT:
                self._tap(uid)
            case Crowded(reader) if reader == SLOT:
                self._notice = _("Two tags at once. Tap one at a time.")
            case Press(Button.UNDO):
                self._undo()
        return no_match()

    def show(self, view: View) -> View:
        skipped = {piece for piece, _uid in self._done} - {*self._journal.tags.values()}
        piece, done = next(iter(self._wanted), None), self._total - len(self._wanted) - len(skipped)
        shown = EnrolmentView(piece, done, self._total, self._tapped, self._notice)
        return replace(view, enrolment=shown)

    def _tap(self, uid: str) -> None:
        owner = self._journal.tags.get(uid)
        self._tapped = self._notice = None
        if owner and self._hides(owner):
            self._notice = _("That tag is on a card in the paused match.")
        elif not self._wanted:
            self._tapped = owner
            self._notice = None if owner else _("That tag is not enrolled.")
        elif owner not in (None, self._wanted[0]):
            self._tapped = owner
            self._notice = _("That tag is already on another piece.")
        elif is_random(uid):
            self._notice = _("That tag changes its number on every tap, as phones do. Use another.")
        else:
            self._tapped = self._advance()
            self._journal.assign({self._tapped: uid})

    def _undo(self) -> None:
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
