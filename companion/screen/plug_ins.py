"""The window's share of a plug-in table: typed scans and learned buttons go to the session."""

from collections.abc import Callable, Iterator

import pygame
from pygame.event import Event

from companion.core.clock import never_held
from companion.screen.contacts import LEARNED, Contacts, learned_buttons
from companion.screen.frame import Frame
from companion.screen.scans import SCAN, Scans
from companion.sensing.signals import SLOT, Scan, WiredPress
from companion.session.view import Link

# Carries a scene's answer to a scan or a contact that it had asked for.
REACTION = pygame.event.custom_type()


class PlugIns:
    def __init__(self, link: Link) -> None:
        self._link, self._clock = link, never_held(link.clock)
        self._scans, self._contacts = Scans(self._clock), Contacts()

    @property
    def mid_scan(self) -> bool:
        """Its Enter may come at any moment, so this is no time to sleep."""
        return self._scans.under_way

    def events(self, on_show: Callable[[], Frame]) -> Iterator[Event]:
        """The window's events, less those that belong to the table. Each may change the frame."""
        frame = on_show()
        if frame.on_contact or frame.view.settings.get(LEARNED):
            self._contacts.listen()
        expected = frame.machine.slot_types or frame.on_scan is not None
        # People try a new reader before they have connected it.
        unconnected = frame.view.simulated and frame.machine.finder is not None
        for event in self._scans.events(expected or unconnected, expected):
            if (left := self._take(event, on_show())) is not None:
                yield left

    def _take(self, event: Event, frame: Frame) -> Event | None:
        if event.type == SCAN:
            if frame.on_scan:
                return Event(REACTION, reaction=frame.on_scan)
            if frame.machine.slot_types:
                self._link.report(Scan(self._link.clock.now, SLOT, event.uid))
            return None
        return self._press(event, frame)

    def _press(self, event: Event, frame: Frame) -> Event | None:
        learned = learned_buttons(frame.view.settings)
        if not (learned or frame.on_contact) or (edge := self._contacts.edge(event)) is None:
            return event
        contact, closed = edge
        pressed = self._contacts.is_press(contact, closed, learned.get(contact), self._clock.now)
        if frame.on_contact:
            return Event(REACTION, reaction=frame.on_contact(contact)) if pressed else None
        if contact not in learned or (frame.on_text and contact.startswith("key")):
            return event
        if pressed:
            self._link.report(WiredPress(self._link.clock.now, learned[contact]))
        return None
