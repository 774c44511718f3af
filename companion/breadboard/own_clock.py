"""A program's own clock. When all its threads wait, it leaps to the next thing that happens.

Threads wake one at a time, so a run goes the same way each time. A program that keeps busy
without us, or waits for something that we cannot see, gets real time after a moment.
"""

import _thread
import signal
import threading
from bisect import insort
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import ClassVar, NamedTuple

# A look at a pin or at the time.
GLANCE_SECONDS = 0.0001
_TICK, _REAL_TIME_AFTER = 0.002, 0.5
# Loops that never sleep pay for their time in lumps of this size.
_LUMP = 0.01
# When nothing has happened for a while, each look takes a share of the further time: a small one
# if the program sleeps or reads the time, as it may have a time-out, and a large one if not.
_IDLE_AFTER, _IDLE_SHARE = 10.0, 0.02
_HEEDLESS_AFTER, _HEEDLESS_SHARE = 1.0, 0.25
_PRESSES, _TIME_TO_TIDY_UP = 3, 10.0
_real_join = threading.Thread.join


class Killed(SystemExit):
    """Ends a thread that outlives its program, and a program that Ctrl+C does not end."""


class _Wake(Enum):
    READY = auto()
    TIME_UP = auto()
    CTRL_C = auto()
    KILL = auto()


class _Wait(NamedTuple):
    until: float
    ready: Callable[[], object]
    wake: SimpleQueue[_Wake]


class OwnClock:
    _running: ClassVar["OwnClock | None"] = None

    def __init__(self, patience: float, before_kill: Callable[[], None]) -> None:
        self.now = 0.0
        self.ctrl_c_presses = 0
        # While there are any, no real time counts: a slow disk must not change the story.
        self.imports = 0
        self._patience, self._before_kill = patience, before_kill
        self._news_at = self._heeded_at = self._owed = self._pressed_at = 0.0
        self._agenda: list[tuple[float, Callable[[], None]]] = []
        # By thread ID: a thread that is starting takes locks before it has a `Thread`.
        self._waits: dict[int, _Wait] = {}
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._main, self._over = threading.get_ident(), False
        self._director = threading.Thread(target=self._direct, daemon=True)
        self._strangers = {*threading.enumerate(), self._director} - {threading.current_thread()}

    @classmethod
    def current(cls) -> "OwnClock | None":
        """The clock of the thread that asks, if it is one of a program's."""
        clock, asker = cls._running, threading.get_ident()
        if clock and any(each.ident == asker and each.is_alive() for each in clock._strangers):
            return None
        return clock

    @property
    def killed(self) -> bool:
        return self.ctrl_c_presses > _PRESSES

    @contextmanager
    def running(self) -> Iterator[None]:
        self._director.start()
        OwnClock._running = self
        try:
            yield
        finally:
            self._over = True
            self._bell.put(None)
            _real_join(self._director)
            self._strangers = {*self._strangers, threading.current_thread()}
            for wait in [*self._waits.values()]:
                wait.wake.put(_Wake.KILL)
            for thread in self.threads():
                thread.join(_REAL_TIME_AFTER)
            OwnClock._running = None

    def threads(self) -> list[threading.Thread]:
        return [thread for thread in threading.enumerate() if thread not in self._strangers]

    def call_later(self, seconds: float, change: Callable[[], None]) -> None:
        """In a thread of its own, as it may call a callback that sleeps."""
        insort(self._agenda, (self.now + seconds, change), key=lambda entry: entry[0])

    def note_news(self) -> None:
        self._news_at = self._heeded_at = self.now

    def note_heed(self) -> None:
        """The program shows that it minds the time."""
        self._heeded_at = self.now

    def spend(self, seconds: float) -> None:
        """What it costs to look at a reader, a pin or the time."""
        news_at = self._news_at
        self._owed += max(
            seconds,
            (self.now - news_at - _IDLE_AFTER) * _IDLE_SHARE,
            (self.now - self._heeded_at - _HEEDLESS_AFTER) * _HEEDLESS_SHARE,
        )
        if self._owed >= _LUMP:
            self.wait(self._owed, lambda: self._news_at != news_at)

    def wait(self, seconds: float, ready: Callable[[], object] = lambda: False) -> bool:
        """Until the time is up or `ready` holds, and says which. Another thread asks `ready`."""
        thread, wait = threading.get_ident(), _Wait(self.now + seconds, ready, SimpleQueue())
        self._owed = 0
        while True:
            try:
                self._waits[thread] = wait
                self._bell.put(None)
                why = _Wake.KILL if self._over or self.killed else wait.wake.get()
            finally:
                self._waits.pop(thread, None)
            if why is _Wake.KILL:
                if thread == self._main:
                    self._before_kill()
                raise Killed
            if why is not _Wake.CTRL_C:
                return why is _Wake.READY
            if callable(handler := signal.getsignal(signal.SIGINT)):
                handler(signal.SIGINT, None)

    def _direct(self) -> None:
        all_waited_at = last = monotonic()
        while not self._over:
            with suppress(Empty):
                self._bell.get(timeout=_TICK)
            real = monotonic()
            if all(thread.ident in self._waits for thread in self.threads()):
                all_waited_at = real
                self._step(inf)
            elif self.imports and self._main not in self._waits:
                all_waited_at = real
            elif real - all_waited_at > _REAL_TIME_AFTER:
                self._step(self.now + real - last)
            last = real

    def _step(self, limit: float) -> None:
        """Does the one next thing, unless it is due after `limit`."""
        waits = self._waits.copy()
        for thread, wait in waits.items():
            if wait.ready():
                self._wake(thread, _Wake.READY)
                return
        first = min(waits, key=lambda thread: waits[thread].until, default=None)
        wake_at = waits[first].until if first else inf
        hands_at = self._agenda[0][0] if self._agenda else self._ctrl_c_at()
        self.now = max(self.now, min(wake_at, hands_at, limit))
        if self._agenda and hands_at <= self.now:
            self.note_news()
            threading.Thread(target=self._agenda.pop(0)[1], daemon=True).start()
        elif first and wake_at <= self.now:
            self._wake(first, _Wake.TIME_UP)
        elif hands_at <= self.now:
            self._press_ctrl_c()

    def _ctrl_c_at(self) -> float:
        if self.ctrl_c_presses:
            return self._pressed_at + _TIME_TO_TIDY_UP
        return self._news_at + self._patience

    def _press_ctrl_c(self) -> None:
        self.ctrl_c_presses += 1
        self._pressed_at = self.now
        if self._main in self._waits:
            self._wake(self._main, _Wake.KILL if self.killed else _Wake.CTRL_C)
        else:
            _thread.interrupt_main()

    def _wake(self, thread: int, why: _Wake) -> None:
        if wait := self._waits.pop(thread, None):
            wait.wake.put(why)


def spend(seconds: float) -> None:
    """Under real time, things take their time by themselves."""
    if clock := OwnClock.current():
        clock.spend(seconds)


def seconds_now() -> float:
    clock = OwnClock.current()
    return clock.now if clock else monotonic()
