"""The hands at the breadboard. This is public, through `companion.testing`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import reduce
from operator import xor
from threading import Timer
from typing import Self

from companion.core.errors import CompanionError
from companion.core.sets import Sets
from companion.sensing.uids import parse_uid
from companion.simulator.chip.memory import BLOCK, KEY, Classic, Memory, Ntag213
from companion.simulator.scripts.vocabulary import Vocabulary

# Where `SimpleMFRC522` keeps its text.
_TEXT_AT, _TEXT_LENGTH = 8 * BLOCK, 3 * BLOCK
_KINDS = {4: Classic, 7: Ntag213}


class Rc522:
    """Inside `with Rc522()`, `mfrc522`, `pirc522`, `RPi.GPIO`, `spidev` and gpiozero all talk to
    a simulated Pi with one reader. `after` is in real seconds. A pin is a GPIO (BCM) number, or a
    name such as "BOARD11".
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

    def place(
        self, uid: str, *, text: str | None = None, key: bytes | None = None, after: float = 0
    ) -> None:
        """Lay a tag on the reader, with text for `SimpleMFRC522` and a key for every sector."""
        uid, memory = tag_uid(uid), self._memory(uid)
        if text is not None or key is not None:
            _prepare(memory, text, key)
        self._move_tags(after, lambda tags: tags if uid in tags else (*tags, uid))

    def remove(self, *, after: float = 0) -> None:
        """Take every tag off the reader."""
        self._move_tags(after, lambda tags: ())

    def memory(self, uid: str) -> bytearray:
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

    def miss(self, share: float) -> None:
        """From now on, that percentage of polls hears no tag."""
        self._pi.spot.miss_rate = self._words.percent(share) / 100

    def garble(self, share: float) -> None:
        """From now on, that percentage of polls gets a damaged reply."""
        self._pi.spot.garble_rate = self._words.percent(share) / 100

    def ghost(self, uid: str) -> None:
        """The next poll hears a tag that is not there."""
        self._pi.spot.ghosts.append(tag_uid(uid))

    def unplug(self) -> None:
        self._pi.spot.unplug()

    def plug(self) -> None:
        """The reader comes back with its settings lost."""
        self._pi.spot.plug()

    def brown_out(self) -> None:
        """The reader stays plugged in, but loses its settings."""
        self._pi.spot.brown_out()

    def watch(self, listener: Callable[[int, bool], None]) -> None:
        """Not public: tell `listener` of each pin that goes on or off."""
        self._pi.pins.on_light = listener

    def _memory(self, typed: str) -> Memory:
        uid, memories = tag_uid(typed), self._pi.chip.antenna.memories
        if uid not in memories:
            raw = bytes.fromhex(uid)
            memories[uid] = _KINDS[len(raw)](raw)
        return memories[uid]

    def _move_tags(self, after: float, move: Callable[[tuple[str, ...]], tuple[str, ...]]) -> None:
        pi = self._pi

        def change() -> None:
            with pi.lock:
                pi.spot.uids = move(pi.spot.uids)
                pi.chip.antenna.notice_tags(pi.clock.now)

        self._do(after, change)

    def _do(self, after: float, change: Callable[[], None]) -> None:
        pi = self._pi
        pi.patience.renew()
        if not self._words.seconds(after):
            change()
            return

        def when_due() -> None:
            try:
                change()
            finally:
                pi.timers.discard(timer)

        timer = Timer(after, when_due)
        timer.daemon = True
        pi.timers.add(timer)
        timer.start()


def tag_uid(given: object) -> str:
    """Upper-case hex. A refusal names the UID that a number from `SimpleMFRC522` stands for."""
    with suppress(CompanionError, ValueError):
        if isinstance(given, str) and len(bytes.fromhex(uid := parse_uid(given))) in _KINDS:
            return uid
    advice = "A UID here is 4 or 7 bytes, written in hex, such as 'DEADBE01'."
    with suppress(ValueError, OverflowError):
        number = int(str(given)).to_bytes(5)
        if any(number) and not reduce(xor, number):
            advice = f"SimpleMFRC522 gives that number to the UID '{number[:4].hex().upper()}'."
    raise CompanionError(f"{given!r:.40} is not a UID. {advice}")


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
