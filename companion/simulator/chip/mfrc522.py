"""The reader chip. What takes time is worked out when it starts, and shown once it is due."""

from collections.abc import Callable, Sequence

from companion.portable import iso14443 as iso
from companion.portable import registers as reg
from companion.simulator.chip.antenna import Antenna, Reply
from companion.simulator.world import World

_FIFO_SIZE = 64
_CRYSTAL_KHZ = 13_560
_FIVE_BITS_US = 47
_NO_COLLISION_POSITION = 0x20
# Our own driver needs none of these.
_IRQ_ENABLE, _IRQ_INVERTED, _AUTHENTICATE = 0x02, 0x80, 0x0E
_CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)
_DRIVERS = reg.FIELD_ON ^ reg.FIELD_OFF
_READ_ONLY = frozenset((reg.ERROR, reg.CONTROL, reg.COLL, reg.CRC_HIGH, reg.CRC_LOW, reg.VERSION))
_RESET_VALUES = {
    reg.COMMAND: reg.RECEIVER_OFF,
    _IRQ_ENABLE: _IRQ_INVERTED,
    reg.COM_IRQ: 0x14,
    reg.CONTROL: 0x10,
    reg.COLL: _NO_COLLISION_POSITION,
    reg.MODE: 0x3F,
    reg.TX_CONTROL: reg.FIELD_OFF,
    reg.CRC_HIGH: 0xFF,
    reg.CRC_LOW: 0xFF,
    reg.RF_CONFIG: 0x48,
}


class Chip:
    def __init__(self, world: World, reader: str, version: int = 0x92) -> None:
        self.antenna = Antenna(world, reader)
        self.version = version
        # Told of each frame that goes on the air, and of its reply.
        self.eavesdropper: Callable[[bytes, Reply | None], None] | None = None
        self._spot = world.spots[reader]
        self._power_cycles: int | None = self._spot.power_cycles
        self._held_in_reset = False
        self._last_transfer_at = 0
        self._reset(at=0)

    def set_reset(self, high: bool) -> None:
        """The RST input. While it is low the chip is powered down, and it wakes as new."""
        self._held_in_reset = not high
        if not high:
            self._reset(self._last_transfer_at)

    def transfer(self, frame: Sequence[int], at: int) -> list[int] | None:
        """One SPI transfer, taking effect at `at`. A chip that is off does not drive MISO."""
        self._last_transfer_at = at
        if self._held_in_reset:
            return None
        spot = self._spot
        if not spot.plugged or spot.power_cycles != self._power_cycles:
            self._reset(at)
            self._power_cycles = spot.power_cycles if spot.plugged else None
            if not spot.plugged:
                return None
        self._catch_up(at)
        if frame[0] & reg.READ:
            return [0, *[self._read(address >> 1 & 0x3F) for address in frame[:-1]]]
        register = frame[0] >> 1
        if register == reg.FIFO_DATA:
            self._fill_fifo(frame[1:])
        else:
            for value in frame[1:]:
                self._write(register, value, at)
        return [0] * len(frame)

    def irq_level(self, at: int) -> bool:
        """Whether the IRQ output is high."""
        self._catch_up(at)
        enabled = self.registers[_IRQ_ENABLE]
        raised = enabled & self.registers[reg.COM_IRQ] & reg.ALL_IRQS
        return bool(raised) != bool(enabled & _IRQ_INVERTED)

    def _reset(self, at: int) -> None:
        self.registers = bytearray(64)
        for register, value in _RESET_VALUES.items():
            self.registers[register] = value
        self.registers[reg.VERSION] = self.version
        self._fifo = bytearray()
        self._sent_at: int | None = None
        self._times_out_at: int | None = None
        self._incoming: tuple[int, Reply] | None = None
        self.antenna.switch(False, at)

    def _read(self, register: int) -> int:
        if register == reg.FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == reg.FIFO_LEVEL:
            return len(self._fifo)
        return self.registers[register]

    def _write(self, register: int, value: int, at: int) -> None:
        registers = self.registers
        if register in (reg.COM_IRQ, reg.DIV_IRQ):
            if value & reg.SET_IRQS:
                registers[register] |= value & reg.ALL_IRQS
            else:
                registers[register] &= ~value
        elif register == reg.COMMAND:
            self._start_command(value, at)
        elif register == reg.BIT_FRAMING:
            registers[register] = value & ~reg.START_SEND
            if value & reg.START_SEND and registers[reg.COMMAND] & 0x0F == reg.TRANSCEIVE:
                self._send(at)
        elif register == reg.FIFO_LEVEL:
            if value & reg.FLUSH:
                self._fifo.clear()
                registers[reg.ERROR] &= ~reg.OVERFLOW
        elif register == reg.STATUS_2:
            # Software can clear the crypto bit, but never set it.
            registers[register] &= value
        elif register not in _READ_ONLY:
            registers[register] = value
            if register == reg.TX_CONTROL:
                self.antenna.switch(bool(value & _DRIVERS), at)

    def _fill_fifo(self, data: Sequence[int]) -> None:
        self._fifo.extend(data)
        if len(self._fifo) > _FIFO_SIZE:
            del self._fifo[_FIFO_SIZE:]
            self._flag(reg.OVERFLOW)

    def _flag(self, error: int) -> None:
        self.registers[reg.ERROR] |= error
        self.registers[reg.COM_IRQ] |= reg.ERROR_IRQ

    def _start_command(self, value: int, at: int) -> None:
        registers, command = self.registers, value & 0x0F
        registers[reg.COMMAND] = value & 0x3F
        registers[reg.ERROR] &= reg.OVERHEATED
        self._sent_at = self._incoming = None
        if command == reg.SOFT_RESET:
            self._reset(at)
        elif command == reg.TRANSMIT:
            self._send(at)
        elif command == _AUTHENTICATE:
            self._authenticate(at)
        elif command == reg.CALCULATE_CRC:
            registers[reg.CRC_LOW], registers[reg.CRC_HIGH] = self._crc(self._fifo)
            registers[reg.DIV_IRQ] |= reg.CRC_IRQ
            self._fifo.clear()

    @property
    def _ciphered(self) -> bool:
        return bool(self.registers[reg.STATUS_2] & reg.CRYPTO_ON)

    def _authenticate(self, at: int) -> None:
        """The chip does the cipher by itself, so the model needs none."""
        registers, request = self.registers, bytes(self._fifo)
        self._fifo.clear()
        self._times_out_at = None
        if self.antenna.unlock(request, at, self._ciphered):
            registers[reg.STATUS_2] |= reg.CRYPTO_ON
            registers[reg.COMMAND] &= ~0x0F
            registers[reg.COM_IRQ] |= reg.IDLE_IRQ
        else:
            registers[reg.STATUS_2] &= ~reg.CRYPTO_ON
            if registers[reg.TIMER_MODE] & reg.TIMER_AUTO:
                self._times_out_at = at + self._time_out_us()

    def _crc(self, data: Sequence[int]) -> bytes:
        return iso.crc_a(data, _CRC_PRESETS[self.registers[reg.MODE] & 0x03])

    def _send(self, at: int) -> None:
        registers = self.registers
        frame = bytes(self._fifo)
        self._fifo.clear()
        last_bits = registers[reg.BIT_FRAMING] & reg.LAST_BITS
        if registers[reg.TX_MODE] & reg.HARDWARE_CRC:
            frame += iso.crc_a(frame)
        sent_at = self._sent_at = at + iso.air_time_us(len(frame))
        self._times_out_at = self._incoming = None
        if registers[reg.TIMER_MODE] & reg.TIMER_AUTO:
            self._times_out_at = sent_at + self._time_out_us()
        if not registers[reg.TX_ASK] & reg.FULL_ASK:
            return
        reply = self.antenna.exchange(frame, last_bits, at, self._ciphered)
        if self.eavesdropper:
            self.eavesdropper(frame, reply)
        if reply and registers[reg.COMMAND] == reg.TRANSCEIVE:
            begins_at = sent_at + iso.TURNAROUND_US
            self._incoming = (begins_at + iso.air_time_us(len(reply.data)), reply)
            if self._times_out_at is not None and self._times_out_at > begins_at + _FIVE_BITS_US:
                self._times_out_at = None

    def _time_out_us(self) -> int:
        registers = self.registers
        prescaler = (registers[reg.TIMER_MODE] & 0x0F) << 8 | registers[reg.PRESCALER]
        reload = registers[reg.RELOAD_HIGH] << 8 | registers[reg.RELOAD_LOW]
        return (2 * prescaler + 1) * (reload + 1) * 1_000 // _CRYSTAL_KHZ

    def _catch_up(self, now: int) -> None:
        registers = self.registers
        if self._sent_at is not None and now >= self._sent_at:
            self._sent_at = None
            registers[reg.COM_IRQ] |= reg.TX_IRQ
            if registers[reg.COMMAND] & 0x0F == reg.TRANSMIT:
                registers[reg.COMMAND] &= ~0x0F
                registers[reg.COM_IRQ] |= reg.IDLE_IRQ
        if self._times_out_at is not None and now >= self._times_out_at:
            self._times_out_at = None
            registers[reg.COM_IRQ] |= reg.TIMER_IRQ
        if self._incoming and now >= self._incoming[0]:
            self._receive(self._incoming[1])
            self._incoming = None

    def _receive(self, reply: Reply) -> None:
        registers, data = self.registers, reply.data
        registers[reg.COM_IRQ] |= reg.RX_IRQ
        # The only replies of one byte are ACK and NAK, which have four bits.
        registers[reg.CONTROL] = _RESET_VALUES[reg.CONTROL] | (4 if len(data) == 1 else 0)
        if registers[reg.RX_MODE] & reg.HARDWARE_CRC:
            if any(iso.crc_a(data)):
                self._flag(reg.CRC_ERROR)
            else:
                data = data[:-2]
        self._fill_fifo(data)
        if reply.damaged:
            self._flag(reg.PARITY_ERROR)
        if reply.collision:
            self._flag(reg.COLLISION)
        in_range = 1 <= reply.collision <= 32
        registers[reg.COLL] = reply.collision % 32 if in_range else _NO_COLLISION_POSITION
