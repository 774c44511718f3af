"""The real `companion play` in a window under Xvfb, with xdotool for hands and for a reader."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from unittest.mock import patch

from companion.cli import main
from companion.core.clock import SECOND
from companion.referee.inputs import DOUBLE_PRESS_WITHIN
from companion.screen.app import App
from tests.support.usb import linux_codes, until

# X's key codes are Linux's, plus this.
X_OFFSET = 8


@contextmanager
def x_server(layout, size="1280x720"):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            # SDL would drop a click that comes just as the window gets the focus.
            sdl = {"SDL_VIDEODRIVER": "x11", "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1"}
            with patch.dict(os.environ, sdl, DISPLAY=display):
                subprocess.run(["setxkbmap", layout], check=True)
                yield
        finally:
            server.terminate()


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True)


class Person:
    """Looks at the frame on show, and acts only through X."""

    def __init__(self):
        self.app = self.window = None
        self.taps = self.touches = 0
        self._touched = None

    @property
    def view(self):
        return self.app.frame.view

    def control(self, name):
        return next((c for c in self.app.frame.controls if c.name == name), None)

    def sees(self, name):
        return until(lambda: self.app and self.control(name))

    def click(self, *names):
        for name in names:
            box = self.sees(name).box
            if self._touched and self._touched.holds(box.centre):
                time.sleep(DOUBLE_PRESS_WITHIN / SECOND)  # Or it would be half of a double tap.
            self.touches, self._touched = self.touches + 1, box
            x, y = self.app.frame.canvas.rect(box).center
            xdotool("mousemove", "--window", self.window, x, y, "mousedown", 1)
            until(lambda name=name: self.app.frame.held == name)
            xdotool("mouseup", 1)
            until(lambda: self.app.frame.held is None)

    def strike(self, text, gap_ms):
        """By the keys' positions on a US keyboard, as a reader does."""
        xdotool("key", "--delay", gap_ms, *(code + X_OFFSET for code in linux_codes(text)))

    def scan(self, text):
        self.taps += 1
        self.strike(f"{text}\n", gap_ms=2)


def play(script, *arguments):
    """Run the command in this thread, as SDL needs, and `script(person)` in another."""
    person, step = Person(), App.step

    def watched_step(app, **options):
        if person.app is not app:
            person.window = xdotool("search", "--onlyvisible", "--pid", os.getpid()).strip()
            xdotool("windowfocus", "--sync", person.window)
            person.app = app
        app.running &= not result.done()
        step(app, **options)

    with patch.object(App, "step", watched_step), ThreadPoolExecutor(1) as hands:
        result = hands.submit(script, person)
        with suppress(SystemExit):
            main(["play", *map(str, arguments)])
    if result.exception():
        print(
            "On show:", [control.name for control in person.app.frame.controls], person.view.match
        )
    return result.result()
