"""Those who watch the table. They never get the input, and change nothing in the match."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.words import _
from companion.referee.inputs import Input
from companion.referee.match_view import Ruling
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.signals import Signal
from companion.session.commands import Command
from companion.session.view import View


class Observer:
    """The loop tells each one what has happened, in any order. Override what you need."""

    def on_command(self, command: Command) -> None:
        """Any command but input, once it has been carried out and the match is saved."""

    def on_signal(self, signal: Signal | Detail, events: Sequence[Event]) -> None:
        """A raw signal, and the events sensed from it."""

    def on_ruling(self, event: Input | Event | None, ruling: Ruling) -> None:
        """The ruling on some input, or with None on a timer."""

    def show(self, view: View) -> View:
        """The view with this observer's part in it."""
        return view


class RestartNotice(Observer):
    """Says that the table has come back from a bug, until play goes on."""

    def __init__(self) -> None:
        self._is_news = True

    def show(self, view: View) -> View:
        if view.match and not view.match.paused:
            self._is_news = False
        if not self._is_news:
            return view
        notice = _("Something went wrong, so the game has started again. Your match is saved.")
        return replace(view, warnings=(notice, *view.warnings))
