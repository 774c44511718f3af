"""Keys, game pads and arcade encoders as the bell and buttons.

A *contact* is one thing to press, by a name that can be stored, such as `key 44` or `hat 0 up`.
"""

import os
from collections.abc import Mapping
from contextlib import suppress

import pygame
from pygame.event import Event

from companion.portable.debounce import QUIET_US
from companion.sensing.signals import Button

# The setting: from contact to button.
LEARNED = "learned-buttons"
# These stay the way round the screen, whatever is learned.
_RESERVED = (pygame.K_ESCAPE, pygame.K_TAB)
_HAT = {(0, 1): "up", (0, -1): "down", (-1, 0): "left", (1, 0): "right"}
_PUSHED, _LET_GO = 0.6, 0.4
# Later axes may be triggers, which rest at one end.
_STICK_AXES = 2


def learned_buttons(settings: Mapping[str, object]) -> dict[str, Button]:
    stored = settings.get(LEARNED)
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {contact: Button(button) for contact, button in pairs if button in list(Button)}


def key_contact(key: Event) -> str:
    return f"key {key.scancode}"


class Contacts:
    def __init__(self) -> None:
        self._pads: list[pygame.joystick.JoystickType] = []
        # The way that each hat and axis of each pad is pushed.
        self._ways: dict[tuple[int, str], str | None] = {}
        self._last_edge: dict[str, int] = {}

    def listen(self) -> None:
        """Open the game pads that are plugged in. The first call takes a while."""
        # SDL would drop the bell while another window is in front.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        with suppress(pygame.error):  # One may be unplugged as it is opened.
            pygame.joystick.init()
            if (count := pygame.joystick.get_count()) != len(self._pads):
                self._pads = [pygame.joystick.Joystick(number) for number in range(count)]

    def edge(self, event: Event) -> tuple[str, bool] | None:
        """The contact that this event has moved, and whether that closed it."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key not in _RESERVED:
            return key_contact(event), event.type == pygame.KEYDOWN
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            return f"button {event.button}", event.type == pygame.JOYBUTTONDOWN
        if event.type == pygame.JOYHATMOTION and not all(event.value):
            return self._tilt(event.instance_id, f"hat {event.hat}", _HAT.get(event.value))
        if event.type == pygame.JOYAXISMOTION:
            value = event.value if event.axis < _STICK_AXES else max(0, event.value)
            axis = f"axis {event.axis}"
            if abs(value) < _LET_GO:
                return self._tilt(event.instance_id, axis, None)
            if abs(value) > _PUSHED:
                return self._tilt(event.instance_id, axis, "+" if value > 0 else "-")
        return None

    def is_press(self, contact: str, closed: bool, button: Button | None, now: int) -> bool:
        """Cheap encoders pass a contact's bounce on."""
        before, self._last_edge[contact] = self._last_edge.get(contact), now
        return closed and (before is None or now - before >= QUIET_US[button or Button.OK])

    def _tilt(self, pad: int, lever: str, way: str | None) -> tuple[str, bool] | None:
        before, self._ways[pad, lever] = self._ways.get((pad, lever)), way
        return None if way == before else (f"{lever} {way or before}", way is not None)
