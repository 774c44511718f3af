"""One /dev/spidev, as linux/spi/spidev.h describes it, wired to the chip model."""

import errno

MESSAGE, MODE, LSB_FIRST, BITS, SPEED, MODE32 = range(0x6B00, 0x6B06)


class SpiDevice:
    def __init__(self, board, select):
        self._board, self._select = board, select
        self._settings = {MODE: 0, LSB_FIRST: 0, BITS: 8, SPEED: 125_000_000}

    def ioctl(self, call, data, reading):
        if call == MESSAGE:
            return self._transfer(data)
        setting = MODE if call == MODE32 else call
        if setting not in self._settings:
            raise OSError(errno.ENOTTY, "")
        if reading:
            return self._settings[setting].to_bytes(len(data), "little")
        value = int.from_bytes(data, "little")
        if setting == SPEED and not value:
            raise OSError(errno.EINVAL, "")
        self._settings[setting] = value
        return b""

    def _transfer(self, frame):
        if self._settings[MODE]:  # The chip understands mode 0 alone.
            return bytes(len(frame))
        self._board.drive(self._select, False)
        answer = self._board.transfer(0, frame, self._settings[SPEED])
        self._board.drive(self._select, True)
        return bytes(answer)
