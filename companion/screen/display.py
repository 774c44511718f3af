"""The window, or the whole screen."""

import os
import sys

import pygame

from companion.core.errors import CompanionError
from companion.core.words import _
from companion.screen.paint.pictures import picture

SMALLEST_WINDOW = (640, 384)
# With no screen to draw on, SDL picks one of these and says nothing.
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")


def _start_video() -> None:
    advice = _("Start it on a computer with a screen, or try 'companion demo', which needs none.")
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & os.environ.keys():
        # Left to try Wayland, SDL would print an error that means nothing to the players.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")
    try:
        pygame.display.init()
    except pygame.error as error:
        words = _("The display cannot be opened: {cause}. {advice}")
        raise CompanionError(words.format(cause=error, advice=advice)) from error
    driver = pygame.display.get_driver()
    if driver in _INVISIBLE_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise CompanionError(_("There is no display. {advice}").format(advice=advice))


def has_display() -> bool:
    """Whether a window can be opened. An invisible one counts if SDL_VIDEODRIVER asks for it."""
    try:
        _start_video()
    except CompanionError:
        return False
    return True


def describe_display() -> str:
    """SDL's driver and the screens that it finds, or why there are none. It opens no window."""
    try:
        _start_video()
    except CompanionError as error:
        return str(error)
    sizes = ", ".join(f"{w} x {h}" for w, h in pygame.display.get_desktop_sizes())
    driver = pygame.display.get_driver()
    pygame.display.quit()
    return f"{driver}, {sizes}"


def open_window(size: tuple[int, int], fullscreen: bool) -> pygame.Window:
    _start_video()
    driver = pygame.display.get_driver().lower()
    if driver == "kmsdrm":
        # Raspberry Pi OS Lite has no libGL, and SDL's first choice then draws black in silence.
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
    elif driver == "x11":
        # X11 takes plain pixels. Going through OpenGL can cost over 100 MB and gains nothing.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        # With no window manager, nothing else fits the window to the screen.
        width, height = screen = pygame.display.get_desktop_sizes()[0]
        size = screen if fullscreen else (min(size[0], width), min(size[1], height))
    try:
        window = pygame.Window(
            _("Jungle Companion"), size, resizable=True, fullscreen_desktop=fullscreen
        )
        window.get_surface()
    except pygame.error as error:
        words = _("The window cannot be opened: {cause}.")
        raise CompanionError(words.format(cause=error)) from error
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(picture("monkey-happy", (64, 64), 1))
    return window
