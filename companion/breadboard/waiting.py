"""Python's ways to wait and to tell the time, put on a program's own clock.

A library may keep one of these after the run, so each does the real thing when there is no clock.
"""

import _thread
import datetime
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from math import inf
from types import ModuleType, SimpleNamespace
from typing import Any
from unittest.mock import patch

from companion.breadboard.own_clock import GLANCE_SECONDS, OwnClock

_real_sleep, _real_join = time.sleep, threading.Thread.join
_real_select = selectors.DefaultSelector.select


@contextmanager
def on_own_clock() -> Iterator[None]:
    times: dict[str, Any] = {"sleep": _sleep}
    for name in ("time", "monotonic", "perf_counter"):
        times[name] = _telling(getattr(time, name), 1)
        times[f"{name}_ns"] = _telling(getattr(time, f"{name}_ns"), 10**9)
    for name in ("localtime", "gmtime", "ctime"):
        times[name] = partial(_of_now, getattr(time, name))
    times["strftime"] = partial(_strftime, time.strftime)
    with ExitStack() as stack:
        for change in (
            patch.multiple(time, **times),
            # Every Event, Queue and Timer waits on a lock from `_allocate_lock`.
            patch.multiple(threading, Lock=_Lock, _allocate_lock=_Lock),
            patch.object(threading.Thread, "join", _join),
            patch.object(selectors.DefaultSelector, "select", _select),  # For asyncio.
            # Another process takes real time.
            patch.object(subprocess, "time", SimpleNamespace(sleep=_real_sleep)),
            patch.object(signal, "pause", _pause, create=True),
        ):
            stack.enter_context(change)
        yield


def _telling(real: Callable[[], float], per_second: int) -> Callable[[], float]:
    began = real()

    def tell() -> float:
        if not (clock := OwnClock.current()):
            return real()
        clock.note_heed()
        clock.spend(GLANCE_SECONDS)
        return began + type(began)(clock.now * per_second)

    return tell


def _of_now(real: Callable[[float], object], seconds: float | None = None) -> object:
    return real(time.time() if seconds is None else seconds)


def _strftime(real: Callable[..., str], form: str, moment: object = None) -> str:
    return real(form, moment or time.localtime())


def _sleep(seconds: float) -> None:
    if (clock := OwnClock.current()) and seconds >= 0:
        clock.wait(max(seconds, GLANCE_SECONDS))
        clock.note_heed()
    else:
        _real_sleep(seconds)


def _pause() -> None:
    if clock := OwnClock.current():
        presses = clock.ctrl_c_presses
        clock.wait(inf, lambda: clock.ctrl_c_presses > presses)


def _join(thread: threading.Thread, timeout: float | None = None) -> None:
    if clock := OwnClock.current():
        clock.wait(inf if timeout is None else timeout, lambda: thread not in clock.threads())
        if thread in clock.threads():
            return
    _real_join(thread, timeout)


def _select(selector: Any, timeout: float | None = None) -> object:
    if clock := OwnClock.current():
        clock.wait(inf if timeout is None else timeout, lambda: _real_select(selector, 0))
        timeout = 0
    return _real_select(selector, timeout)


class _Lock:
    def __init__(self) -> None:
        self._real = _thread.allocate_lock()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not (blocking and (clock := OwnClock.current())):
            return self._real.acquire(blocking, timeout)
        take = partial(self._real.acquire, blocking=False)
        return take() or clock.wait(inf if timeout < 0 else timeout, take)

    __enter__ = acquire

    def __exit__(self, *exception: object) -> None:
        self._real.release()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


class _LikeDatetime(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, datetime.datetime)


class _Datetime(datetime.datetime, metaclass=_LikeDatetime):
    """It makes only plain datetimes, which sqlite3 and others know by their exact type."""

    def __new__(cls, *parts: Any, **named: Any) -> Any:
        return datetime.datetime(*parts, **named)

    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return datetime.datetime.fromtimestamp(time.time(), tz)


# For the program's own files alone: compiled libraries need the real class.
DATETIME = ModuleType("datetime")
vars(DATETIME).update(vars(datetime), datetime=_Datetime)
