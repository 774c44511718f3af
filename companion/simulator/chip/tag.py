"""A type A tag, as far as ISO 14443-3 takes it. Once selected, its memory answers."""

from enum import Enum, auto
from functools import lru_cache

from companion.portable import iso14443 as iso
from companion.simulator.chip.memory import ACK, Memory, Ntag213

HALT = bytes.fromhex("500057CD")
# It selects an NTAG at once. The stock drivers have no other way: they select only one level.
_READ_FIRST_PAGE = bytes.fromhex("300002A8")
_ATQAS = {4: b"\x04\x00", 7: b"\x44\x00", 10: b"\x84\x00"}
_CLASSIC_SAK = 0x08


class TagState(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALTED = auto()


def _with_crc(*data: int) -> bytes:
    return bytes(data) + iso.crc_a(data)


@lru_cache(maxsize=1024)
def _cascade(uid: bytes) -> tuple[dict[bytes, bytes], ...]:
    """For each cascade level, the two frames that the tag answers, with its replies."""
    levels = []
    final_sak = _CLASSIC_SAK if len(uid) == 4 else 0
    for level in iso.SELECT_LEVELS[: len(uid) // 3]:
        last = len(uid) == 4
        part, uid = uid if last else bytes((iso.CASCADE_TAG, *uid[:3])), uid[3:]
        part += bytes((part[0] ^ part[1] ^ part[2] ^ part[3],))
        sak = _with_crc(final_sak if last else iso.SAK_MORE_LEVELS)
        levels.append(
            {bytes((level, iso.ANTICOLLISION)): part, _with_crc(level, iso.SELECT, *part): sak}
        )
    return tuple(levels)


class Tag:
    def __init__(self, uid: str, powered_at: int, memory: Memory | None = None) -> None:
        self.powered_at = powered_at
        self.state = self._asleep = TagState.IDLE
        self._atqa = _ATQAS[len(uid) // 2]
        self._levels = _cascade(bytes.fromhex(uid))
        self._level = 0
        self._memory = memory

    def unlock(self, request: bytes, ciphered: bool) -> bool:
        """Try a key. After a wrong one the tag is silent until it is woken again."""
        memory = self._memory
        if not (memory and self._follows(ciphered) and self.state is TagState.ACTIVE):
            return False
        if not (fits := memory.unlock(request)):
            self.state = self._asleep
        return fits

    def hear(self, frame: bytes, last_bits: int, at: int, ciphered: bool = False) -> bytes | None:
        """The reply to a frame, if there is one."""
        if at - self.powered_at < iso.GUARD_US or not self._follows(ciphered):
            return None
        if self.state is self._asleep:
            return self._wake(frame[0]) if len(frame) == 1 and last_bits == 7 else None
        if not last_bits:
            if self.state is TagState.READY and (reply := self._levels[self._level].get(frame)):
                if frame[1] == iso.SELECT:
                    self._level += 1
                if self._level == len(self._levels):
                    self.state = TagState.ACTIVE
                return reply
            if frame == _READ_FIRST_PAGE and isinstance(self._memory, Ntag213):
                self.state = TagState.ACTIVE
            if self.state is TagState.ACTIVE and frame == HALT:
                self._asleep = TagState.HALTED
            elif self.state is TagState.ACTIVE and (reply := self._ask_memory(frame)):
                if len(reply) == 1 and reply != ACK:
                    self.state = self._asleep
                return reply
        self.state = self._asleep
        return None

    def _follows(self, ciphered: bool) -> bool:
        """Unless both or neither use the cipher, the tag hears noise and goes back to sleep."""
        memory = self._memory
        if memory and self.state is not TagState.ACTIVE:
            memory.lock()
        if ciphered == (memory is not None and memory.open_sector is not None):
            return True
        self.state = self._asleep
        return False

    def _ask_memory(self, frame: bytes) -> bytes | None:
        if not self._memory or len(frame) < 3:
            return None
        if any(iso.crc_a(frame)):
            return self._memory.BAD_CRC
        reply = self._memory.answer(frame[:-2])
        return reply if reply is None or len(reply) == 1 else _with_crc(*reply)

    def _wake(self, request: int) -> bytes | None:
        if request == iso.WUPA or (request == iso.REQA and self.state is TagState.IDLE):
            self.state = TagState.READY
            self._level = 0
            return self._atqa
        return None
