"""Putting right a tag that was imported in another tool's form. It never says whose tag it is."""

from dataclasses import replace

from companion.journal.journal import Journal
from companion.referee.inputs import Input
from companion.sensing.events import Arrived, Event
from companion.sensing.miswritten import Form, forms_of
from companion.sensing.signals import Poll, Signal
from companion.session.commands import Command, Examine, MendTag, Start
from companion.session.playing import Playing
from companion.session.view import View


class TagMending:
    def __init__(self, journal: Journal, playing: Playing) -> None:
        self._journal, self._playing = journal, playing
        self._offered: str | None = None
        # A whole list has the one mistake, so one answer does for all its tags.
        self._agreed: set[Form] = set()

    def on_command(self, command: Command) -> None:
        if isinstance(command, MendTag) and command.agreed and self._offered:
            self._agreed.update(self._owner(self._offered))
            self._mend(self._offered)
        if isinstance(command, MendTag | Start | Examine):
            self._offered = None

    def on_signal(self, signal: Signal) -> bool:
        """A tag is polled before it is said to have arrived, so it arrives as its piece."""
        uid = signal.uid if self._agreed and isinstance(signal, Poll) else None
        return self._mend(uid) if uid else False

    def after_input(self, event: Input | Event, now: int) -> None:
        if isinstance(event, Arrived) and self._owner(event.uid):
            self._offered = event.uid
            self._playing.pause(now)

    def show(self, view: View) -> View:
        forms = self._owner(self._offered) if self._offered else {}
        return replace(view, miswritten_tag=next(iter(forms))) if forms else view

    def _owner(self, uid: str) -> dict[Form, str]:
        """The piece that has this tag in another form. Empty unless there is exactly one."""
        tags = self._journal.tags
        found = [(form, tags[other]) for other, form in forms_of(uid).items() if other in tags]
        return dict(found) if len(found) == 1 and uid not in tags else {}

    def _mend(self, uid: str) -> bool:
        pieces = [piece for form, piece in self._owner(uid).items() if form in self._agreed]
        if pieces:
            self._journal.assign({pieces[0]: uid})
        return bool(pieces)
