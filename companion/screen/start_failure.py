"""Why the program cannot start, for a kiosk, where no terminal is in sight."""

import time

import pygame

from companion.art.colours import BLUSH, CREAM, RED, WOOD
from companion.core.words import _, speaking
from companion.screen import LEFT, ROUND, Box, Canvas, Go, Text
from companion.screen.display import open_window
from companion.screen.input_handler import asks_for_terminal
from companion.screen.preferences import Preferences
from companion.screen.scans import in_latin

SHOWN_FOR_SECONDS = 10
_KEYS = {pygame.K_RETURN: Go.SHUT_DOWN, pygame.K_t: Go.QUIT}


def draw_start_failure(canvas: Canvas, cause: str) -> dict[Go, Box]:
    """Returns the places of the buttons."""
    canvas.backdrop()
    panel = canvas.safe_area.inset(40)
    canvas.plaque(panel, BLUSH, radius=34)
    heading, rest = panel.inset(40, 24).cut_top(130)
    footer, words = rest.cut_bottom(80)
    switch, footer = footer.cut_right(350, 20)
    terminal, footer = footer.cut_right(280, 20)
    portrait, title = heading.cut_left(130, 20)
    canvas.picture("monkey-puzzled", portrait)
    canvas.text(_("The table cannot start"), title, Text.TITLE, align=LEFT)
    canvas.text(cause, words, Text.PROMPT, align=LEFT)
    canvas.text(_("It will try again in a moment."), footer, Text.NOTE, WOOD, LEFT)
    canvas.plaque(switch, RED, ROUND)
    canvas.text(_("Shut down (Enter)"), switch.inset(20, 4), Text.LABEL, CREAM)
    canvas.plaque(terminal, WOOD, ROUND)
    canvas.text(_("Terminal (T)"), terminal.inset(20, 4), Text.LABEL, CREAM)
    canvas.paint()
    return {Go.SHUT_DOWN: switch, Go.QUIT: terminal}


def show_start_failure(cause: str, chosen: Preferences) -> Go | None:
    """Returns the way out that was chosen, if any."""
    window = open_window((1280, 720), fullscreen=True)
    try:
        for _tenth in range(10 * SHOWN_FOR_SECONDS):
            canvas = Canvas(window.get_surface(), rotation=chosen.rotation)
            with speaking(chosen.language):
                buttons = draw_start_failure(canvas, cause)
            window.flip()
            for event in map(in_latin, pygame.event.get()):
                if event.type == pygame.QUIT or asks_for_terminal(event):
                    return Go.QUIT
                if event.type == pygame.KEYDOWN and event.key in _KEYS:
                    return _KEYS[event.key]
                if event.type == pygame.MOUSEBUTTONDOWN:
                    for way, box in buttons.items():
                        if box.holds(canvas.point_at(event.pos)):
                            return way
            time.sleep(0.1)
        return None
    finally:
        window.destroy()
        pygame.display.quit()
