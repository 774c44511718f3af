"""The process that runs one pupil's file. It imports nothing of ours, and so starts quickly.

Each line of input is JSON: first the file's source, then questions. Each gets one line back. If
the file hangs, `faulthandler` writes where it is in place of that line, and ends the process.
"""

import builtins
import faulthandler
import json
import os
import random
import reprlib
import sys
import traceback
from time import perf_counter
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn


class View(SimpleNamespace):
    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"there is no view.{name}, only {', '.join(vars(self))}")

    def __getitem__(self, name: object) -> NoReturn:
        raise TypeError(f"write view.{name}, not view[{name!r}]")


def no_input(prompt: object = "") -> NoReturn:
    raise EOFError("a robot cannot use input()")


def load(path: str, source: str) -> ModuleType:
    sys.modules["robot"] = robot = ModuleType("robot")
    robot.__file__ = path
    sys.path.append(os.path.dirname(path))  # noqa: PTH120  pathlib is slow to import.
    exec(compile(source, path, "exec"), vars(robot))
    return robot


def answer(robot: ModuleType, view: dict[str, Any], choices: list[Any]) -> dict[str, Any]:
    choice = robot.choose(View(**view), [*choices])
    if choice in choices and not isinstance(choice, bool):
        return {"choice": choices.index(choice)}
    return {"wrong": reprlib.repr(choice)}


def watched(robot: ModuleType, path: str, *question: Any) -> dict[str, Any]:
    """A wrong answer is blamed on the line that returned it."""
    lines = []

    def note(frame: Any, event: str, value: object) -> None:
        if event == "return" and frame.f_code.co_filename == path:
            lines.append(frame.f_lineno)

    sys.setprofile(note)
    try:
        reply = answer(robot, *question)
    finally:
        sys.setprofile(None)
    return {**reply, "line": lines[-1] if lines else 1}


def failure(error: BaseException, path: str) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        return {"error": f"{type(error).__name__}: {error.msg}", "line": error.lineno or 1}
    words = "a robot must return, not exit" if isinstance(error, SystemExit) else error
    return {"error": f"{type(error).__name__}: {words}", "line": lines[-1] if lines else 1}


def serve(path: str) -> None:
    questions, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    # The robot's own `input` and `print` must stay off these two.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, builtins.input = sys.stderr, no_input
    robot = None
    for line in questions:
        seconds, seed, *question = json.loads(line)
        random.seed(seed)
        faulthandler.dump_traceback_later(seconds, file=replies, exit=True)
        began = perf_counter()
        try:
            if robot is None:
                robot = load(path, *question)
                reply = {} if callable(getattr(robot, "choose", None)) else {"missing": True}
            else:
                reply = watched(robot, path, *question)
        except BaseException as error:
            reply = failure(error, path)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps({**reply, "took": perf_counter() - began}), file=replies, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
