"""Learning the buttons from SDL's own virtual game pad, plugged in while the screen waits."""

import ctypes
import re
from pathlib import Path

from companion.screen.contacts import LEARNED
from tests.screen.conftest import sit  # noqa: F401

HAT_LEFT, FULL_TILT = 8, 32_000


def test_buttons_a_hat_and_a_stick(sit):  # noqa: F811
    """The invisible window never has the focus, so this pad is heard from behind."""
    people = sit()
    people.click("settings", "page-table", "learn")
    sdl = ctypes.CDLL(re.search(r"/.*libSDL2-2.*", Path("/proc/self/maps").read_text())[0])
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    number = sdl.SDL_JoystickAttachVirtual(0, 2, 4, 1)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(number))
    people.wait()
    for move, which, value in (
        (sdl.SDL_JoystickSetVirtualButton, 2, 1),
        (sdl.SDL_JoystickSetVirtualHat, 0, HAT_LEFT),
        (sdl.SDL_JoystickSetVirtualAxis, 0, FULL_TILT),
    ):
        for level in (value, 0):
            move(pad, which, level)
            people.wait()
    sdl.SDL_JoystickDetachVirtual(number)
    people.wait()
    learned = people.link.view.settings[LEARNED]
    assert learned == {"button 2": "bell", "hat 0 left": "left", "axis 0 +": "right"}
