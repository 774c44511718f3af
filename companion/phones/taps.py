"""Whether a tap came in time. It is decided once, so a phone may safely ask again."""

from companion.core.clock import MILLISECOND, SECOND, Clock

# A tap that was held up for longer would answer a table that has moved on.
TAP_LASTS = 2 * SECOND
_REMEMBERED = 512


class Taps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._taken: dict[tuple[str, str], bool] = {}

    @property
    def stamp(self) -> int:
        """The table's time, which every message carries. A page stamps its taps from it."""
        return self._clock.now // MILLISECOND

    def is_fresh(self, stamp: int) -> bool:
        """A stamp from the future is from before a reboot."""
        return abs(self.stamp - stamp) * MILLISECOND <= TAP_LASTS

    def was_taken(self, browser: str, tap: str) -> bool | None:
        """None for a new tap."""
        return self._taken.get((browser, tap))

    def note(self, browser: str, tap: str, taken: bool) -> None:
        self._taken[browser, tap] = taken
        if len(self._taken) > _REMEMBERED:
            del self._taken[next(iter(self._taken))]
