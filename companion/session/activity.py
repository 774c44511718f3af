"""The one interface between the loop and each thing that the table does."""

from collections.abc import Sequence

from companion.referee.inputs import Input
from companion.referee.match_view import Ruling
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.signals import Signal
from companion.session.commands import Command
from companion.session.view import View


class Activity:
    """The loop calls these, in its own thread. An activity overrides those that it needs."""

    def obey(self, command: Command, now: int) -> None:
        """Every command but input comes to every activity, which picks out its own."""

    def take(self, event: Input | Event, now: int) -> Ruling | None:
        """Deal with input, or with None leave it to the next activity."""
        return None

    def hear_ruling(self, event: Input | Event | None, ruling: Ruling) -> None:
        """The ruling on some input. `event` is None for a ruling on a deadline."""

    def hear_signal(self, signal: Signal | Detail, events: Sequence[Event]) -> bool:
        """A raw signal, and the events sensed from it. Returns whether the view has changed."""
        return False

    def next_deadline(self, now: int) -> int | None:
        """When `tick` is due. The loop asks after every change."""
        return None

    def tick(self, now: int) -> Ruling | None:
        return None

    def show(self, view: View) -> View:
        """The view with this activity's part in it."""
        return view
