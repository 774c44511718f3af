"""One frame to a tag and its reply, as ready-made SPI frames."""

from . import frames
from . import iso14443 as iso
from . import registers as reg

# A reply stops the chip's timer after about 140 µs, so twice that is a safe time-out.
TIMER_PRESCALER = 0xA9
TIMER_TICKS = 12
_TIMER_TICK_US = 25
# A host needs at least this long to wake and reach the chip. A quicker one just looks again.
_HOST_LAG_US = 40

IDLE = frames.write(reg.COMMAND, reg.IDLE)
_CLEAR_IRQS = frames.write(reg.COM_IRQ, reg.ALL_IRQS)
_TRANSCEIVE = frames.write(reg.COMMAND, reg.TRANSCEIVE)


class Exchange:
    """Send `start`, wait `wait_us`, read the outcome, send `stop`, and transfer `drain`."""

    def __init__(self, frame: bytes, reply_length: int, last_bits: int = 0) -> None:
        # Idle first and the start bit cleared last, as in the drivers that are proven on boards.
        self.start = (
            IDLE,
            _CLEAR_IRQS,
            frames.write(reg.FIFO_DATA, *frame),
            _TRANSCEIVE,
            frames.write(reg.BIT_FRAMING, reg.START_SEND | last_bits),
        )
        self.stop = (frames.write(reg.BIT_FRAMING, 0),)
        self.reply_length = reply_length
        self.drain = frames.read([reg.FIFO_DATA] * reply_length)
        listening = max(
            iso.TURNAROUND_US + iso.air_time_us(reply_length), TIMER_TICKS * _TIMER_TICK_US
        )
        self.wait_us = iso.air_time_us(len(frame)) + listening - _HOST_LAG_US
