"""Why the program cannot start, for a kiosk, where no terminal is in sight."""

import time

import pygame

from companion.screen.display import open_window
from companion.screen.paint.canvas import LEFT, Canvas
from companion.screen.paint.colours import BLUSH, WOOD
from companion.words import _

SHOWN_FOR_SECONDS = 10


def draw_last_words(canvas: Canvas, cause: str) -> None:
    canvas.backdrop()
    panel = canvas.stage.inset(40)
    canvas.plaque(panel, BLUSH, radius=34)
    heading, rest = panel.inset(40, 24).cut_top(130)
    footer, words = rest.cut_bottom(60)
    portrait, title = heading.cut_left(130, 20)
    canvas.picture("monkey-puzzled", portrait)
    canvas.text(_("The table cannot start"), title, 60, align=LEFT)
    canvas.text(cause, words, 40, align=LEFT)
    canvas.text(_("It will try again in a moment."), footer, 32, WOOD, LEFT)
    canvas.paint()


def show_last_words(cause: str) -> None:
    window = open_window((1280, 720), fullscreen=True)
    try:
        pygame.mouse.set_visible(False)
        for _tenth in range(10 * SHOWN_FOR_SECONDS):
            if any(event.type == pygame.QUIT for event in pygame.event.get()):
                return
            draw_last_words(Canvas(window.get_surface()), cause)
            window.flip()
            time.sleep(0.1)
    finally:
        window.destroy()
        pygame.display.quit()
