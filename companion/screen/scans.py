"""Scans that a reader types into the window. They never reach a control as keys."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from string import ascii_uppercase
from typing import NamedTuple

import pygame
from pygame.event import Event

from companion.core.clock import Clock
from companion.screen.contacts import key_contact, learned_buttons
from companion.screen.frame import Frame
from companion.sensing.keystrokes import AGAIN, ENTER, SHIFT, Keystrokes, Typed
from companion.sensing.typed_ids import PAUSE, Heard, TypedIds

# Its `heard` is a UID, or the reason why some keys made none.
SCAN = pygame.event.custom_type()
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


class Scans:
    """Two sieves. Where people's letters are wanted, speed tells a scan. Elsewhere all are one."""

    def __init__(self, clock: Clock, ids: TypedIds) -> None:
        self._clock, self._ids = clock, ids
        self._keystrokes = Keystrokes[_Stroke](clock, attrgetter("character"))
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
        for item in self._strokes(frame):
            if isinstance(item, Typed):
                yield Event(SCAN, heard=item.uid)
                others = (stroke.event for stroke in item.others)
                yield from (event for event in others if not _is_part_of(item.uid, event))
            elif _keys_are_the_readers(frame := on_show()):
                yield from self._claim(item, frame)
            else:
                yield item.event
        yield from _news(self._ids.wait(began))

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
