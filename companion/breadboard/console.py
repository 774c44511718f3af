"""Running somebody's script, while they lay and lift tags from the keyboard."""

import os
import runpy
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from threading import Thread
from typing import BinaryIO

from companion.breadboard.pi import RST
from companion.breadboard.rc522 import Rc522, tag_uid
from companion.core.errors import CompanionError

_TAGS = {"1": "DEADBE01", "2": "DEADBE02", "3": "04A1B2C3D4E5F6"}
_KEYS = """Type one of these, and then Enter. Any other line goes to your script.
  /1 /2 /3    lay a tag (1 and 2 are cards, 3 is a sticker); or /UID, such as /A1B2C3D4
  /           lift it
  /press 17   press the button on GPIO 17; or by its place on the header, /press BOARD11
Ctrl-C stops the script."""
# How long a hand takes. It also spaces out lines that come all at once, from a pipe.
_MOVE_SECONDS = 0.3


def run_script(script: Path, arguments: Sequence[str]) -> int:
    """As `python SCRIPT` would. Gives the exit status."""
    _say(_KEYS)
    from_us, to_script = os.pipe()
    sys.stdin = os.fdopen(from_us, encoding=sys.stdin.encoding)
    sys.argv = [str(script), *arguments]
    sys.path.insert(0, str(script.resolve().parent))
    with Rc522() as reader:
        reader.watch(_show_light)
        # Unbuffered, as Python cannot shut down while a thread waits in a buffered read.
        typed, passed_on = os.fdopen(0, "rb", 0, closefd=False), os.fdopen(to_script, "wb", 0)
        patience, reader.patience = reader.patience, inf
        Thread(target=_listen, args=(reader, typed, passed_on, patience), daemon=True).start()
        try:
            runpy.run_path(str(script), run_name="__main__")
        except CompanionError:
            raise CompanionError("The script is still waiting, and the input has ended.") from None
        except Exception as error:
            _print_own_traceback(error, script)
            return 1
        finally:
            reader.watch(lambda pin, lit: None)
    return 0


def _listen(reader: Rc522, typed: BinaryIO, passed_on: BinaryIO, patience: float) -> None:
    with passed_on, suppress(BrokenPipeError):
        for line in typed:
            if not line.startswith(b"/"):
                passed_on.write(line)
                continue
            try:
                _obey(reader, line[1:].decode(errors="replace").strip())
            except CompanionError as error:
                _say(f"{error}\n{_KEYS}")
            time.sleep(_MOVE_SECONDS)
    reader.patience = patience


def _obey(reader: Rc522, command: str) -> None:
    if command.casefold().startswith("press"):
        pin = command[len("press") :].strip().upper()
        reader.press(pin)
        time.sleep(_MOVE_SECONDS)
        reader.release(pin)
        return
    uid = command and tag_uid(_TAGS.get(command, command))
    reader.remove()
    _say(f"[tag {uid} is on the reader]" if uid else "[the reader is empty]")
    if uid:
        reader.place(uid)


def _show_light(pin: int, lit: bool) -> None:
    if pin != RST:
        _say(f"[GPIO {pin} is {'on' if lit else 'off'}]")


def _print_own_traceback(error: Exception, script: Path) -> None:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != str(script):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
