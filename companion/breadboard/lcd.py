"""A 16x2 display: an HD44780 behind the usual PCF8574 board, on I2C."""

from collections import deque
from collections.abc import Callable
from copy import copy
from threading import RLock

from companion.breadboard.own_clock import seconds_now

# The boards are sold with either.
ADDRESSES = (0x27, 0x3F)
# The PCF8574's outputs. Its upper four go to the display's upper data lines.
_IS_DATA, _READ, _ENABLE = 0x01, 0x02, 0x04
_COLUMNS, _LINE, _SECOND_LINE = 16, 40, 0x40
# Text that stands for a shorter time is still being written.
_SEEN_AFTER = 0.015
_KEPT = 10_000
# Where the usual character set, A00, is not ASCII.
_SIGNS = {0x5C: "¥", 0x7E: "→", 0x7F: "←", 0xDF: "°", 0xE1: "ä", 0xEF: "ö", 0xF5: "ü", 0xFF: "█"}


class Lcd:
    _cursor: int

    def __init__(self) -> None:
        self.on_show: Callable[[str], None] = lambda text: None
        self._lock = RLock()
        self._screens: deque[str] = deque(maxlen=_KEPT)
        self._last_seen, self._written_at, self.port = "", 0.0, 0
        self._four_bits = self._lit = self._drawing_signs = self._scrolls = False
        self._first_half: int | None = None
        self._clear()

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that puts it back as it is now."""
        saved = {name: copy(value) for name, value in vars(self).items() if name != "_lock"}
        return lambda: vars(self).update({name: copy(value) for name, value in saved.items()})

    @property
    def text(self) -> str:
        """Its two lines, with no spaces at their ends."""
        lines = [
            "".join(
                _sign(self._memory[start + (self._shift + at) % _LINE]) for at in range(_COLUMNS)
            )
            for start in (0, _LINE)
        ]
        return "\n".join(line.rstrip() for line in lines).rstrip() if self._lit else ""

    def screens(self) -> list[str]:
        self._see()
        return [*self._screens]

    def look(self) -> None:
        """Notes the text, if it has stood for long enough to be read."""
        with self._lock:
            if abs(seconds_now() - self._written_at) >= _SEEN_AFTER:
                self._see()

    def write(self, port: int) -> None:
        """The display takes its data lines as Enable falls."""
        with self._lock:
            self.look()
            was, self.port, self._written_at = self.port, port, seconds_now()
            if was & _ENABLE and not port & _ENABLE and not was & _READ:
                self._take(was & 0xF0, bool(was & _IS_DATA))

    def _see(self) -> None:
        with self._lock:
            if (text := self.text) and text != self._last_seen:
                self._screens.append(text)
                self.on_show(text)
            self._last_seen = text

    def _take(self, half: int, is_data: bool) -> None:
        if self._four_bits and self._first_half is None:
            self._first_half = half
            return
        byte = half if self._first_half is None else self._first_half | half >> 4
        self._first_half = None
        if not is_data:
            self._obey(byte)
        elif not self._drawing_signs:
            self._memory[self._cursor] = byte
            self._move_cursor(self._step)
            if self._scrolls:
                self._shift += self._step

    def _obey(self, command: int) -> None:
        """The highest bit that is set names the command."""
        match command.bit_length():
            case 1:
                self._see()
                self._clear()
            case 2:
                self._cursor = self._shift = 0
                self._drawing_signs = False
            case 3:
                self._step, self._scrolls = 1 if command & 0x02 else -1, bool(command & 0x01)
            case 4:
                self._lit = bool(command & 0x04)
            case 5:
                rightwards = 1 if command & 0x04 else -1
                if command & 0x08:
                    self._shift -= rightwards
                else:
                    self._move_cursor(rightwards)
            case 6:
                self._four_bits = not command & 0x10
            case 7:
                self._drawing_signs = True
            case 8:
                line, column = divmod(command & 0x7F, _SECOND_LINE)
                self._cursor, self._drawing_signs = line * _LINE + column % _LINE, False

    def _move_cursor(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._memory)

    def _clear(self) -> None:
        self._memory = bytearray(b" " * 2 * _LINE)
        self._cursor, self._shift, self._step, self._drawing_signs = 0, 0, 1, False


def _sign(code: int) -> str:
    return _SIGNS.get(code) or (chr(code) if 0x20 <= code < 0x80 else "□")
