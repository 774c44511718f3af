"""While a reader has the letters and digits: which keys are left, and why a key did nothing."""

import pygame

from companion.art.colours import BLUSH, CREAM, INK
from companion.core.clock import SECOND, Clock
from companion.core.words import N_, _
from companion.screen import Box, Frame, Text
from companion.sensing.typed_ids import Heard

# A reader that types has all the letters, but no ID holds F8.
BELL_KEYS = (pygame.K_b, pygame.K_F8)
_SHOWN_FOR = 4 * SECOND
_WORDS = {
    Heard.STRAY_KEYS: N_("That key belongs to the reader. Use another key, or the screen."),
    Heard.UNCLEAR_ID: N_("I am not sure which tag that was. Tap it again."),
    Heard.UNCLEAR_ENTER: N_("I took that key for the reader's. If it was you, press it again."),
}


def key_cap(frame: Frame, control: Box, key: int) -> None:
    """On the control's lower edge, a key for it that no ID holds."""
    if not frame.machine.slot_types:
        return
    cap = Box.around(control.at(0.5, 1), 54, 32)
    frame.canvas.panel(cap, INK, CREAM, 8, 2)
    if key == pygame.K_BACKSPACE:
        frame.canvas.picture("icon-backspace", cap.inset(2))
    else:
        frame.canvas.text(pygame.key.name(key).upper(), cap.inset(4, 0), Text.SMALL, CREAM)


class KeyNotice:
    """Lies over the scene, so that no control moves from under a finger."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._heard: Heard | None = None
        self._until = 0

    def show(self, heard: Heard) -> None:
        self._heard, self._until = heard, self._clock.now + _SHOWN_FOR

    def hide(self) -> bool:
        """Returns whether there was anything to hide."""
        shown, self._heard = self._heard, None
        return shown is not None

    def draw(self, frame: Frame) -> None:
        left = self._until - self._clock.now
        if left <= 0:
            self._heard = None
        frame.cue("key-notice", self._heard and self._until, "refuse")
        if self._heard is None:
            return
        words = _(_WORDS[self._heard])
        strip = frame.canvas.safe_area.cut_bottom(64)[0].inset(40, 0)
        frame.canvas.plaque(strip, BLUSH)
        frame.canvas.text(words, strip.inset(18, 4), Text.NOTE)
        frame.lines.append(words)
        frame.redraw_in(left)
