"""Telling a reader that types from a person by its speed, where a person's letters are wanted.

That is in a name, and before a reader is connected. In play, `typed_ids` has the keys.

Keys that may begin an ID are held back for a moment. They turn out to be a scan, or are let go.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from companion.core.clock import MILLISECOND, Clock
from companion.sensing.uids import typed_uid

T = TypeVar("T")

# Meanings that are no character: the end of an ID, a key such as Shift, and the last key again.
ENTER, SHIFT, AGAIN = "\n", "", "again"
SILENCE = 80 * MILLISECOND
# For each character, on average. The fastest typists take about 60 ms.
SLOWEST_PACE = 40 * MILLISECOND
_SHORTEST, _SHORTEST_WITH_NO_ENTER = 4, 8
_NUMBER = re.compile(r"(?=.*\d)[^G-WYZ]+")


@dataclass(frozen=True)
class Typed(Generic[T]):
    uid: str
    # The events that came meanwhile and were no keys of the ID.
    others: tuple[T, ...]
    entered: bool


class _Key(NamedTuple):
    character: str
    # Keys bear no time stamps. This one came between these two looks at the keyboard.
    earliest: int
    latest: int


class Keystrokes(Generic[T]):
    def __init__(self, clock: Clock, meaning: Callable[[T], str | None]) -> None:
        """`meaning` gives a pressed key's character on a US keyboard, and None for other events."""
        self._clock, self._meaning = clock, meaning
        # Where no reader is expected, only a long number is taken for a scan.
        self.expected = True
        self._looked_at = clock.now
        self._held: list[T] = []
        self._keys: list[_Key] = []
        self._others: list[T] = []
        # Until there is silence, a further Enter belongs to the scan that has just ended.
        self._scanned_at: int | None = None

    @property
    def holding(self) -> bool:
        return bool(self._held)

    def sift(self, fetch: Callable[[], Iterable[T]]) -> list[T | Typed[T]]:
        """The scans, and the events that are no part of one. Call it every few milliseconds."""
        began = self._clock.now
        events = list(fetch())
        now = self._clock.now
        sifted = [passed for event in events for passed in self._take(event, now)]
        # Only a silence that we saw counts: a slow frame must not cut an ID in two.
        if self._keys and began - self._keys[-1].latest >= SILENCE:
            sifted += self._decide(entered=False)
        if self._scanned_at is not None and began - self._scanned_at >= SILENCE:
            self._scanned_at = None
        self._looked_at = began
        return sifted

    def _take(self, event: T, now: int) -> list[T | Typed[T]]:
        character = self._meaning(event)
        if not self._keys and character in (None, ENTER, AGAIN, " "):
            return [] if character == ENTER and self._scanned_at is not None else [event]
        self._held.append(event)
        if character in (None, AGAIN):
            self._others.append(event)
        if character is not None:
            struck = self._keys[-1].character if character == AGAIN else character
            self._keys.append(_Key(struck, self._looked_at, now))
        return self._decide(entered=True) if character == ENTER else []

    def _decide(self, entered: bool) -> list[T | Typed[T]]:
        held, keys, others = self._held, self._keys, self._others
        self._held, self._keys, self._others = [], [], []
        text = "".join(key.character for key in keys).strip()
        if not _is_a_scan(text, keys[0], keys[-1], entered and self.expected):
            return [*held]
        self._scanned_at = keys[-1].latest
        return [Typed(typed_uid(text), tuple(others), entered)]


def _is_a_scan(text: str, first: _Key, last: _Key, entered: bool) -> bool:
    if len(text) < (_SHORTEST if entered else _SHORTEST_WITH_NO_ENTER):
        return False
    allowed = len(text) * SLOWEST_PACE
    if entered and last.latest - first.earliest <= allowed:
        return True
    # A busy computer finds a person's keys in one bunch too. Then it must read like a number.
    return last.earliest - first.latest <= allowed and bool(_NUMBER.fullmatch(text))
