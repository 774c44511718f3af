"""The join code, and the limits on what a phone may send."""

import secrets
import socket
from collections import deque
from collections.abc import Sequence
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from companion.core.clock import SECOND, Clock
from companion.core.errors import CompanionError
from companion.core.words import _

MAX_MESSAGE_BYTES = 1_024
MAX_MESSAGES_A_SECOND = 20
# A browser also opens up to six connections for the page's files.
MAX_CONNECTIONS = 512
_GUESS_PERIOD = 60 * SECOND
# No vowels, so that no word comes up, and nothing that looks like a digit.
_LETTERS = "CDFHJKLMNPRTVWXY"
_CODE_LENGTH = 5


class Limit(NamedTuple):
    an_address: int
    in_all: int

    def is_reached(self, addresses: Sequence[str], address: str) -> bool:
        return len(addresses) >= self.in_all or addresses.count(address) >= self.an_address


SEAT_SOCKETS, SEAT_GUESSES = Limit(12, 48), Limit(5, 30)
# A school may put a whole class behind one address. There, each device may have a dead socket
# beside its new one, and each pupil may mistype twice. This code opens no seat and no secret.
CLASS_SOCKETS, CLASS_GUESSES = Limit(96, 144), Limit(90, 180)


class JoinCode:
    def __init__(self, clock: Clock, guesses: Limit = SEAT_GUESSES) -> None:
        self.code = "".join(secrets.choice(_LETTERS) for _letter in range(_CODE_LENGTH))
        self._clock, self._guesses = clock, guesses
        self._wrong_guesses: deque[tuple[int, str]] = deque(maxlen=guesses.in_all)

    def admit(self, code: str, address: str, typed: bool = True) -> None:
        """After too many wrong codes even the right one is refused, so guessing cannot go on."""
        now = self._clock.now
        recent = [guesser for at, guesser in self._wrong_guesses if now - at < _GUESS_PERIOD]
        if self._guesses.is_reached(recent, address):
            raise CompanionError(_("Too many wrong codes. Wait a minute, and try again."))
        given = "".join(code.split()).upper().encode(errors="replace")
        if not secrets.compare_digest(given, self.code.encode()):
            self._wrong_guesses.append((now, address))
            if not typed:
                raise CompanionError(_("The table has a new code. Scan it, or type it here."))
            raise CompanionError(_("That is not the code on the big screen."))


class RateLimit:
    """One socket's recent messages."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._times: deque[int] = deque(maxlen=MAX_MESSAGES_A_SECOND + 1)

    def too_fast(self) -> bool:
        times = self._times
        times.append(self._clock.now)
        return len(times) == times.maxlen and times[-1] - times[0] < SECOND


def is_our_page(origin: str, host: str, listening_on: str) -> bool:
    """Another site can point its own name at this computer, so the host must be ours too."""
    if origin.casefold() != f"http://{host}".casefold():
        return False
    try:
        name = urlsplit(origin).hostname or ""
        own = socket.gethostname().casefold()
        our_names = ("localhost", own, f"{own}.local", listening_on.casefold())
        return name in our_names or bool(ip_address(name))
    except ValueError:
        return False
