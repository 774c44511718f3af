"""SPI frames for the MFRC522. Make them once and keep them: on a Pico, making one is slow."""

from . import registers as reg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def write(register: int, *values: int) -> bytes:
    return bytes((register << 1,)) + bytes(values)


def read(registers: "Iterable[int]") -> bytes:
    """Each answer comes a byte late, so the first byte that comes back means nothing."""
    return bytes([reg.READ | register << 1 for register in registers]) + b"\0"
