"""Telling a wait from a wait that will never end."""

from time import monotonic

from companion.core.errors import CompanionError

# Fewer tries than this are no loop, however far apart they are.
_TRIES = 10
# A program that catches every Exception and reads on is stopped at last by SystemExit.
_WARNINGS = 2


class Patience:
    def __init__(self) -> None:
        self.seconds = 3.0
        self.renew()

    def renew(self) -> None:
        self._tries = self._warnings = 0
        self._since = 0.0

    def try_again(self, cause: str) -> None:
        """Raises once the tries have been in vain for too long."""
        if not self._tries:
            self._since = monotonic()
        self._tries += 1
        if self._tries >= _TRIES and monotonic() - self._since > self.seconds:
            self._tries, self._warnings = 0, self._warnings + 1
            raise (CompanionError if self._warnings <= _WARNINGS else SystemExit)(
                f"The program would wait for ever: {cause} If it has a time-out of its own,"
                f" set rc522.patience to more than {self.seconds:g} seconds."
            )
