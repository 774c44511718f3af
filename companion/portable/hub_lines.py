"""The lines that a hub and its host exchange, as docs/makers/hub.md defines them.

$JC1 SENDER SEQUENCE KIND key=value,value key=value*CRC32
"""

# On a Pico, `%` is several times as fast as an f-string.
# ruff: noqa: UP031

from binascii import crc32

VERSION = 1
LONGEST_LINE = 1024
# Each side speaks at least this often.
HEARTBEAT_US = 250_000


def number(text: str) -> int:
    """Stricter than `int`, which takes signs and differs between the two Pythons."""
    if not text.isdigit() or len(text) > 18:
        raise ValueError(text)
    return int(text)


def field(key: str, *values: object) -> str:
    return key + "=" + ",".join([str(value) for value in values])


def seal(body: bytes) -> bytes:
    return b"$%s*%08X\n" % (body, crc32(body))


class Line:
    """A line whose checksum held. Of another version's line, only `version` is known."""

    def __init__(self, body: str) -> None:
        words = body.split(" ")
        if not words[0].startswith("JC") or "" in words:
            raise ValueError(body)
        self.version = number(words[0][2:])
        self.sender, sequence, self.kind = words[1:4] if self.version == VERSION else ("", "0", "")
        self.sequence = number(sequence)
        self.fields_text = " ".join(words[4:])
        self._fields: dict[str, list[list[str]]] = {}
        for word in words[4:]:
            key, _, values = word.partition("=")
            self._fields.setdefault(key, []).append(values.split(","))

    def each(self, key: str, length: int) -> list[list[str]]:
        """The first `length` values of every field with this key. Later releases may add more."""
        return [values[:length] for values in self._fields.get(key, ())]

    def value(self, key: str) -> str:
        return self._fields[key][0][0] if key in self._fields else ""


class LineWriter:
    def __init__(self, sender: str) -> None:
        self._sender = sender
        self._sequence = 0

    def line(self, kind: str, fields: list[str]) -> bytes:
        self._sequence += 1
        words = ["JC%d %s %d %s" % (VERSION, self._sender, self._sequence, kind)]
        words.extend(fields)
        return seal(" ".join(words).encode())


class LineParser:
    """Takes any bytes, in pieces of any size, and never holds more than one line of them."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> list[Line]:
        pieces = (self.unfinished + data).split(b"\n")
        self.unfinished = _from_last_start(pieces.pop())
        lines = [_parse(_from_last_start(piece)) for piece in pieces]
        return [line for line in lines if line]


def _from_last_start(piece: bytes) -> bytes:
    """Garbage, or a line that was cut short, costs nothing of the line that follows it."""
    start = piece.rfind(b"$")
    return piece[start:] if start >= 0 and len(piece) - start < LONGEST_LINE else b""


def _parse(piece: bytes) -> "Line | None":
    piece = piece.rstrip(b"\r")
    body = piece[1:-9]
    if seal(body) != piece + b"\n":
        return None
    try:
        text = body.decode()
        return Line(text) if len(text) == len(body) else None
    except ValueError:
        return None
