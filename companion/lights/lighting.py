"""Joins a session to the real lights."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.clock import MILLISECOND
from companion.core.words import _
from companion.devices.backend import ThreadedBackend
from companion.doctor.checkup import Finding
from companion.lights.palette import OFF
from companion.lights.scene import lights_for
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.signals import Signal
from companion.session.observers import Observer
from companion.session.session import Session
from companion.session.view import View

# A flash is two changes. So however fast the view changes, there are under three a second.
SHORTEST_SHOW = 200 * MILLISECOND


class Lighting(Observer):
    def __init__(self, session: Session, backend: ThreadedBackend) -> None:
        """Make it before the loop runs."""
        self._session, self._backend = session, backend
        self._needs_firmware = False
        self._colours, self._shown_until = b"", 0
        session.add_observer(self)
        backend.light(self._colours_at)

    def on_signal(self, signal: Signal | Detail, events: Sequence[Event]) -> None:
        if self._needs_firmware != self._backend.needs_firmware:
            self._needs_firmware = not self._needs_firmware
            self._session.show_again()

    def show(self, view: View) -> View:
        if not self._needs_firmware:
            return view
        trouble = _("The hub needs new firmware for the lights.")
        advice = _("Close the game, and run: companion flash")
        if checkup := view.checkup:
            findings = (*checkup.findings, Finding("old-firmware", ("lights",), trouble, advice))
            view = replace(view, checkup=replace(checkup, findings=findings))
        return replace(view, warnings=(*view.warnings, f"{trouble} {advice}"))

    def _colours_at(self, now: int) -> bytes:
        """In the back end's thread."""
        if now >= self._shown_until:
            view = self._session.view
            lights = lights_for(view, now)
            colours = b"".join(lights.get(reader, OFF).rgb(now) for reader in view.readers)
            if colours != self._colours:
                self._colours, self._shown_until = colours, now + SHORTEST_SHOW
        return self._colours
