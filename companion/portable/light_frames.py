"""The bytes for a chain of APA102 or SK9822 lights."""

# Of 31. This is the power budget: whatever the colours, a light draws at most `LIGHT_MA`.
BRIGHTNESS = 6
# At full brightness it draws 60 mA, and when dark 1 mA.
LIGHT_MA = 13

# Four zero bytes begin a frame. The four before them end one that was cut short.
_START = bytes(8)
# An SK9822 shows a frame only after four more, and each light needs half a clock to pass it on.
_END = bytes(5)


def dark(count: int) -> bytes:
    """The colours of that many lights, all off."""
    return bytes(3 * count)


def light_frame(colours: bytes) -> bytes:
    """`colours` has red, green and blue for each of up to 16 lights."""
    frame = bytearray(_START)
    for at in range(0, len(colours), 3):
        frame.extend(bytes((0xE0 | BRIGHTNESS, colours[at + 2], colours[at + 1], colours[at])))
    return bytes(frame) + _END
