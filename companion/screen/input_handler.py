"""From keys, mouse and touch to reactions, by the controls of the frame on show."""

from math import dist

import pygame
from pygame.event import Event

from companion.art.colours import INK, WHITE
from companion.core.clock import MILLISECOND, Clock
from companion.screen import Box, Control, Frame, Reaction
from companion.screen.buttons import WIRED_PRESS, Buttons, skip
from companion.screen.focus import Focus, Use
from companion.screen.paint.box import Point
from companion.sensing.signals import Button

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


class InputHandler:
    def __init__(self, focus: Focus, clock: Clock) -> None:
        self.focus = focus
        self.buttons = Buttons(focus, clock, self._latch)
        self._clock = clock
        self._held: Control | None = None
        self._revision = 0
        self._dragging = False
        # Buttons report no release, so what OK holds down stays down until the next press.
        self._latched = False
        self._touched: Point = (0, 0)
        self._pointer: Point = (0, 0)
        # And where a second touch would be the same finger again.
        self._latest_tap: tuple[Use, Box] | None = None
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
            return self.buttons.press(event.button, frame, wired=True)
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
        self.buttons.follow(frame)

    def enter_scene(self) -> None:
        self.focus.reset()
        self.buttons.enter_scene()
        if self._latest_tap:
            latest, spot = self._latest_tap
            self._latest_tap = latest._replace(control=None), spot

    def draw(self, frame: Frame) -> None:
        """The focus ring, and whatever is being carried."""
        if self.focus.visible and (control := self.focus.control):
            frame.canvas.panel(control.box.inset(-10), None, INK, control.radius + 10, line=10)
            frame.canvas.panel(control.box.inset(-8), None, WHITE, control.radius + 8, line=6)
        if self._dragging and self._held and self._held.drag:
            frame.canvas.picture(self._held.drag.picture, Box.around(self._pointer, 190))

    def _latch(self, control: Control) -> None:
        self._held, self._latched = control, True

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
            return self.buttons.press(_BUTTON_KEYS[event.key], frame, wired=False)
        elif frame.skippable:
            return skip(frame)
        elif event.key == pygame.K_TAB:
            self.focus.step(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self.focus.step_vertically(-1 if event.key == pygame.K_UP else 1)
        return None

    def _is_second_tap(self, point: Point, control: Control | None) -> bool:
        if self._latest_tap is None:
            return False
        (latest, spot), now = self._latest_tap, self._clock.now
        quick = now - latest.at < SAME_TOUCH_WITHIN or latest.is_doubled_by(now, control)
        return quick and spot.holds(point)

    def _touch(self, point: Point, frame: Frame) -> Reaction:
        self._touched = point
        self._held = next((c for c in reversed(frame.controls) if c.box.holds(point)), None)
        self._doubled = self._is_second_tap(point, self._held)
        if not (self._held and self._held.on_table):
            self.focus.visible = False
            self.focus.reset()
        if self._held is None and frame.skippable and not self._doubled:
            return skip(frame)
        return None

    def _release(self, point: Point, frame: Frame) -> Reaction:
        control = next((c for c in frame.controls if c.name == self.held), None)
        dragged = self._dragging
        self._let_go()
        if not self._doubled:
            spot = control.box if control else Box.around(point, 2 * _TAP_SCATTER)
            self._latest_tap = Use(self._clock.now, control), spot
        if control and control.box.holds(point):
            return None if self._doubled else control.reaction
        return control.drag.drop(point) if control and control.drag and dragged else None


def _point(event: Event, frame: Frame) -> Point:
    return frame.canvas.point_at(event.pos)
