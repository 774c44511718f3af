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
        # A longer read would block until it had all that it asked for.
        self._byte = bytearray(1)

    def read(self) -> bytes:
        data = bytearray()
        # Unlike `poll` and `read`, these make no objects, which would take twice as long.
        ready, byte = self._readable.ipoll, self._byte
        read_into = sys.stdin.buffer.readinto  # type: ignore[union-attr]
        for _ in range(LONGEST_LINE):
            if not any(ready(0)):
                break
            read_into(byte)
            data += byte
        return bytes(data)

    def write(self, line: bytes) -> None:
        """Drop the line if the host is not reading: the next one says it all again."""
        if self._writable.poll(0):
            sys.stdout.buffer.write(line)
