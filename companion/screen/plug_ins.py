"""The window's share of a plug-in table: typed scans and learned buttons go to the session."""

from collections import deque
from collections.abc import Callable, Iterator

from pygame.event import Event

from companion.core.clock import never_held
from companion.referee.inputs import UNREADABLE, Enter
from companion.screen.contacts import LEARNED, Contacts, learned_buttons
from companion.screen.frame import Frame
from companion.screen.key_hints import KeyNotice
from companion.screen.scans import REACTION, SCAN, Scans, in_latin
from companion.sensing.signals import SLOT, Scan, WiredPress
from companion.sensing.typed_ids import Heard, TypedIds
from companion.session.commands import Remember
from companion.session.view import Link

# The setting. With it, even an evening's first ID is known to be cut short if it lacks its Enter.
SENDS_ENTER = "reader-sends-enter"


class PlugIns:
    def __init__(self, link: Link) -> None:
        self._link, self._clock = link, never_held(link.clock)
        self._ids = TypedIds(self._clock, link.tag_uids)
        if isinstance(sends_enter := link.view.settings.get(SENDS_ENTER), bool):
            self._ids.sends_enter = sends_enter
        self._scans, self._contacts = Scans(self._clock, self._ids), Contacts()
        self._notice = KeyNotice(self._clock)
        self._waiting: deque[Event] = deque()
        self._has_found_a_reader = False

    @property
    def mid_scan(self) -> bool:
        """Its Enter may come at any moment, so this is no time to sleep."""
        return self._scans.under_way

    def events(self, on_show: Callable[[], Frame]) -> Iterator[Event]:
        """The window's events, less those that belong to the table. Each may change the frame."""
        frame, sent_enter = on_show(), self._ids.sends_enter
        if frame.on_contact or frame.view.settings.get(LEARNED):
            self._contacts.listen()
        for event in self._scans.events(on_show):
            if event.type == SCAN:
                yield from self._hear(event.heard, on_show())
            else:
                self._waiting.append(in_latin(event))
            yield from self._release(on_show)
        yield from self._release(on_show)
        finder = frame.machine.finder
        if finder and finder.found != self._has_found_a_reader:
            self._has_found_a_reader = finder.found
            yield Event(REACTION, reaction=None)
        if self._ids.sends_enter != sent_enter:
            self._link.send(Remember(SENDS_ENTER, self._ids.sends_enter))

    def _release(self, on_show: Callable[[], Frame]) -> Iterator[Event]:
        """A tag came before the keys that interrupt its ID, however slowly the reader types."""
        while self._waiting and not self._ids.under_way:
            if (left := self._press(self._waiting.popleft(), on_show())) is not None:
                yield left

    def draw(self, frame: Frame) -> None:
        self._notice.draw(frame)

    def _hear(self, heard: str | Heard, frame: Frame) -> Iterator[Event]:
        enrolling = frame.view.enrolment and frame.view.enrolment.piece
        if heard is Heard.UNCLEAR_ID and enrolling and not self._ids.is_stalled:
            self._link.send(Enter(UNREADABLE))  # Or the next tag would go to this piece.
            return
        if isinstance(heard, Heard):
            self._notice.show(heard)
            yield Event(REACTION, reaction=None)
            return
        if frame.on_scan:
            yield Event(REACTION, reaction=frame.on_scan)
        elif frame.machine.slot_types:
            self._link.report(Scan(self._link.clock.now, SLOT, heard))
        elif frame.machine.finder:
            yield Event(REACTION, reaction=frame.machine.finder.hear_typing)
        if self._notice.hide():
            yield Event(REACTION, reaction=None)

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
