"""Teaching the table which tag is on which piece, one tap each."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.core.words import _
from companion.journal.journal import Journal
from companion.referee.inputs import Enter, Input, Press
from companion.referee.match_view import Ruling
from companion.referee.rulings import no_match
from companion.sensing.events import Arrived, Crowded, Event
from companion.sensing.signals import SLOT, Button
from companion.sensing.uids import is_random
from companion.session.commands import Enrol
from companion.session.view import EnrolmentView, View


class _Step(NamedTuple):
    """How things were before a step, to go back to."""

    wanted: tuple[str, ...]
    uids: dict[str, str | None]


class Enrolling:
    """After a refusal no tap counts until somebody answers, or the rest would be a place out."""

    def __init__(self, asked: Enrol, journal: Journal, hides: Callable[[str], bool]) -> None:
        self._journal, self._hides, self._pieces = journal, hides, asked.pieces
        tagged = () if asked.replace else journal.tags.values()
        self._wanted = tuple(piece for piece in asked.pieces if piece not in tagged)
        self._steps: list[_Step] = []
        self._taps = 0
        # The tag that `this_is` is about.
        self._uid: str | None = None
        self._refusal: str | None = None

    def skip(self) -> None:
        if self._wanted:
            self._step(self._wanted[1:], {})
            self._uid = None

    def this_is(self, piece: str) -> None:
        """The tag's earlier owner gets that piece's old tag. If there is none, it is asked for."""
        if self._uid is None:
            return
        owner, old_uid = self._journal.tags.get(self._uid), self._uid_of(piece)
        wanted = tuple(each for each in self._wanted if each != piece)
        changes: dict[str, str | None] = {piece: self._uid}
        if owner and owner != piece:
            changes[owner] = old_uid
            if old_uid is None and owner not in wanted:
                wanted = (owner, *wanted)
        self._step(wanted, changes)

    def on_input(self, event: Input | Event, now: int) -> Ruling:
        match event:
            case Arrived(reader, uid) if reader == SLOT:
                self._taps += 1
                if not self._is_halted:
                    self._tap(uid)
            case Crowded(reader) if reader == SLOT and not self._is_halted:
                self._uid, self._refusal = None, _("Two tags at once. Tap one at a time.")
            case Enter() if not self._is_halted:
                self._uid, self._refusal = None, _("I am not sure which tag that was.")
            case Press(Button.OK | Button.UNDO) if self._is_halted:
                self._uid = self._refusal = None
            case Press(Button.UNDO) if self._steps:
                self._wanted, uids = self._steps.pop()
                self._journal.assign(uids)
                self._uid = self._refusal = None
        return no_match()

    def show(self, view: View) -> View:
        tags = self._journal.tags
        shown = EnrolmentView(
            piece=next(iter(self._wanted), None),
            done=len({*self._pieces}.intersection(tags.values()).difference(self._wanted)),
            total=len(self._pieces),
            tapped=tags.get(self._uid or ""),
            notice=self._refusal,
            taps=self._taps,
            can_name=self._uid is not None,
            can_go_back=bool(self._steps),
        )
        return replace(view, enrolment=shown)

    @property
    def _is_halted(self) -> bool:
        return bool(self._wanted and self._refusal)

    def _tap(self, uid: str) -> None:
        owner = self._journal.tags.get(uid)
        self._uid = self._refusal = None
        if owner and self._hides(owner):
            self._refusal = _("That tag is on a card in the paused match.")
        elif is_random(uid):
            self._refusal = _(
                "That tag changes its number on every tap, as phones do. Use another."
            )
        else:
            self._uid = uid
            if not self._wanted:
                self._refusal = None if owner else _("That tag is not enrolled.")
            elif owner in (None, self._wanted[0]):
                self.this_is(self._wanted[0])
            else:
                self._refusal = _("That tag is already on another piece.")

    def _step(self, wanted: tuple[str, ...], uids: dict[str, str | None]) -> None:
        self._steps.append(_Step(self._wanted, {piece: self._uid_of(piece) for piece in uids}))
        self._wanted, self._refusal = wanted, None
        self._journal.assign(uids)

    def _uid_of(self, piece: str) -> str | None:
        return next((uid for uid, owner in self._journal.tags.items() if owner == piece), None)
