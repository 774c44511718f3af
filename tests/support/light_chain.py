"""A chain of SK9822 lights, which knows only the levels of its two wires."""

from companion.sensing.signals import READERS

_FULL_MA, _DARK_MA = 20, 1

# Which of red, green and blue are on.
_NAMES = {
    (1, 0, 0): "red",
    (0, 1, 0): "green",
    (0, 0, 1): "blue",
    (0, 1, 1): "blue",
    (1, 1, 1): "white",
}


def readers_with(colour, lit):
    return {name for name, rgb in lit.items() if _NAMES.get(tuple(map(bool, rgb))) == colour}


class LightChain:
    """As on that chip, the colours change only when 32 zeros follow them."""

    def __init__(self, pins=None, readers=READERS):
        self._pins, self._readers = pins, readers
        self._levels = {"data": False, "clock": False}
        self._zeros, self._word, self._words = 0, "", None
        # By reader: the brightness of 31, and red, green and blue.
        self._shown = dict.fromkeys(readers, (0, 0, 0, 0))
        self.frames = []
        self.most_ma = 0

    @property
    def lit(self):
        """Red, green and blue, for each light that is on."""
        return {
            name: tuple(rgb) for name, (level, *rgb) in self._shown.items() if level and any(rgb)
        }

    def showing(self, colour):
        return readers_with(colour, self.lit)

    def has_shown(self, colour, readers):
        return any(readers_with(colour, lit) == readers for lit in self.frames)

    def listen_to(self, board):
        drive = board.drive

        def drive_both(pin, high):
            self.drive(pin, high)
            drive(pin, high)

        board.drive = drive_both

    def drive(self, pin, high):
        if pin == self._pins["clock"] and high and not self._levels["clock"]:
            self._take(self._levels["data"])
        self._levels |= {wire: bool(high) for wire in self._levels if self._pins[wire] == pin}

    def receive(self, sent):
        for bit in "".join(f"{byte:08b}" for byte in sent):
            self._take(bit == "1")

    def _take(self, bit):
        if self._word or (bit and self._words is not None):
            self._zeros, self._word = 0, self._word + "01"[bit]
            if len(self._word) == 32:
                self._words.append(int(self._word, 2).to_bytes(4))
                self._word = ""
            return
        self._zeros = 0 if bit else self._zeros + 1
        if self._zeros == 32:
            words, self._words = self._words, []
            if words:
                self._show(words)

    def _show(self, words):
        for reader, (head, blue, green, red) in zip(self._readers, words, strict=False):
            self._shown[reader] = (head & 31 if head >> 5 == 7 else 0, red, green, blue)
        drawn = sum(level / 31 * sum(rgb) / 255 for level, *rgb in self._shown.values())
        self.most_ma = max(self.most_ma, _FULL_MA * drawn + _DARK_MA * len(self._readers))
        self.frames.append(self.lit)
