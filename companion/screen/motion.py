"""Animation as a function of time since something in the view changed."""

from collections.abc import Hashable
from math import inf

from companion.core.clock import SECOND


class Motion:
    def __init__(self) -> None:
        self._changes: dict[str, tuple[Hashable, float]] = {}

    def age(self, name: str, value: Hashable, now: int) -> float:
        """Seconds since `name` took this value. For its first value, that is infinite."""
        known, since = self._changes.get(name, (value, -inf))
        self._changes[name] = value, since if known == value else now
        return (now - self._changes[name][1]) / SECOND

    def finish(self) -> None:
        self._changes.clear()


def part(share: float, start: float, end: float) -> float:
    """How far `share` has come from `start` to `end`, from 0 to 1."""
    return min(1.0, max(0.0, (share - start) / (end - start)))


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


def pop(share: float) -> float:
    """A size that grows, overshoots and settles at 1."""
    return max(0.05, 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2)
