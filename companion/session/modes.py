"""The table is playing, enrolling or examining. Only that mode gets the input."""

from dataclasses import replace

from companion.devices.backend import Backend
from companion.devices.table_file import TableFile
from companion.doctor.examination import Examination
from companion.journal.journal import Journal
from companion.referee.inputs import Input
from companion.referee.match_view import Ruling
from companion.referee.rulings import no_match
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.signals import Signal
from companion.session.commands import (
    Command,
    Enrol,
    Examine,
    SkipPiece,
    Start,
    StopEnrolling,
    StopExamining,
    ThisIs,
    ThisWas,
    WalkRound,
)
from companion.session.enrolling import Enrolling
from companion.session.playing import Playing
from companion.session.view import View


class Examining(Examination):
    """The doctor listens to the raw signals, and has no use for what is sensed from them."""

    def on_input(self, event: Input | Event, now: int) -> Ruling:
        return no_match()

    def show(self, view: View) -> View:
        return replace(view, checkup=self.checkup)


Mode = Playing | Enrolling | Examining


class Modes:
    """Under another mode the match is paused. It stays in the view, and still gets commands."""

    def __init__(
        self, playing: Playing, journal: Journal, backend: Backend, table: TableFile
    ) -> None:
        self._playing, self._journal = playing, journal
        self._backend, self._table = backend, table
        self._mode: Mode = playing

    @property
    def wants_a_button(self) -> bool:
        """Whether the next press at the table is a test of its wire, and no input."""
        return isinstance(self._mode, Examining) and self._mode.wants_a_button

    def on_command(self, command: Command, now: int) -> None:
        match self._mode, command:
            case _, Enrol():
                self._enter(Enrolling(command, self._journal, self._playing.hides), now)
            case _, Examine():
                self._enter(Examining(self._table), now)
            case (Enrolling(), StopEnrolling() | Start()) | (Examining(), StopExamining()):
                self._enter(self._playing, now)
            case Enrolling() as enrolling, SkipPiece():
                enrolling.skip()
            case Enrolling() as enrolling, ThisIs(piece):
                enrolling.this_is(piece)
            case Examining() as examining, WalkRound():
                examining.begin_walk(now)
            case Playing() as playing, ThisIs(piece) if playing.referee:
                if tag := playing.referee.unknown_tag:
                    playing.teaching.learn(tag, piece, playing.referee, now)
            case Playing() as playing, ThisWas(tag, piece, correction) if playing.referee:
                playing.teaching.learn(tag, piece, playing.referee, now, correction)
        self._playing.on_command(command, now)

    def on_signal(self, signal: Signal | Detail) -> bool:
        """Returns whether the view has changed."""
        if isinstance(signal, Detail):
            return False
        return isinstance(self._mode, Examining) and self._mode.note(signal)

    def on_input(self, event: Input | Event, now: int) -> Ruling:
        return self._mode.on_input(event, now)

    def show(self, view: View) -> View:
        if self._mode is not self._playing:
            view = self._playing.show(view)
        return self._mode.show(view)

    def _enter(self, mode: Mode, now: int) -> None:
        if mode is not self._playing:
            self._playing.pause(now)
        if isinstance(mode, Examining) or isinstance(self._mode, Examining):
            self._backend.examine(isinstance(mode, Examining))
        self._mode = mode
