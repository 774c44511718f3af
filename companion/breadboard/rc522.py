"""The hands at the breadboard. This is public, through `companion.testing`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import reduce
from itertools import groupby
from operator import xor
from os import PathLike
from pathlib import Path
from typing import Self

from companion.core.errors import CompanionError
from companion.core.sets import Sets
from companion.sensing.uids import parse_uid
from companion.simulator.chip.memory import BLOCK, KEY, Classic, Memory, Ntag213
from companion.simulator.scripts.vocabulary import Vocabulary
from companion.simulator.world import Spot

# Where `SimpleMFRC522` keeps its text.
_TEXT_AT, _TEXT_LENGTH = 8 * BLOCK, 3 * BLOCK
_KINDS = {4: Classic, 7: Ntag213}


class Rc522:
    """Inside `with Rc522()`, the libraries of the tutorials all talk to a simulated Pi.

    `after` is in seconds: the program's own under `run`, and otherwise real ones. A pin is a GPIO
    (BCM) number, or a name such as "BOARD11". `reader` is 0 for CE0 and 1 for CE1.
    """

    def __init__(self) -> None:
        # Only now, as the table needs no gpiozero.
        from companion.breadboard.pi import CHOSEN, Pi

        self._pi = CHOSEN.get() or Pi()
        self._running = ExitStack()
        self._words = Vocabulary(Sets())

    def __enter__(self) -> Self:
        self._running.enter_context(self._pi.running())
        return self

    def __exit__(self, *exception: object) -> None:
        self._running.close()

    @property
    def patience(self) -> float:
        """The seconds that a program may wait for nothing, before its read fails."""
        return self._pi.patience.seconds

    @patience.setter
    def patience(self, limit: float) -> None:
        self._pi.patience.seconds = limit

    def run(self, path: str | PathLike[str], input: str = "") -> str:
        """Run a whole program on its own clock, and give what it printed.

        Once nothing is left to come and `patience` has passed, it is stopped as by Ctrl+C.
        """
        return self._pi.run(Path(path), input)

    def place(
        self,
        uid: str | int,
        *,
        text: str | None = None,
        key: bytes | None = None,
        after: float = 0,
        reader: int = 0,
    ) -> None:
        """Lay a tag on the reader, with text for `SimpleMFRC522` and a key for every sector."""
        tag, memory = tag_uid(uid), self._memory(uid)
        self._spot(reader)
        if text is not None or key is not None:
            _prepare(memory, text, key)
        self._do(after, lambda: self._pi.lay(tag, reader))

    def remove(self, *, after: float = 0, reader: int | None = None) -> None:
        """Take every tag off that reader, or off both."""
        spots = self._pi.spots if reader is None else [self._spot(reader)]
        self._do(after, lambda: self._pi.lift(spots))

    def write(self, uid: str | int, text: str) -> None:
        """Put text for `SimpleMFRC522` on a tag, wherever it is."""
        _prepare(self._memory(uid), text, None)

    def memory(self, uid: str | int) -> bytearray:
        """All that the tag stores. Change these bytes, and the tag has changed."""
        return self._memory(uid).data

    def press(self, pin: int | str, *, after: float = 0) -> None:
        """Push the button on that pin, and hold it until `release`."""
        button = self._pi.pins.named(pin)
        self._do(after, lambda: button.press(True))

    def release(self, pin: int | str, *, after: float = 0) -> None:
        button = self._pi.pins.named(pin)
        self._do(after, lambda: button.press(False))

    def led(self, pin: int | str) -> bool:
        """Whether the program drives that pin high now."""
        return self._pi.pins.named(pin).lit

    def flashes(self, pin: int | str) -> int:
        """How often the program has switched that pin on."""
        return self._pi.pins.named(pin).flashes

    def pwm(self, pin: int | str) -> list[tuple[float, float]]:
        """Each frequency and duty cycle, in Hz and percent, that the pin has been given."""
        return [*self._pi.pins.named(pin).pwms]

    def servo(self, pin: int | str) -> list[float]:
        """Each position that a servo there has been sent to, as its pulse in milliseconds."""
        pulses = (pwm.milliseconds for pwm in self._pi.pins.named(pin).pwms if pwm.duty)
        return [pulse for pulse, _ in groupby(pulses)]

    def lcd(self) -> str:
        """What the display shows now."""
        return self._pi.lcd.text

    def screens(self) -> list[str]:
        """Each text that the display has shown."""
        return self._pi.lcd.screens()

    def miss(self, share: float, *, reader: int = 0) -> None:
        """From now on, that percentage of polls hears no tag."""
        self._spot(reader).miss_rate = self._words.percent(share) / 100

    def garble(self, share: float, *, reader: int = 0) -> None:
        """From now on, that percentage of polls gets a damaged reply."""
        self._spot(reader).garble_rate = self._words.percent(share) / 100

    def ghost(self, uid: str | int, *, reader: int = 0) -> None:
        """The next poll hears a tag that is not there."""
        self._spot(reader).ghosts.append(tag_uid(uid))

    def unplug(self, *, reader: int = 0) -> None:
        self._spot(reader).unplug()

    def plug(self, *, reader: int = 0) -> None:
        """The reader comes back with its settings lost."""
        self._spot(reader).plug()

    def brown_out(self, *, reader: int = 0) -> None:
        """The reader stays plugged in, but loses its settings."""
        self._spot(reader).brown_out()

    def _spot(self, reader: int) -> Spot:
        if reader not in (0, 1):
            raise CompanionError(f"There is no reader {reader!r}. It is 0 for CE0, or 1 for CE1.")
        return self._pi.spots[reader]

    def _memory(self, given: str | int) -> Memory:
        uid = tag_uid(given)
        return self._pi.memories.setdefault(uid, blank_memory(uid))

    def _do(self, after: float, change: Callable[[], None]) -> None:
        self._pi.patience.renew()
        if seconds := self._words.seconds(after):
            self._pi.later(seconds, change)
        else:
            change()


def blank_memory(uid: str) -> Memory:
    raw = bytes.fromhex(uid)
    return _KINDS[len(raw)](raw)


def tag_uid(given: object) -> str:
    """Upper-case hex, from hex or from `SimpleMFRC522`'s number: a UID and its check byte."""
    with suppress(CompanionError, ValueError):
        if isinstance(given, str) and len(bytes.fromhex(uid := parse_uid(given))) in _KINDS:
            return uid
    with suppress(ValueError, OverflowError):
        number = int(str(given)).to_bytes(5)
        if any(number) and not reduce(xor, number):
            return number[:4].hex().upper()
    raise CompanionError(
        f"{given!r:.40} is not a UID. A UID here is 4 or 7 bytes, written in hex, such as"
        " 'DEADBE01'. Or give the number that SimpleMFRC522 prints for a real tag."
    )


def _prepare(memory: Memory, text: str | None, key: bytes | None) -> None:
    if not isinstance(memory, Classic):
        raise CompanionError("Only a tag with a 4-byte UID takes text or a key.")
    if key is not None:
        if len(key) != KEY or isinstance(key, str):
            raise CompanionError("A key is 6 bytes, such as bytes.fromhex('A0A1A2A3A4A5').")
        memory.set_keys(bytes(key))
    if text is not None:
        if len(text) > _TEXT_LENGTH or not text.isascii():
            raise CompanionError(f"A tag's text is at most {_TEXT_LENGTH} ASCII characters.")
        memory.data[_TEXT_AT : _TEXT_AT + _TEXT_LENGTH] = text.ljust(_TEXT_LENGTH).encode()
