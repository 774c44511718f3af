"""Why the program cannot start, for a kiosk, where no terminal is in sight."""

import time

import pygame

from companion.art.colours import BLUSH, CREAM, RED, WOOD
from companion.screen.display import open_window
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import LEFT, ROUND, Canvas
from companion.words import _

SHOWN_FOR_SECONDS = 10


def draw_last_words(canvas: Canvas, cause: str) -> Box:
    """Returns the place of the Shut down button."""
    canvas.backdrop()
    panel = canvas.stage.inset(40)
    canvas.plaque(panel, BLUSH, radius=34)
    heading, rest = panel.inset(40, 24).cut_top(130)
    footer, words = rest.cut_bottom(80)
    switch, footer = footer.cut_right(400, 20)
    portrait, title = heading.cut_left(130, 20)
    canvas.picture("monkey-puzzled", portrait)
    canvas.text(_("The table cannot start"), title, 60, align=LEFT)
    canvas.text(cause, words, 40, align=LEFT)
    canvas.text(_("It will try again in a moment."), footer, 32, WOOD, LEFT)
    canvas.plaque(switch, RED, ROUND)
    canvas.text(_("Shut down (Enter)"), switch.inset(20, 4), 36, CREAM)
    canvas.paint()
    return switch


def show_last_words(cause: str) -> bool:
    """Returns whether to shut the computer down."""
    window = open_window((1280, 720), fullscreen=True)
    try:
        for _tenth in range(10 * SHOWN_FOR_SECONDS):
            canvas = Canvas(window.get_surface())
            switch = canvas.rect(draw_last_words(canvas, cause))
            window.flip()
            for event in pygame.event.get():
                touched = event.type == pygame.MOUSEBUTTONDOWN and switch.collidepoint(event.pos)
                entered = event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN
                if touched or entered or event.type == pygame.QUIT:
                    return event.type != pygame.QUIT
            time.sleep(0.1)
        return False
    finally:
        window.destroy()
        pygame.display.quit()
