"""The driver for one MFRC522: it reads whole UIDs, and sets a chip that fails up again."""

from . import iso14443 as iso
from . import registers as reg
from .answers import EMPTY, FAULT, GARBLED, SEVERAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Sequence
    from typing import Protocol

    class Port(Protocol):
        """One chip on an SPI bus."""

        def write(self, register: int, value: int) -> None: ...

        def transfer(self, frame: list[int]) -> Sequence[int]:
            """Send these bytes under one select, and return those that came back."""


# A reply stops the chip's timer after about 140 µs, so twice that is a safe time-out.
_TIMER_PRESCALER = 0xA9
_TIMER_TICK_US = 25
_TIMER_TICKS = 12
# For a reply that is not complete when it should be.
_LATE_LOOKS = 8
_LATE_LOOK_US = 100
_MARGIN_US = 20
# Polls of one reader are 10 ms apart or more, so a reset chip gets 100 ms to wake up.
_SET_UPS_PER_RESET = 10

_DAMAGE = reg.OVERFLOW | reg.CRC_ERROR | reg.PARITY_ERROR | reg.PROTOCOL_ERROR
_TEST_PATTERN = (0x00, 0xFF, 0x55, 0xAA, 0x0F, 0xF0, 0x01, 0x80)


def _burst_read(registers: "Iterable[int]") -> list[int]:
    frame = [reg.READ | register << 1 for register in registers]
    frame.append(0)
    return frame


_READ_OUTCOME = _burst_read((reg.COM_IRQ, reg.ERROR, reg.FIFO_LEVEL, reg.CONTROL))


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
            (reg.PRESCALER, _TIMER_PRESCALER, 0xFF),
            (reg.RELOAD_HIGH, 0, 0xFF),
            (reg.RELOAD_LOW, _TIMER_TICKS - 1, 0xFF),
        )
        self._read_settings = _burst_read(
            [setting[0] for setting in self._settings] + [reg.TX_CONTROL]
        )
        self._ready = False
        self._failed_set_ups = 0

    def reset(self) -> None:
        """Restart the chip, which switches its field off. The next poll sets it up."""
        self._port.write(reg.COMMAND, reg.SOFT_RESET)
        self._ready = False
        self._failed_set_ups = 0

    def version(self) -> int:
        return self._port.transfer(_burst_read((reg.VERSION,)))[1]

    def reads_back(self) -> bool:
        """Whether a pattern survives the trip to the chip and back. Call it between polls."""
        self._port.write(reg.COMMAND, reg.IDLE)
        self._port.write(reg.FIFO_LEVEL, reg.FLUSH)
        self._fill_fifo(_TEST_PATTERN)
        return self._drain_fifo(len(_TEST_PATTERN)) == bytes(_TEST_PATTERN)

    def poll(self) -> "Generator[int, None, str]":
        """Look once. Leave `REST_US` between two polls of one reader; any other's poll will do."""
        if not self._ready and not self._set_up():
            yield iso.GUARD_US
            return FAULT
        self._port.write(reg.TX_CONTROL, reg.FIELD_ON)
        self._port.write(reg.FIFO_LEVEL, reg.FLUSH)
        yield iso.GUARD_US
        answer = yield from self._identify()
        # A UID vouches for the chip. Silence and noise may be the chip's own doing.
        in_doubt = answer in (EMPTY, GARBLED, SEVERAL)
        if answer == FAULT or (in_doubt and not self._holds_settings(reg.FIELD_ON)):
            self.reset()
            return FAULT
        self._port.write(reg.TX_CONTROL, reg.FIELD_OFF)
        return answer

    def _set_up(self) -> bool:
        self._port.write(reg.TX_CONTROL, reg.FIELD_OFF)
        for register, value, _ in self._settings:
            self._port.write(register, value)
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
        reply = yield from self._exchange(bytes((iso.WUPA,)), 2, EMPTY, last_bits=7)
        if isinstance(reply, str):
            return reply
        uid = b""
        for level in iso.SELECT_LEVELS:
            part = yield from self._exchange(bytes((level, iso.ANTICOLLISION)), 5, GARBLED)
            if isinstance(part, str):
                return part
            if part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
                return GARBLED
            select = bytes((level, iso.SELECT)) + part
            sak = yield from self._exchange(select + iso.crc_a(select), 3, GARBLED)
            if isinstance(sak, str):
                return sak
            if iso.crc_a(sak) != b"\0\0":
                return GARBLED
            if not sak[0] & iso.SAK_MORE_LEVELS:
                return (uid + part[:4]).hex().upper()
            if part[0] != iso.CASCADE_TAG:
                return GARBLED
            uid += part[1:4]
        return GARBLED

    def _exchange(
        self, frame: bytes, reply_length: int, silence: str, last_bits: int = 0
    ) -> "Generator[int, None, bytes | str]":
        """Send a frame. Return the reply, or else the answer that ends the poll."""
        port = self._port
        port.write(reg.COM_IRQ, reg.ALL_IRQS)
        self._fill_fifo(frame)
        port.write(reg.COMMAND, reg.TRANSCEIVE)
        port.write(reg.BIT_FRAMING, reg.START_SEND | last_bits)
        listening = max(
            iso.TURNAROUND_US + iso.air_time_us(reply_length), _TIMER_TICKS * _TIMER_TICK_US
        )
        yield iso.air_time_us(len(frame)) + listening + _MARGIN_US
        for _ in range(_LATE_LOOKS):
            _, irqs, errors, length, control = port.transfer(_READ_OUTCOME)
            if irqs & (reg.RX_IRQ | reg.TIMER_IRQ):
                break
            yield _LATE_LOOK_US
        else:
            # Noise can stop the timer and then never end as a frame; a dead chip sends nothing.
            return GARBLED if irqs & reg.TX_IRQ else FAULT
        if errors & reg.OVERHEATED:
            return FAULT
        if errors & reg.COLLISION:
            return SEVERAL
        if errors & _DAMAGE:
            return GARBLED
        if not irqs & reg.RX_IRQ:
            return silence
        if length != reply_length or control & reg.LAST_BITS:
            return GARBLED
        return self._drain_fifo(length)

    def _fill_fifo(self, data: "Iterable[int]") -> None:
        frame = [reg.FIFO_DATA << 1]
        frame.extend(data)
        self._port.transfer(frame)

    def _drain_fifo(self, length: int) -> bytes:
        frame = [reg.READ | reg.FIFO_DATA << 1] * length
        frame.append(0)
        return bytes(self._port.transfer(frame)[1:])
