"""Where left, right and OK go: to the referee as a move, to skip a show, or to the focus.

A press at the table is routed in the session's thread, so that a move keeps its order with the
bell and the readers. Whatever is no move then comes to the window, as the arrow keys do.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame.event import Event

from companion.core.clock import Clock
from companion.referee.inputs import DOUBLE_PRESS_WITHIN, Press
from companion.referee.match_view import MatchView
from companion.screen import Control, Frame, Reaction
from companion.screen.focus import Focus, Use
from companion.sensing.signals import Button, WiredPress
from companion.session.commands import SkipShow
from companion.session.view import View

WIRED_PRESS = pygame.event.custom_type()
_THREE = frozenset({Button.LEFT, Button.RIGHT, Button.OK})


class _MenuStop(NamedTuple):
    """One step beyond the last of a game's choices, as OK cannot both choose and pause."""

    revision: int
    reached_by: Button


class Buttons:
    def __init__(self, focus: Focus, clock: Clock, hold: Callable[[Control], None]) -> None:
        """`hold` keeps a control held down, as buttons report no release."""
        self._focus, self._clock, self._hold = focus, clock, hold
        self._on_show: Frame | None = None
        self._menu_stop: _MenuStop | None = None
        self._latest_ok: Use | None = None
        # And whether it went to the window.
        self._latest_at_table = WiredPress(0, Button.BELL), False

    def follow(self, frame: Frame) -> None:
        self._on_show = frame
        if frame.view.match and frame.view.match.paused:
            self._menu_stop = None

    def enter_scene(self) -> None:
        if self._latest_ok:
            self._latest_ok = self._latest_ok._replace(control=None)

    def point_at_menu(self, view: View) -> bool:
        return self._is_at_menu(view.match, view.revision)

    def take(self, press: WiredPress, match: MatchView[object] | None, revision: int) -> bool:
        """In the session's thread. With False, the press is the referee's."""
        button = press.button
        for_window = button in _THREE and not self._is_a_move(press, match, revision)
        if self._is_double_ok(press, for_window):
            return True
        if for_window:
            # The session may outlive the window.
            with suppress(pygame.error):
                pygame.event.post(Event(WIRED_PRESS, button=button, at=press.at))
            return True
        return self._passes_the_menu(button, match, revision)

    def press(self, button: Button, frame: Frame, *, wired: bool) -> Reaction:
        """In the window: a key, or a press that `take` has sent here."""
        if frame.skippable and _is_deaf(frame):
            return None
        control = None if frame.skippable else self._focus.control
        self._focus.visible = True
        if not self._counts(button, control):
            return None
        if frame.skippable:
            return skip(frame)
        if button is Button.OK and control:
            return self._use(control)
        if button not in frame.referee_buttons:
            self._focus.step(-1 if button is Button.LEFT else 1)
            return None
        self._focus.reset()
        # A wired press that comes here was meant for an older frame.
        if wired or self._passes_the_menu(button, frame.view.match, frame.view.revision):
            return None
        return Press(button)

    def _is_a_move(self, press: WiredPress, match: MatchView[object] | None, revision: int) -> bool:
        if match is None:
            return False
        if press.at < match.deaf_until:
            return True  # The referee drops it.
        if press.button is Button.OK and self._is_at_menu(match, revision):
            return False
        moves, frame = {*match.prompt.buttons}, self._on_show
        if frame and frame.view.revision == revision and not frame.skippable:
            moves.update(frame.referee_buttons)
        return press.button in moves

    def _is_at_menu(self, match: MatchView[object] | None, revision: int) -> bool:
        stop = self._menu_stop
        if stop is None or match is None:
            return False
        return stop.revision == revision and stop.reached_by in match.prompt.wrapping

    def _passes_the_menu(
        self, button: Button, match: MatchView[object] | None, revision: int
    ) -> bool:
        """Whether that step only goes to the menu or back, so that the referee's cursor stays."""
        was_there = self._is_at_menu(match, revision)
        stop, self._menu_stop = self._menu_stop, None
        if stop and was_there:
            return button in _THREE and button is not stop.reached_by
        if match and button in match.prompt.wrapping:
            self._menu_stop = _MenuStop(revision, button)
        return self._menu_stop is not None

    def _is_double_ok(self, press: WiredPress, for_window: bool) -> bool:
        """The window can tell for itself only if it gets both presses."""
        earlier, earlier_for_window = self._latest_at_table
        twice = press.button is earlier.button is Button.OK
        if twice and press.at - earlier.at < DOUBLE_PRESS_WITHIN:
            return not (for_window and earlier_for_window)
        self._latest_at_table = press, for_window
        return False

    def _counts(self, button: Button, control: Control | None) -> bool:
        latest, now = self._latest_ok, self._clock.now
        if button is not Button.OK:
            self._latest_ok = None
        elif latest and latest.is_doubled_by(now, control):
            return False
        else:
            self._latest_ok = Use(now, control)
        return True

    def _use(self, control: Control) -> Reaction:
        if control.hold:
            self._hold(control)
        # After a peek or an answer, the player most likely wants the default control.
        if control.hold or control.once:
            self._focus.reset()
        return control.reaction


def skip(frame: Frame) -> Reaction:
    if _is_deaf(frame):
        return None
    frame.motion.finish()
    return SkipShow()


def _is_deaf(frame: Frame) -> bool:
    """Input is then still meant for what came before the show."""
    return frame.view.match is not None and frame.now < frame.view.match.deaf_until
