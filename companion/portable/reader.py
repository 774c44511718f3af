"""The driver for one MFRC522: it reads whole UIDs, and sets a chip that fails up again."""

from . import frames
from . import iso14443 as iso
from . import registers as reg
from .answers import EMPTY, FAULT, GARBLED, SEVERAL
from .exchange import IDLE, TIMER_PRESCALER, TIMER_TICKS, Exchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Sequence
    from typing import Protocol

    class Port(Protocol):
        """One chip on an SPI bus."""

        def send(self, frames: Iterable[bytes]) -> None:
            """Send each frame under a select of its own."""

        def transfer(self, frame: bytes) -> Sequence[int]:
            """Send one frame. What came back is good until the next transfer."""


# For a reply that is not complete when it should be.
_LATE_LOOKS = 8
_LATE_LOOK_US = 100
# Polls of one reader are 10 ms apart or more, so a reset chip gets 100 ms to wake up.
_SET_UPS_PER_RESET = 10

_SELECTS_KEPT = 6

_ENDED = reg.RX_IRQ | reg.TIMER_IRQ
_DAMAGE = reg.OVERFLOW | reg.CRC_ERROR | reg.PARITY_ERROR | reg.PROTOCOL_ERROR
_TROUBLE = _DAMAGE | reg.COLLISION | reg.OVERHEATED
_TEST_PATTERN = bytes((0x00, 0xFF, 0x55, 0xAA, 0x0F, 0xF0, 0x01, 0x80))

_FLUSH = frames.write(reg.FIFO_LEVEL, reg.FLUSH)
_FIELD_ON = (frames.write(reg.TX_CONTROL, reg.FIELD_ON), _FLUSH)
_FIELD_OFF = (frames.write(reg.TX_CONTROL, reg.FIELD_OFF),)
_READ_OUTCOME = frames.read((reg.COM_IRQ, reg.ERROR, reg.FIFO_LEVEL, reg.CONTROL))
_WAKE = Exchange(bytes((iso.WUPA,)), 2, last_bits=7)
_LEVELS = [(level, Exchange(bytes((level, iso.ANTICOLLISION)), 5)) for level in iso.SELECT_LEVELS]
# Known to be sound without working out their CRC, which is slow on a Pico.
_USUAL_SAKS = [bytes((sak,)) + iso.crc_a((sak,)) for sak in (0x04, 0x00, 0x08)]


class Reader:
    def __init__(self, port: "Port", gain_db: int) -> None:
        self._port = port
        # Register, value, and the bits that must read back: clones differ in the reserved ones.
        self._settings = (
            (reg.STATUS_2, 0, reg.CRYPTO_ON),
            (reg.TX_MODE, 0, 0xF0),
            (reg.RX_MODE, 0, 0xF0),
            (reg.TX_ASK, reg.FULL_ASK, reg.FULL_ASK),
            (reg.RF_CONFIG, reg.GAINS[gain_db], 0x70),
            (reg.TIMER_MODE, reg.TIMER_AUTO, 0xFF),
            (reg.PRESCALER, TIMER_PRESCALER, 0xFF),
            (reg.RELOAD_HIGH, 0, 0xFF),
            (reg.RELOAD_LOW, TIMER_TICKS - 1, 0xFF),
        )
        self._read_settings = frames.read(
            [setting[0] for setting in self._settings] + [reg.TX_CONTROL]
        )
        self._last_uid, self._last_spelling = b"", ""
        self._selects: dict[tuple[int, bytes], Exchange] = {}
        self._ready = False
        self._failed_set_ups = 0

    def reset(self) -> None:
        """Restart the chip, which switches its field off. The next poll sets it up."""
        self._port.send([frames.write(reg.COMMAND, reg.SOFT_RESET)])
        self._ready = False
        self._failed_set_ups = 0

    def version(self) -> int:
        return self._port.transfer(frames.read((reg.VERSION,)))[1]

    def reads_back(self) -> bool:
        """Whether a pattern survives the trip to the chip and back. Call it between polls."""
        self._port.send([IDLE, _FLUSH, frames.write(reg.FIFO_DATA, *_TEST_PATTERN)])
        found = self._port.transfer(frames.read([reg.FIFO_DATA] * len(_TEST_PATTERN)))
        return bytes(found[1:]) == _TEST_PATTERN

    def poll(self) -> "Generator[int, None, str]":
        """Look once. Leave `REST_US` between two polls of one reader; any other's poll will do."""
        if not self._ready and not self._set_up():
            yield iso.GUARD_US
            return FAULT
        self._port.send(_FIELD_ON)
        yield iso.GUARD_US
        answer = yield from self._identify()
        # A UID vouches for the chip. Silence and noise may be the chip's own doing.
        in_doubt = answer in (EMPTY, GARBLED, SEVERAL)
        if answer == FAULT or (in_doubt and not self._holds_settings(reg.FIELD_ON)):
            self.reset()
            return FAULT
        self._port.send(_FIELD_OFF)
        return answer

    def _set_up(self) -> bool:
        self._port.send(_FIELD_OFF)
        self._port.send([frames.write(register, value) for register, value, _ in self._settings])
        self._ready = self._holds_settings(reg.FIELD_OFF)
        if not self._ready:
            self._failed_set_ups += 1
            if self._failed_set_ups == _SET_UPS_PER_RESET:
                self.reset()
        return self._ready

    def _holds_settings(self, field: int) -> bool:
        found = self._port.transfer(self._read_settings)
        for index, (_, value, mask) in enumerate(self._settings, 1):
            if (found[index] ^ value) & mask:
                return False
        return found[-1] & reg.FIELD_ON == field

    def _identify(self) -> "Generator[int, None, str]":
        reply = yield from self._exchange(_WAKE, EMPTY)
        if isinstance(reply, str):
            return reply
        uid = b""
        for level, anticollision in _LEVELS:
            part = yield from self._exchange(anticollision, GARBLED)
            if isinstance(part, str):
                return part
            if part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
                return GARBLED
            sak = yield from self._exchange(self._select(level, part), GARBLED)
            if isinstance(sak, str):
                return sak
            if sak not in _USUAL_SAKS and iso.crc_a(sak) != b"\0\0":
                return GARBLED
            if not sak[0] & iso.SAK_MORE_LEVELS:
                return self._spell(uid + part[:4])
            if part[0] != iso.CASCADE_TAG:
                return GARBLED
            uid += part[1:4]
        return GARBLED

    def _select(self, level: int, part: bytes) -> Exchange:
        """A resting tag is selected in the same words at every poll, so they are kept."""
        key = (level, part)
        if key not in self._selects:
            if len(self._selects) == _SELECTS_KEPT:
                self._selects.clear()
            frame = bytes((level, iso.SELECT)) + part
            self._selects[key] = Exchange(frame + iso.crc_a(frame), 3)
        return self._selects[key]

    def _spell(self, uid: bytes) -> str:
        """Likewise, as a Pico is slow to make a string."""
        if uid != self._last_uid:
            self._last_uid, self._last_spelling = uid, uid.hex().upper()
        return self._last_spelling

    def _exchange(self, exchange: Exchange, silence: str) -> "Generator[int, None, bytes | str]":
        """Return the reply, or else the answer that ends the poll."""
        port = self._port
        port.send(exchange.start)
        yield exchange.wait_us
        for _ in range(_LATE_LOOKS):
            _, irqs, errors, length, control = port.transfer(_READ_OUTCOME)
            if irqs & _ENDED:
                break
            yield _LATE_LOOK_US
        port.send(exchange.stop)
        if not irqs & _ENDED:
            # Noise can stop the timer and then never end as a frame; a dead chip sends nothing.
            return GARBLED if irqs & reg.TX_IRQ else FAULT
        if errors & _TROUBLE:
            if errors & reg.OVERHEATED:
                return FAULT
            return SEVERAL if errors & reg.COLLISION else GARBLED
        if not irqs & reg.RX_IRQ:
            return silence
        if length != exchange.reply_length or control & reg.LAST_BITS:
            return GARBLED
        return bytes(port.transfer(exchange.drain)[1:])
