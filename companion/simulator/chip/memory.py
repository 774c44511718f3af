"""What a selected tag stores, and the commands that reach it. Frames here have no CRC."""

from abc import ABC, abstractmethod
from functools import reduce
from operator import xor

from companion.portable.iso14443 import CASCADE_TAG

# A reply of one byte is four bits long: this, or one of the tag's own refusals.
ACK = b"\x0a"
BLOCK, KEY = 16, 6
FACTORY_KEY = b"\xff" * KEY

_READ, _WRITE_BLOCK, _WRITE_PAGE = 0x30, 0xA0, 0xA2
# Where keys A and B lie in a sector's last block, by the command that names them.
_KEY_AT = {0x60: 0, 0x61: 10}
_FACTORY_ACCESS = bytes.fromhex("FF078069")
_BLOCKS, _SECTOR = 64, 4
_PAGES, _PAGE, _FIRST_FREE_PAGE = 45, 4, 4


def _checked(*data: int) -> bytes:
    return bytes((*data, reduce(xor, data)))


class Memory(ABC):
    INVALID: bytes
    BAD_CRC: bytes
    data: bytearray
    # The sector that a key has opened. From then on the tag talks only in cipher.
    open_sector: int | None = None
    # Where the second frame of a write will go.
    _writing: int | None = None

    @abstractmethod
    def answer(self, command: bytes) -> bytes | None: ...

    def unlock(self, request: bytes) -> bool:
        """`request` is what the chip's MFAuthent command takes."""
        return False

    def lock(self) -> None:
        self.open_sector = self._writing = None


class Classic(Memory):
    """A MIFARE Classic 1K. Access bits are stored, but either key may read and write."""

    # MF1S50yyX 9.3, while the transfer buffer holds no value.
    INVALID, BAD_CRC = b"\x04", b"\x05"

    def __init__(self, uid: bytes) -> None:
        self.data = bytearray(_BLOCKS * BLOCK)
        self.data[:8] = _checked(*uid) + b"\x08\x04\x00"
        self.set_keys(FACTORY_KEY)

    def set_keys(self, key: bytes) -> None:
        for block in range(_SECTOR - 1, _BLOCKS, _SECTOR):
            self.data[block * BLOCK : (block + 1) * BLOCK] = key + _FACTORY_ACCESS + key

    def unlock(self, request: bytes) -> bool:
        if len(request) != 12 or request[0] not in _KEY_AT or request[1] >= _BLOCKS:
            return False
        sector = request[1] // _SECTOR
        at = (sector * _SECTOR + _SECTOR - 1) * BLOCK + _KEY_AT[request[0]]
        fits = request[2:] == self.data[at : at + KEY] + self.data[:4]
        self.open_sector = sector if fits else None
        return fits

    def answer(self, command: bytes) -> bytes | None:
        block, self._writing = self._writing, None
        if block is not None and len(command) == BLOCK:
            self.data[block * BLOCK : (block + 1) * BLOCK] = command
            return ACK
        if len(command) != 2 or command[0] not in (_READ, _WRITE_BLOCK):
            return None
        verb, block = command
        if block // _SECTOR != self.open_sector or (verb, block) == (_WRITE_BLOCK, 0):
            return self.INVALID
        if verb == _WRITE_BLOCK:
            self._writing = block
            return ACK
        stored = bytes(self.data[block * BLOCK : (block + 1) * BLOCK])
        # Key A can never be read.
        return bytes(KEY) + stored[KEY:] if block % _SECTOR == _SECTOR - 1 else stored


class Ntag213(Memory):
    """It has no keys. Its lock bits and its password are not modelled."""

    INVALID, BAD_CRC = b"\x00", b"\x01"

    def __init__(self, uid: bytes) -> None:
        self.data = bytearray(_PAGES * _PAGE)
        self.data[:9] = _checked(CASCADE_TAG, *uid[:3])[1:] + _checked(*uid[3:])
        self.data[12:16] = bytes.fromhex("E1101200")  # It can hold 144 bytes of NDEF.

    def answer(self, command: bytes) -> bytes | None:
        page, self._writing = self._writing, None
        if page is not None and len(command) == BLOCK:  # Of a Classic's write, one page counts.
            command = bytes((_WRITE_PAGE, page)) + command[:_PAGE]
        if len(command) != {_READ: 2, _WRITE_BLOCK: 2, _WRITE_PAGE: 2 + _PAGE}.get(command[0]):
            return None
        verb, page = command[:2]
        if page >= _PAGES or (verb != _READ and page < _FIRST_FREE_PAGE):
            return self.INVALID
        if verb == _READ:  # Past the last page, it goes on from the first.
            return bytes(self.data * 2)[page * _PAGE : page * _PAGE + BLOCK]
        if verb == _WRITE_BLOCK:
            self._writing = page
        else:
            self.data[page * _PAGE : (page + 1) * _PAGE] = command[2:]
        return ACK
