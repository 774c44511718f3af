"""Scans that a reader types into the window. They never reach a control as keys."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from string import ascii_uppercase
from typing import NamedTuple

import pygame
from pygame.event import Event

from companion.core.clock import Clock
from companion.screen.contacts import key_contact, learned_buttons
from companion.screen.frame import Frame, Reaction
from companion.sensing.keystrokes import AGAIN, ENTER, SHIFT, Keystrokes, Typed
from companion.sensing.typed_ids import PAUSE, SILENCE, Heard, TypedIds
from companion.sensing.uids import TYPED

# Its `heard` is a UID, or the reason why some keys made none.
SCAN = pygame.event.custom_type()
# Carries a scene's answer to a scan or a contact that it had asked for. The screen is drawn anew.
REACTION = pygame.event.custom_type()
# Runs of keys, by the position of the first. Positions are the same in every keyboard layout.
_RUNS = {
    pygame.KSCAN_A: f"{ascii_uppercase}1234567890{ENTER}",
    pygame.KSCAN_TAB: f"{ENTER} -=[]\\\\;'`,./",
    pygame.KSCAN_KP_MINUS: f"-+{ENTER}1234567890.",
}
_SHIFTS = (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT, pygame.KSCAN_CAPSLOCK, pygame.KSCAN_NUMLOCK)
KEYS = {code: key for first, run in _RUNS.items() for code, key in enumerate(run, first)}
KEYS |= dict.fromkeys(_SHIFTS, SHIFT)


class _Stroke(NamedTuple):
    event: Event
    # None for an event that is no key of an ID.
    character: str | None


def in_latin(event: Event) -> Event:
    """In another alphabet, a letter key stands for the letter that a US keyboard has there."""
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or 0 < event.key < 128:
        return event
    letter = KEYS.get(getattr(event, "scancode", 0), "")
    if not letter.isalpha():
        return event
    return Event(event.type, event.dict | {"key": ord(letter.lower())})


class _SlowIds:
    """A slow ID passes for a person's typing, and is known only once it is whole.

    It is then taken out of the name that it went into. On the first screen it has found a reader.
    """

    def __init__(self, clock: Clock, ids: TypedIds) -> None:
        self._clock, self._ids = clock, ids
        self._text = ""
        # For each character, how to put the name back as it was before it.
        self._ways_back: list[Reaction] = []
        self._struck_at = 0

    def follow(self, item: _Stroke | Typed[_Stroke], frame: Frame) -> list[Event]:
        """What puts the name right, if this is the Enter of an ID."""
        if isinstance(item, Typed):
            # It may be only the head or the tail of an ID that stalled.
            self._add(item.uid.removeprefix(TYPED), frame)
            return self.take_id_out() if item.entered else []
        if item.character == ENTER:
            return self.take_id_out()
        if item.character and item.character != AGAIN:
            self._add(item.character, frame)
        return []

    def take_id_out(self, after: int = 0) -> list[Event]:
        """If an ID is at the end, and that much time has passed with no key."""
        if not self._text or self._clock.now - self._struck_at < after:
            return []
        if not (found := self._ids.id_at_end(self._text)):
            return []
        way_back = self._ways_back[-len(found)]
        self.forget()
        return [Event(REACTION, reaction=way_back)]

    def forget(self) -> None:
        self._text, self._ways_back = "", []

    def _add(self, text: str, frame: Frame) -> None:
        self._text += text
        finder = frame.machine.finder
        way_back = finder.hear_typing if finder and not frame.on_text else frame.restore_text
        self._ways_back += [way_back] * len(text)
        self._struck_at = self._clock.now


class Scans:
    """Two sieves. Where people's letters are wanted, speed tells a scan. Elsewhere all are one."""

    def __init__(self, clock: Clock, ids: TypedIds) -> None:
        self._clock, self._ids = clock, ids
        self._keystrokes = Keystrokes[_Stroke](clock, attrgetter("character"))
        self._name = _SlowIds(clock, ids)
        self._new_reader = _SlowIds(clock, TypedIds(clock, frozenset))
        self._text_came_last = False
        # The last key, if it went into an ID, and all such keys that are still down.
        self._last_taken: str | None = None
        self._down: set[int] = set()
        # Just after the window has come to the front, a key may be the middle of an ID.
        self._wary_until = 0

    @property
    def under_way(self) -> bool:
        return self._keystrokes.holding or self._ids.under_way

    def events(self, on_show: Callable[[], Frame]) -> Iterator[Event]:
        """The window's events, with one SCAN in place of each scan's keys."""
        began, frame = self._clock.now, on_show()
        # People try a new reader before they have connected it.
        unconnected = frame.view.simulated and frame.machine.finder is not None
        if not (_expects_a_reader(frame) or unconnected or self._keystrokes.holding):
            yield from pygame.event.get()
            return
        for slow_ids in {self._name, self._new_reader} - {self._slow_ids(frame)}:
            slow_ids.forget()
        for item in self._strokes(frame):
            frame = on_show()
            mending = slow.follow(item, frame) if (slow := self._slow_ids(frame)) else []
            yield from mending
            if isinstance(item, Typed):
                yield Event(SCAN, heard=item.uid)
                others = (stroke.event for stroke in item.others)
                yield from (event for event in others if not _is_part_of(item.uid, event))
            elif _keys_are_the_readers(frame):
                yield from self._claim(item, frame)
            elif not mending:
                yield item.event
        yield from _news(self._ids.wait(began))
        if slow := self._slow_ids(frame):
            yield from slow.take_id_out(after=SILENCE)

    def _slow_ids(self, frame: Frame) -> _SlowIds | None:
        if _expects_a_reader(frame):
            return self._name if frame.on_text else None
        finder = frame.machine.finder
        return self._new_reader if finder and finder.searching else None

    def _strokes(self, frame: Frame) -> Sequence[_Stroke | Typed[_Stroke]]:
        def fetch() -> list[_Stroke]:
            return [_Stroke(event, self._meaning(event)) for event in pygame.event.get()]

        if _keys_are_the_readers(frame) and not self._keystrokes.holding:
            return fetch()
        self._keystrokes.expected = _expects_a_reader(frame)
        return self._keystrokes.sift(fetch)

    def _claim(self, stroke: _Stroke, frame: Frame) -> Iterator[Event]:
        event, character = stroke
        if event.type == pygame.WINDOWFOCUSGAINED:
            self._wary_until = self._clock.now + PAUSE
        elif event.type == pygame.MOUSEBUTTONUP:
            self._wary_until = 0
        if event.type == pygame.TEXTINPUT:
            if character == AGAIN and self._last_taken:
                yield from _news(self._ids.strike(self._last_taken))
        elif event.type == pygame.KEYDOWN:
            heard: str | Heard = Heard.PERSONS_KEY
            if character is not None and not self._is_a_button(event, character, frame):
                if self._clock.now < self._wary_until:
                    self._ids.lose_keys()
                    self._wary_until = 0
                heard = self._ids.strike(character)
            if heard is Heard.PERSONS_KEY:
                self._last_taken = None
                yield event
            else:
                self._last_taken = character
                self._down.add(event.scancode)
                yield from _news(heard)
        elif event.type == pygame.KEYUP and event.scancode in self._down:
            self._down.remove(event.scancode)
        else:
            yield event

    def _is_a_button(self, key: Event, character: str, frame: Frame) -> bool:
        """A plug-in button may send a letter that no ID holds. A new tag's ID may hold any."""
        if frame.view.enrolment or self._ids.may_hold(character):
            return False
        return bool(frame.on_contact) or key_contact(key) in learned_buttons(frame.view.settings)

    def _meaning(self, event: Event) -> str | None:
        if event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT):
            return None
        # On X11, SDL takes a key that is struck twice within 2 ms for one that repeats. Only its
        # text then comes.
        repeats, self._text_came_last = self._text_came_last, event.type == pygame.TEXTINPUT
        if event.type == pygame.KEYDOWN:
            return KEYS.get(event.scancode)
        return AGAIN if repeats else None


def _expects_a_reader(frame: Frame) -> bool:
    return frame.machine.slot_types or frame.on_scan is not None


def _keys_are_the_readers(frame: Frame) -> bool:
    return _expects_a_reader(frame) and not frame.on_text


def _news(heard: str | Heard) -> Iterator[Event]:
    if heard is not Heard.NOTHING:
        yield Event(SCAN, heard=heard)


def _is_part_of(uid: str, event: Event) -> bool:
    if event.type == pygame.KEYUP:
        return event.scancode in KEYS and KEYS[event.scancode] in uid
    return event.type == pygame.TEXTINPUT
