"""The frames and timing of ISO 14443-3 type A, as far as reading a UID needs them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

REQA = 0x26
WUPA = 0x52
SELECT_LEVELS = (0x93, 0x95, 0x97)
# The second byte of a select frame: "tell me your UID", or "here is all of it".
ANTICOLLISION = 0x20
SELECT = 0x70
CASCADE_TAG = 0x88
SAK_MORE_LEVELS = 0x04

# A tag may need this long in a field before it hears anything,
GUARD_US = 5_000
# and this long out of it to forget that it was woken.
REST_US = 5_000
TURNAROUND_US = 90


def air_time_us(byte_count: int) -> int:
    """A frame's length: nine bits a byte, a start bit and an end bit, at 9.44 µs each."""
    return (9 * byte_count + 2) * 944 // 100


def crc_a(data: "Iterable[int]", crc: int = 0x6363) -> bytes:
    """The two check bytes that follow `data`. Over a frame that ends in them, two zeros."""
    for byte in data:
        mixed = (byte ^ crc) & 0xFF
        mixed = (mixed ^ mixed << 4) & 0xFF
        crc = crc >> 8 ^ mixed << 8 ^ mixed << 3 ^ mixed >> 4
    return bytes((crc & 0xFF, crc >> 8))
