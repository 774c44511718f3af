"""Puts input and timers in the order in which they happened.

A tag is believed only some polls after it has arrived. While one is in doubt, all that came after
it waits, so that a quick bell cannot overtake the card before it.
"""

import heapq
import threading
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from companion.referee.match_view import Ruling
from companion.sensing.detail import Detail
from companion.sensing.events import Event
from companion.sensing.reader_state import LONGEST_DOUBT
from companion.sensing.sensor import Sensor
from companion.sensing.signals import Scan, Signal, WiredPress
from companion.session.commands import Command


class QueuedCommand(NamedTuple):
    at: int
    command: Command
    revision: int | None


class Timer(NamedTuple):
    at: int
    # It is given the time, and gives the referee's ruling if there was one.
    expire: Callable[[int], Ruling | None]


Item = Event | WiredPress | QueuedCommand | Timer


class Inbox:
    """Any thread may put input here."""

    def __init__(self) -> None:
        self.wake_up = threading.Event()
        self._items: deque[Signal | Detail | QueuedCommand] = deque()

    def put(self, item: Signal | Scan | Detail | QueuedCommand) -> None:
        # In one step, so that no other thread's poll comes between a scan's.
        self._items.extend(item.polls if isinstance(item, Scan) else (item,))
        if not self.wake_up.is_set():
            self.wake_up.set()

    def take(self) -> list[Signal | Detail | QueuedCommand]:
        """All that has come, in the order of its stamps."""
        batch = [self._items.popleft() for _ in range(len(self._items))]
        if len(batch) > 1:
            batch.sort(key=attrgetter("at"))
        return batch


class Timeline:
    def __init__(self, sensor: Sensor, now: int, judge: Callable[[Item], None]) -> None:
        """`judge` gets each item in its turn. After a timer, it must set the timers again."""
        self.inbox = Inbox()
        # Judging has come this far. It lags behind `_heard_until` while a tag is in doubt.
        self.now = self._heard_until = now
        # The readers that can settle a landing which is in doubt.
        self.landings: frozenset[str] = frozenset()
        self._sensor, self._judge = sensor, judge
        self._waiting: list[tuple[int, int, Item]] = []
        self._order = count()
        self._timers: Sequence[Timer] = ()
        self._due: int | None = None

    @property
    def in_doubt(self) -> bool:
        """Whether something has happened that will be judged, or dismissed, in a moment."""
        return bool(self._waiting or (self.landings and self._doubt_since() is not None))

    def deadline(self) -> int | None:
        """When there is work to do even if no more input comes."""
        since = self._doubt_since()
        return self._due if since is None else since + LONGEST_DOUBT

    def add(self, happened_at: int, item: Item) -> None:
        """It waits until nothing earlier is in doubt."""
        heapq.heappush(self._waiting, (happened_at, next(self._order), item))

    def set_timers(self, timers: Sequence[Timer]) -> None:
        """These take the place of all others. Of those that are due, the first listed expires."""
        self._timers = timers
        self._due = min((timer.at for timer in timers), default=None)

    def catch_up(self, until: int) -> None:
        """Judge what had happened by then, as far as that is sure."""
        self._heard_until = max(self._heard_until, until)
        since = self._doubt_since()
        sure_until = self._heard_until if since is None else since - 1
        while self._waiting and self._waiting[0][0] <= sure_until:
            happened_at, _order, item = heapq.heappop(self._waiting)
            self._pass_time(happened_at)
            self._judge(item)
        self._pass_time(sure_until)

    def follow_sensor(self, at: int) -> bool:
        """The sensor may have settled a doubt. Returns whether the landings have changed."""
        if self._waiting:
            self.catch_up(at)
        if not (self.landings or self._sensor.candidates):
            return False
        before, self.landings = self.landings, self._sensor.landings
        return before != self.landings

    def _doubt_since(self) -> int | None:
        if not (candidates := self._sensor.candidates):
            return None
        given_up = self._heard_until - LONGEST_DOUBT
        return min((new.since for new in candidates.values() if new.since > given_up), default=None)

    def _pass_time(self, until: int) -> None:
        """Time never goes back, so late input counts as now."""
        while self._due is not None and self._due <= until:
            self.now = max(self.now, self._due)
            self._judge(next(timer for timer in self._timers if timer.at <= self.now))
        self.now = max(self.now, until)
