"""The table with real pieces and the one on the screen, as one link with one journal.

Each has a session. The one in front has the match, the commands and the buttons, and its view is
the one on show.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple

from companion.core.clock import Clock
from companion.referee.match_view import MatchView
from companion.sensing.signals import Scan, WiredPress
from companion.session.commands import CarryOn, Command, Enrol, Examine
from companion.session.observers import Observer
from companion.session.session import Session
from companion.session.view import ON_SCREEN, ButtonRoute, View


class Table(NamedTuple):
    session: Session
    # Does what is due by a given time, and says when it is next needed.
    advance: Callable[[int], int | None]


class _BothTables(Observer):
    def show(self, view: View) -> View:
        return replace(view, has_both_tables=True)


class Tables:
    """A `Link`. Run it with `running(screen.session, tables.advance)`."""

    def __init__(self, screen: Table, real: Table | None) -> None:
        self._screen, self._real = screen, real or screen
        self._journal = screen.session.journal
        self._wake_up = screen.session.inbox.wake_up
        # Input waits here for the loop's thread, since it may change which table is in front.
        self._errands: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._listeners: list[Callable[[View], None]] = []
        self._screen_takes: ButtonRoute = lambda press, match, revision: False
        if real:
            real.session.inbox.wake_up = self._wake_up
            screen.session.add_observer(_BothTables())
            real.session.add_observer(_BothTables())
        self._front = self._wanted()
        self.view = self.session.view
        for table in {screen, self._real}:
            table.session.on_view(lambda view: self._follow())
            table.session.on_button(partial(self._route_press, table))

    @property
    def session(self) -> Session:
        """The one in front."""
        return self._front.session

    @property
    def clock(self) -> Clock:
        return self.session.clock

    @property
    def failed(self) -> bool:
        return self._screen.session.failed

    def tag_uids(self) -> frozenset[str]:
        return self._real.session.tag_uids()

    def seat_view(self, seat: int) -> MatchView[object] | None:
        return self.session.seat_view(seat)

    def send(self, command: Command, *, at: int | None = None, revision: int | None = None) -> None:
        self._queue(partial(self._deliver, command, self.clock.now if at is None else at, revision))

    def report(self, signal: Scan | WiredPress) -> None:
        self._queue(partial(self._pass_on, signal))

    def on_view(self, listener: Callable[[View], None]) -> None:
        self._listeners.append(listener)

    def on_button(self, route: ButtonRoute) -> None:
        self._screen_takes = route

    def advance(self, now: int) -> int | None:
        """By the screen's clock, which slow motion may have put behind the real table's."""
        while not self._errands.empty():
            self._errands.get()()
        waits = _step(self._front)
        if (wanted := self._wanted()) is not self._front:
            self._bring_forward(wanted)
            waits = _step(wanted)
        self._follow()
        for table in {self._screen, self._real} - {self._front}:
            waits += _step(table)
        return now + min(waits) if waits else None

    def _queue(self, errand: Callable[[], None]) -> None:
        self._errands.put(errand)
        self._wake_up.set()

    def _deliver(self, command: Command, at: int, revision: int | None) -> None:
        if isinstance(command, Enrol | Examine):
            self._bring_forward(self._real)
        elif isinstance(command, CarryOn):
            for match in self.view.unfinished:
                if match.id == command.match and self.view.has_both_tables:
                    self._journal.remember(ON_SCREEN, match.simulated)
                    self._bring_forward(self._screen if match.simulated else self._real)
        self.session.send(command, at=min(at, self.clock.now), revision=revision)

    def _pass_on(self, signal: Scan | WiredPress) -> None:
        table = self._real if isinstance(signal, Scan) else self._front
        table.session.report(signal)

    def _route_press(
        self, table: Table, press: WiredPress, match: MatchView[object] | None, revision: int
    ) -> bool:
        """The real table's bell and buttons also play a match on the screen."""
        if table is self._front:
            return self._screen_takes(press, match, revision)
        self.session.report(replace(press, at=min(press.at, self.clock.now)))
        return True

    def _wanted(self) -> Table:
        """Enrolment and the doctor are about the real readers, wherever the family plays."""
        view = self._real.session.view
        on_screen = self._journal.settings.get(ON_SCREEN) is True
        return self._screen if on_screen and not (view.enrolment or view.checkup) else self._real

    def _bring_forward(self, table: Table) -> None:
        if table is not self._front:
            self.session.hand_over_to(table.session)
            self._front = table

    def _follow(self) -> None:
        if (view := self.session.view) is not self.view:
            self.view = view
            for listener in self._listeners:
                listener(view)


def _step(table: Table) -> list[int]:
    """Advance it. Gives the times for which it can be left alone."""
    session = table.session
    due = table.advance(session.clock.now)
    waits = (None if due is None else due - session.clock.now, session.inside.due_in)
    return [wait for wait in waits if wait is not None]
