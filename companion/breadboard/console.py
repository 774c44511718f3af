"""Running somebody's script, while they lay and lift tags from the keyboard."""

import os
import runpy
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import BinaryIO

from companion.breadboard.drawer import Drawer
from companion.breadboard.pi import RST, Pi
from companion.breadboard.pins import Pin
from companion.breadboard.rc522 import Rc522, tag_uid
from companion.core.errors import CompanionError
from companion.simulator.chip.imports import is_hardware, why_missing

_TAGS = {"1": "DEADBE01", "2": "DEADBE02", "3": "04A1B2C3D4E5F6"}
_KEYS = """Type one of these, and then Enter. Any other line goes to your script.
  /1 /2 /3    lay a tag (1 and 2 are cards, 3 is a sticker); or /UID, such as /A1B2C3D4
  /           lift it
  /text 1 Hi  put that text on card 1. Tags keep what they hold, until you type /wipe
  /press 17   press the button on GPIO 17, or /press BOARD11; also /hold 17 and /release 17
Ctrl-C stops the script."""
# How long a hand takes. It also spaces out lines that come all at once, from a pipe.
_MOVE_SECONDS = 0.3
_LOOK_SECONDS = 0.05
_SERVO_HERTZ = 50


def run_script(script: Path, arguments: Sequence[str], tags: Path, wipe: bool) -> int:
    """As `python SCRIPT` would. Gives the exit status."""
    _say(_KEYS)
    from_us, to_script = os.pipe()
    sys.stdin = os.fdopen(from_us, encoding=sys.stdin.encoding)
    sys.argv = [str(script), *arguments]
    sys.path.insert(0, str(script.resolve().parent))
    pi = Pi()
    with pi.chosen(), Rc522() as reader:
        drawer = Drawer(tags, reader)
        if wipe:
            drawer.wipe()
        # Unbuffered, as Python cannot shut down while a thread waits in a buffered read.
        typed, passed_on = os.fdopen(0, "rb", 0, closefd=False), os.fdopen(to_script, "wb", 0)
        _Hands(reader, drawer).listen(typed, passed_on)
        try:
            with _watching(pi, drawer):
                return _run(script)
        finally:
            drawer.keep()


def _run(script: Path) -> int:
    try:
        runpy.run_path(str(script), run_name="__main__")
        for thread in threading.enumerate():
            if not (thread.daemon or thread is threading.main_thread()):
                thread.join()
    except CompanionError:
        raise CompanionError("The script is still waiting, and the input has ended.") from None
    except Exception as error:
        if module := _unusable_module(error):
            raise CompanionError(why_missing(module)) from None
        _print_own_traceback(error, script)
        return 1
    return 0


class _Hands:
    def __init__(self, reader: Rc522, drawer: Drawer) -> None:
        self._reader, self._drawer = reader, drawer
        self._patience = reader.patience

    def listen(self, typed: BinaryIO, passed_on: BinaryIO) -> None:
        self._reader.patience = inf
        threading.Thread(target=self._listen, args=(typed, passed_on), daemon=True).start()

    def _listen(self, typed: BinaryIO, passed_on: BinaryIO) -> None:
        with passed_on, suppress(BrokenPipeError):
            for line in typed:
                if not line.startswith(b"/"):
                    passed_on.write(line)
                    continue
                try:
                    self._obey(line[1:].decode(errors="replace").strip())
                except CompanionError as error:
                    _say(f"{_KEYS}\n{error}")
                time.sleep(_MOVE_SECONDS)
        self._reader.patience = self._patience

    def _obey(self, command: str) -> None:
        verbs = ("press", "hold", "release", "text", "wipe", "ce1 ")
        verb = next((verb for verb in verbs if f"{command.casefold()} ".startswith(verb)), "")
        rest = command[len(verb) :].strip()
        match verb:
            case "press":
                self._reader.press(rest.upper())
                time.sleep(_MOVE_SECONDS)
                self._reader.release(rest.upper())
            case "hold":
                self._reader.press(rest.upper())
            case "release":
                self._reader.release(rest.upper())
            case "text":
                tag, _, text = rest.partition(" ")
                self._reader.write(uid := self._tag(tag), text)
                _say(f"[tag {uid} now says: {text}]")
            case "wipe":
                self._drawer.wipe()
                _say("[every tag is as new]")
            case "ce1 ":
                self._lay(rest, 1, "the second reader")
            case _:
                self._lay(rest, 0, "the reader")

    def _lay(self, tag: str, reader: int, name: str) -> None:
        uid = tag and self._tag(tag)
        self._reader.remove(reader=reader)
        _say(f"[tag {uid} is on {name}]" if uid else f"[{name} is empty]")
        if uid:
            self._reader.place(uid, reader=reader)

    def _tag(self, typed: str) -> str:
        self._drawer.take_out(uid := tag_uid(_TAGS.get(typed, typed)))
        return uid


@contextmanager
def _watching(pi: Pi, drawer: Drawer) -> Iterator[None]:
    """Tells what the script does to the breadboard, and stores its tags as it goes."""

    def look() -> None:
        while pi.pins.on_change is _show_pin:
            pi.lcd.look()
            try:
                drawer.keep()
            except CompanionError as error:
                _say(str(error))
            time.sleep(_LOOK_SECONDS)

    pi.pins.on_change, pi.lcd.on_show, pi.on_first_use = _show_pin, _show_lcd, _show_reader
    threading.Thread(target=look, daemon=True).start()
    try:
        yield
    finally:
        pi.lcd.screens()  # Shows its last words.
        pi.pins.on_change = lambda pin: None


def _show_pin(pin: Pin) -> None:
    if pin.gpio == RST or pin.is_drivers:
        return
    state = "on" if pin.lit else "off"
    if pin.lit and (pwm := pin.pwm):
        state += f" for {pwm.duty:g}% at {pwm.frequency:g} Hz"
        if pwm.frequency == _SERVO_HERTZ:
            state += f": a servo's pulse of {pwm.milliseconds:g} ms"
    _say(f"[GPIO {pin.gpio} is {state}]")


def _show_lcd(text: str) -> None:
    top, _, bottom = text.partition("\n")
    _say(f"[LCD |{top:16}|]\n[    |{bottom:16}|]")


def _show_reader(reader: int) -> None:
    if reader == 1:
        _say("[the script uses a second reader, on CE1. /ce1 1 lays tag 1 there, /ce1 lifts it]")


def _unusable_module(error: Exception) -> str | None:
    """One that is missing, or one for other hardware that is installed and has found none."""
    if isinstance(error, ModuleNotFoundError):
        return error.name
    for frame, _ in traceback.walk_tb(error.__traceback__):
        name = frame.f_globals.get("__name__", "")
        if is_hardware(name) and "-packages" in frame.f_code.co_filename:
            return str(name)
    return None


def _print_own_traceback(error: Exception, script: Path) -> None:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != str(script):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
