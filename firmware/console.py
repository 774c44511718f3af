"""USB serial, without waiting for the host."""

import select
import sys

from companion.portable.hub_lines import LONGEST_LINE


class Console:
    def __init__(self) -> None:
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)

    def read(self) -> bytes:
        data = bytearray()
        # A longer read would block until it had all that it asked for.
        while len(data) < LONGEST_LINE and self._readable.poll(0):
            data.extend(sys.stdin.buffer.read(1))
        return bytes(data)

    def write(self, line: bytes) -> None:
        """Drop the line if the host is not reading: the next one says it all again."""
        if self._writable.poll(0):
            sys.stdout.buffer.write(line)
