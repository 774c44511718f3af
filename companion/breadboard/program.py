"""Running a whole program inside a test, as `python PROGRAM` would, but on its own clock."""

import builtins
import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from math import inf
from pathlib import Path
from pkgutil import iter_modules
from types import FrameType, ModuleType
from typing import Any
from unittest.mock import patch

from companion.breadboard.own_clock import Killed, OwnClock
from companion.breadboard.waiting import DATETIME, on_own_clock
from companion.core.errors import CompanionError

_real_import, _real_input = builtins.__import__, builtins.input


class Program:
    def __init__(self, path: Path, patience: float) -> None:
        if not path.is_file():
            raise CompanionError(f"There is no program {path.resolve()}.")
        self._path = path.resolve()
        self.clock = OwnClock(patience, self._leave_no_way_back)
        # Its devices would switch their pins off if this were collected.
        self._main = ModuleType("__main__")
        self._main.__file__ = str(self._path)
        beside = iter_modules([str(self._path.parent)])
        self._own_modules = {"__main__", *(module.name for module in beside)} - {"companion"}
        self._errors: list[BaseException] = []

    def run(self, typed: str) -> str:
        """Gives what it printed, or raises the first exception of any of its threads."""
        printed = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)
        with self._as_main(typed), redirect_stdout(printed), on_own_clock(), self.clock.running():
            try:
                self._execute()
            except BaseException as error:
                self._note(error)
        printed.seek(0)
        text = printed.read()
        if self.clock.killed:
            self._errors.append(
                CompanionError(
                    f"{self._path.name} does not stop at Ctrl+C."
                    " Does a bare `except:` or a signal handler swallow it?"
                )
            )
        if self._errors:
            print(text, end="")  # pytest shows it under the failure.
            raise self._errors[0]
        return text

    @property
    def _stopped(self) -> bool:
        return self.clock.ctrl_c_presses > 0

    def _execute(self) -> None:
        code = compile(self._path.read_bytes(), self._path, "exec", dont_inherit=True)
        exec(code, vars(self._main))
        for thread in self.clock.threads():
            if not (thread.daemon or thread is threading.main_thread() or self._stopped):
                thread.join()

    def _note(self, error: BaseException | None) -> None:
        match error:
            case None | Killed() | SystemExit(code=None | 0):
                pass
            case KeyboardInterrupt() | SystemExit() if self._stopped:
                pass
            case _:
                self._errors.append(error)

    @contextmanager
    def _as_main(self, typed: str) -> Iterator[None]:
        with ExitStack() as stack:
            stack.callback(sys.settrace, sys.gettrace())
            handler = signal.signal(signal.SIGINT, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGINT, handler)
            stack.callback(sys.modules.update, self._take_own_modules())
            stack.callback(self._take_own_modules)
            sys.modules["__main__"] = self._main
            path = [str(self._path.parent), *sys.path]
            for change in (
                patch.multiple(sys, argv=[str(self._path)], path=path, stdin=io.StringIO(typed)),
                patch.multiple(builtins, __import__=self._import, input=self._input),
                patch.object(threading, "excepthook", lambda it: self._note(it.exc_value)),
            ):
                stack.enter_context(change)
            yield

    def _take_own_modules(self) -> dict[str, ModuleType]:
        """The files beside the program are imported afresh for each run."""
        folder = self._path.parent
        return {
            name: sys.modules.pop(name)
            for name, module in [*sys.modules.items()]
            if self._is_own(name)
            and (name == "__main__" or folder in Path(vars(module).get("__file__") or "").parents)
        }

    def _is_own(self, module: str) -> bool:
        return module.partition(".")[0] in self._own_modules

    def _import(self, name: str, globals: Any = None, *more: Any, **named: Any) -> ModuleType:
        if name == "datetime" and self._is_own((globals or {}).get("__name__", "")):
            return DATETIME
        library = not self._is_own(name)
        self.clock.imports += library
        try:
            return _real_import(name, globals, *more, **named)
        finally:
            self.clock.imports -= library

    def _input(self, prompt: object = "") -> str:
        """When all is typed, nobody types any more."""
        try:
            line = _real_input(prompt)
        except EOFError:
            self.clock.wait(inf)
            raise
        self.clock.note_news()
        return line

    def _leave_no_way_back(self) -> None:
        """A bare `except:` would catch `Killed` too. So that very line raises it again."""

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line":
                raise Killed
            return trace

        sys.settrace(lambda *call: None)
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not Program._execute.__code__:
            if self._is_own(frame.f_globals.get("__name__", "")):
                frame.f_trace = trace
            frame = frame.f_back
