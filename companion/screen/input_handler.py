"""From keys, wired buttons, mouse and touch to reactions, by the controls of the frame on show."""

from math import dist
from typing import NamedTuple

import pygame
from pygame.event import Event

from companion.art.colours import INK, WHITE
from companion.core.clock import MILLISECOND, Clock
from companion.referee.inputs import DOUBLE_PRESS_WITHIN, Press
from companion.screen import Box, Control, Frame, Reaction
from companion.screen.controls import Focus
from companion.screen.paint.box import Point
from companion.sensing.signals import Button
from companion.session.commands import SkipShow

WIRED_PRESS = pygame.event.custom_type()
INPUT = (
    *(WIRED_PRESS, pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT),
    *(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST),
)
# A finger that slides less than this, in layout units, is still tapping.
DRAG_THRESHOLD = 24
# No finger comes down again this soon. The screen has reported one touch twice.
SAME_TOUCH_WITHIN = 80 * MILLISECOND
# How far from the first, in layout units, the second touch of a double tap may land.
_TAP_SCATTER = 60

_BUTTON_KEYS = {
    pygame.K_LEFT: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_RETURN: Button.OK,
    pygame.K_KP_ENTER: Button.OK,
    pygame.K_SPACE: Button.OK,
}


def asks_for_terminal(event: Event) -> bool:
    """Ctrl+Alt+F2. With no desktop SDL has the keyboard, and the console never hears of it."""
    if event.type != pygame.KEYDOWN or event.key != pygame.K_F2:
        return False
    return bool(event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_ALT)


class _Use(NamedTuple):
    """A touch or an OK that has counted."""

    at: int
    # None if it hit nothing, or if another scene has come since.
    control: Control | None
    # Where a second touch would be the same finger again. None for OK.
    spot: Box | None = None

    def is_doubled_by(self, now: int, control: Control | None) -> bool:
        """A quick second use may repeat the first, but not reach what has taken its place."""
        first = self.control
        same = first and control and (first.name, first.box) == (control.name, control.box)
        return now - self.at < DOUBLE_PRESS_WITHIN and not (same and first and not first.once)


class InputHandler:
    def __init__(self, focus: Focus, clock: Clock) -> None:
        self.focus = focus
        self._clock = clock
        self._held: Control | None = None
        self._revision = 0
        self._dragging = False
        # Buttons report no release, so what OK holds down stays down until the next press.
        self._latched = False
        self._touched: Point = (0, 0)
        self._pointer: Point = (0, 0)
        self._latest_use: _Use | None = None
        # The touch under way is the second half of a double tap.
        self._doubled = False

    @property
    def held(self) -> str | None:
        return self._held.name if self._held else None

    @property
    def dragged(self) -> str | None:
        return self.held if self._dragging else None

    def handle(self, event: Event, frame: Frame) -> Reaction:
        """SDL reports touches as the left mouse button."""
        if event.type in (WIRED_PRESS, pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and self._latched:
            self._let_go()
        elif event.type == WIRED_PRESS:
            return self._button(event.button, frame, wired=True)
        elif event.type == pygame.KEYDOWN:
            return self._key(event, frame)
        elif event.type == pygame.TEXTINPUT and frame.on_text:
            frame.on_text(event.text)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._touch(_point(event, frame), frame)
        elif event.type == pygame.MOUSEMOTION and self._held and self._held.drag:
            self._pointer = _point(event, frame)
            self._dragging |= dist(self._pointer, self._touched) > DRAG_THRESHOLD
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return self._release(_point(event, frame), frame)
        elif event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.KEYUP and self._held and event.key in self._held.keys
        ):
            self._let_go()
        return None

    def follow(self, frame: Frame) -> None:
        """Take the controls of a new frame."""
        match = frame.view.match
        # A stray press must not leave the focus on undo, for some later OK to set off.
        moved_on = frame.view.revision != self._revision and not (match and match.rewound)
        if moved_on and not (self.focus.control and self.focus.control.keeps_focus):
            self.focus.reset()
        self._revision = frame.view.revision
        self.focus.follow(frame.controls)

    def enter_scene(self) -> None:
        self.focus.reset()
        if self._latest_use:
            self._latest_use = self._latest_use._replace(control=None)

    def draw(self, frame: Frame) -> None:
        """The focus ring, and whatever is being carried."""
        if self.focus.visible and (control := self.focus.control):
            frame.canvas.panel(control.box.inset(-10), None, INK, control.radius + 10, line=10)
            frame.canvas.panel(control.box.inset(-8), None, WHITE, control.radius + 8, line=6)
        if self._dragging and self._held and self._held.drag:
            frame.canvas.picture(self._held.drag.picture, Box.around(self._pointer, 190))

    def _let_go(self) -> None:
        self._held, self._dragging, self._latched = None, False, False

    def _key(self, event: Event, frame: Frame) -> Reaction:
        if frame.on_text and event.key in (pygame.K_SPACE, pygame.K_BACKSPACE):
            # The space arrives as typed text.
            frame.on_text("\b" if event.key == pygame.K_BACKSPACE else "")
        elif control := next((c for c in frame.controls if event.key in c.keys), None):
            self._held = control if control.hold else self._held
            return control.reaction
        elif event.key in _BUTTON_KEYS:
            return self._button(_BUTTON_KEYS[event.key], frame)
        elif frame.skippable:
            return _skip(frame)
        elif event.key == pygame.K_TAB:
            self.focus.step(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self.focus.step_vertically(-1 if event.key == pygame.K_UP else 1)
        return None

    def _button(self, button: Button, frame: Frame, wired: bool = False) -> Reaction:
        if frame.skippable and _is_deaf(frame):
            return None
        control = self.focus.control
        self.focus.visible = True
        if button is not Button.OK:
            self._latest_use = None
        elif not self._takes_ok(None if frame.skippable else control):
            return None
        if frame.skippable:
            return _skip(frame)
        if button is Button.OK and control:
            if control.hold:
                self._held, self._latched = control, True
            # After a peek or an answer, the player most likely wants the default control.
            if control.hold or control.once:
                self.focus.reset()
            return control.reaction
        if button in frame.referee_buttons:
            self.focus.reset()
            # Wired presses reach the referee by themselves. This one was meant for an older frame.
            return None if wired else Press(button)
        self.focus.step(-1 if button is Button.LEFT else 1)
        return None

    def _takes_ok(self, control: Control | None) -> bool:
        latest, now = self._latest_use, self._clock.now
        if latest and latest.spot is None and latest.is_doubled_by(now, control):
            return False
        self._latest_use = _Use(now, control)
        return True

    def _is_second_tap(self, point: Point, control: Control | None) -> bool:
        latest, now = self._latest_use, self._clock.now
        if not (latest and latest.spot and latest.spot.holds(point)):
            return False
        return now - latest.at < SAME_TOUCH_WITHIN or latest.is_doubled_by(now, control)

    def _touch(self, point: Point, frame: Frame) -> Reaction:
        self._touched = point
        self._held = next((c for c in reversed(frame.controls) if c.box.holds(point)), None)
        self._doubled = self._is_second_tap(point, self._held)
        if not (self._held and self._held.on_table):
            self.focus.visible = False
            self.focus.reset()
        if self._held is None and frame.skippable and not self._doubled:
            return _skip(frame)
        return None

    def _release(self, point: Point, frame: Frame) -> Reaction:
        control = next((c for c in frame.controls if c.name == self.held), None)
        dragged = self._dragging
        self._let_go()
        if not self._doubled:
            spot = control.box if control else Box.around(point, 2 * _TAP_SCATTER)
            self._latest_use = _Use(self._clock.now, control, spot)
        if control and control.box.holds(point):
            return None if self._doubled else control.reaction
        return control.drag.drop(point) if control and control.drag and dragged else None


def _is_deaf(frame: Frame) -> bool:
    """Input is then still meant for what came before the show."""
    return frame.view.match is not None and frame.now < frame.view.match.deaf_until


def _skip(frame: Frame) -> Reaction:
    if _is_deaf(frame):
        return None
    frame.motion.finish()
    return SkipShow()


def _point(event: Event, frame: Frame) -> Point:
    return frame.canvas.point_at(event.pos)
