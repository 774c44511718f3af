"""The doctor's examination, during which nothing reaches the match."""

from collections.abc import Sequence
from dataclasses import replace

from companion.devices.backend import Backend
from companion.devices.table_file import TableFile
from companion.doctor.examination import Examination
from companion.referee.inputs import Input
from companion.referee.match_view import Ruling
from companion.referee.rulings import no_match
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.signals import Signal
from companion.session.activity import Activity
from companion.session.commands import Command, Examine, StopExamining, WalkRound
from companion.session.view import View


class DoctorVisit(Activity):
    def __init__(self, backend: Backend, table: TableFile) -> None:
        self._backend, self._table = backend, table
        self._examination: Examination | None = None

    @property
    def wants_a_button(self) -> bool:
        return self._examination is not None and self._examination.wants_a_button

    def obey(self, command: Command, now: int) -> None:
        if isinstance(command, Examine | StopExamining):
            self._examination = Examination(self._table) if command == Examine() else None
            self._backend.examine(self._examination is not None)
        elif isinstance(command, WalkRound) and self._examination:
            self._examination.begin_walk(now)

    def take(self, event: Input | Event, now: int) -> Ruling | None:
        return no_match() if self._examination else None

    def hear_signal(self, signal: Signal | Detail, events: Sequence[Event]) -> bool:
        if self._examination is None or isinstance(signal, Detail):
            return False
        return self._examination.note(signal)

    def show(self, view: View) -> View:
        return replace(view, checkup=self._examination.checkup) if self._examination else view
