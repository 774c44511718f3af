"""GPIO chips and their lines, as version 2 of linux/gpio.h describes them."""

import errno
import socket
import struct
from contextlib import suppress
from dataclasses import dataclass, field

# Each ioctl's type and number.
CHIP_INFO, LINE_INFO, GET_LINES = 0xB401, 0xB405, 0xB407
SET_CONFIG, GET_VALUES, SET_VALUES = 0xB40D, 0xB40E, 0xB40F
USED, ACTIVE_LOW, INPUT, OUTPUT, RISING, FALLING = (1 << bit for bit in range(6))
PULL_UP, PULL_DOWN = 1 << 8, 1 << 9
DIRECTION = INPUT | OUTPUT
FLAGS_ATTRIBUTE, VALUES_ATTRIBUTE = 1, 2
# The parts of a gpio_v2_line_request.
OFFSETS, CONSUMER, CONFIG, COUNT = slice(256), slice(256, 288), slice(288, 560), slice(560, 564)


@dataclass(eq=False)
class Line:
    offset: int
    level: int = 0
    flags: int = INPUT
    consumer: bytes = b""
    holder: "Claim | None" = None
    # The level at which something outside holds it, as a button does.
    outside: int | None = None
    on_level: object = None

    @property
    def value(self):
        return self.level ^ bool(self.flags & ACTIVE_LOW)

    def write(self, value):
        self._go_to(value ^ bool(self.flags & ACTIVE_LOW))

    def settle(self):
        """An input follows what holds it, or else its pull. With neither, it stays as it was."""
        if self.flags & INPUT and self.outside is not None:
            self._go_to(self.outside)
        elif self.flags & INPUT and self.flags & (PULL_UP | PULL_DOWN):
            self._go_to(int(bool(self.flags & PULL_UP)))

    def hold(self, level, at_ns):
        before, self.outside = self.level, level
        self.settle()
        if self.level != before and self.flags & (RISING if self.value else FALLING):
            self.holder.tell_edge(self, at_ns)

    def _go_to(self, level):
        before, self.level = self.level, level
        if level != before and self.on_level:
            self.on_level(self.offset, level)


@dataclass(eq=False)
class Claim:
    """Some lines that a program has asked for. Their edges go to its connection."""

    connection: socket.socket
    lines: list[Line]
    edges: int = 0

    def ioctl(self, call, data):
        if call == SET_CONFIG:
            return self._configure(data)
        if call not in (GET_VALUES, SET_VALUES):
            raise OSError(errno.ENOTTY, "")
        bits, mask = struct.unpack("QQ", data)
        chosen = {n: line for n, line in enumerate(self.lines) if mask >> n & 1}
        if call == GET_VALUES:
            return struct.pack("Q", sum(line.value << n for n, line in chosen.items()))
        if not all(line.flags & OUTPUT for line in chosen.values()):
            raise OSError(errno.EPERM, "")
        for n, line in chosen.items():
            line.write(bits >> n & 1)
        return b""

    def tell_edge(self, line, at_ns):
        self.edges += 1
        kind = 1 if line.value else 2
        event = struct.pack("QIIII24x", at_ns, kind, line.offset, self.edges, self.edges)
        with suppress(OSError):  # Closed, or full: the edge is lost.
            self.connection.send(event, socket.MSG_DONTWAIT)

    def release(self):
        """Each line keeps its direction and its level."""
        for line in self.lines:
            line.flags, line.consumer, line.holder = line.flags & DIRECTION, b"", None

    def _configure(self, config):
        flags, count = struct.unpack_from("QI", config)
        attributes = list(struct.iter_unpack("IQQ", config[32 : 32 + 24 * count]))
        for n, line in enumerate(self.lines):
            own = {kind: value for kind, value, mask in reversed(attributes) if mask >> n & 1}
            wanted = own.get(FLAGS_ATTRIBUTE, flags)
            line.flags = USED | wanted | (wanted & DIRECTION or line.flags & DIRECTION)
            if wanted & OUTPUT:
                line.write(own.get(VALUES_ATTRIBUTE, 0) >> n & 1)
            line.settle()
        return b""


@dataclass(eq=False)
class GpioChip:
    name: str
    driver: str = "brcmstb-gpio"
    compatible: str = "brcm,brcmstb-gpio"
    lines: list[Line] = field(default_factory=lambda: [*map(Line, range(32))])

    def ioctl(self, call, data):
        if call == CHIP_INFO:
            return struct.pack("32s32sI", self.name.encode(), self.driver.encode(), len(self.lines))
        if call != LINE_INFO:
            raise OSError(errno.ENOTTY, "")
        [line] = self._find(struct.unpack_from("I", data, 64))
        name = b"GPIO%d" % line.offset
        return struct.pack("32s32sIIQ176x", name, line.consumer, line.offset, 0, line.flags)

    def claim(self, connection, request):
        [count] = struct.unpack("I", request[COUNT])
        claim = Claim(connection, self._find(struct.unpack("64I", request[OFFSETS])[:count]))
        if any(line.flags & USED for line in claim.lines):
            raise OSError(errno.EBUSY, "")
        for line in claim.lines:
            line.holder, line.consumer = claim, request[CONSUMER]
        claim.ioctl(SET_CONFIG, request[CONFIG])
        return claim

    def _find(self, offsets):
        if not offsets or max(offsets) >= len(self.lines):
            raise OSError(errno.EINVAL, "")
        return [self.lines[offset] for offset in offsets]
