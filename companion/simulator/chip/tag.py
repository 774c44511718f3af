"""A type A tag, as far as ISO 14443-3 takes it."""

from enum import Enum, auto
from functools import lru_cache

from companion.portable import iso14443 as iso

HALT = bytes.fromhex("500057CD")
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
    def __init__(self, uid: str, powered_at: int) -> None:
        self.powered_at = powered_at
        self.state = self._asleep = TagState.IDLE
        self._atqa = _ATQAS[len(uid) // 2]
        self._levels = _cascade(bytes.fromhex(uid))
        self._level = 0

    def hear(self, frame: bytes, last_bits: int, at: int) -> bytes | None:
        """The reply to a frame, if there is one."""
        if at - self.powered_at < iso.GUARD_US:
            return None
        if self.state is self._asleep:
            return self._wake(frame[0]) if len(frame) == 1 and last_bits == 7 else None
        if not last_bits:
            if self.state is TagState.READY and (reply := self._levels[self._level].get(frame)):
                self._level += frame[1] == iso.SELECT
                if self._level == len(self._levels):
                    self.state = TagState.ACTIVE
                return reply
            if self.state is TagState.ACTIVE and frame == HALT:
                self._asleep = TagState.HALTED
        self.state = self._asleep
        return None

    def _wake(self, request: int) -> bytes | None:
        if request == iso.WUPA or (request == iso.REQA and self.state is TagState.IDLE):
            self.state = TagState.READY
            self._level = 0
            return self._atqa
        return None
