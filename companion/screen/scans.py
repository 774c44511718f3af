"""Scans that a reader types into the window. They never reach a control as keys."""

from collections.abc import Iterator
from string import ascii_uppercase

import pygame
from pygame.event import Event

from companion.core.clock import Clock
from companion.sensing.keystrokes import AGAIN, ENTER, SHIFT, Keystrokes, Typed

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


class Scans:
    def __init__(self, clock: Clock) -> None:
        self._keystrokes = Keystrokes(clock, self._meaning)
        self._listening = self._text_came_last = False

    @property
    def under_way(self) -> bool:
        return self._keystrokes.holding

    def events(self, listening: bool, expected: bool) -> Iterator[Event]:
        """The window's events, with one SCAN in place of each scan's keys."""
        self._listening, self._keystrokes.expected = listening, expected
        for item in self._keystrokes.sift(pygame.event.get):
            if isinstance(item, Typed):
                yield Event(SCAN, uid=item.uid)
                yield from (event for event in item.others if not _is_part_of(item.uid, event))
            else:
                yield item

    def _meaning(self, event: Event) -> str | None:
        if not self._listening or event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT):
            return None
        # On X11, SDL takes a key that is struck twice within 2 ms for one that repeats. Only its
        # text then comes.
        repeats, self._text_came_last = self._text_came_last, event.type == pygame.TEXTINPUT
        if event.type == pygame.KEYDOWN:
            return KEYS.get(event.scancode)
        return AGAIN if repeats else None


def _is_part_of(uid: str, event: Event) -> bool:
    if event.type == pygame.KEYUP:
        return event.scancode in KEYS and KEYS[event.scancode] in uid
    return event.type == pygame.TEXTINPUT
