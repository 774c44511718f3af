"""The readers and buttons, on whichever pins the host names."""

from time import ticks_us

from machine import SPI, Pin

from companion.portable.debounce import Debouncer
from companion.portable.hub_lines import Line, number
from companion.portable.reader import Reader
from uptime import Uptime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_EDGE_SLOTS = 32


class Port:
    """One chip, which listens while its select is low."""

    def __init__(self, bus: SPI, select: Pin) -> None:
        self._bus = bus
        self._select = select

    def send(self, frames: "Iterable[bytes]") -> None:
        for frame in frames:
            self.transfer(frame)

    def transfer(self, frame: bytes) -> bytearray:
        data = bytearray(frame)
        self._select.value(0)
        self._bus.write_readinto(data, data)
        self._select.value(1)
        return data


class Contact:
    """A button between a pin and ground. An interrupt notes its edges, however brief."""

    def __init__(self, button: str, pin: Pin) -> None:
        self.button = button
        self._debouncer = Debouncer(button, closed=not pin.value())
        # A ring, in which only the interrupt moves `_head` and only `presses` moves `_tail`.
        self._ticks = [ticks_us()] * _EDGE_SLOTS
        self._levels = [0] * _EDGE_SLOTS
        self._head = self._tail = 0
        pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _on_edge(self, pin: Pin) -> None:
        """Must not allocate. A full ring gives up its newest edge, so the last level is right."""
        following = (self._head + 1) % _EDGE_SLOTS
        if following != self._tail:
            self._head = following
        self._ticks[self._head] = ticks_us()
        self._levels[self._head] = pin.value()

    def presses(self, uptime: Uptime) -> list[int]:
        """When each press since the last call began."""
        times = []
        while self._tail != self._head:
            slot = (self._tail + 1) % _EDGE_SLOTS
            at = uptime.at(self._ticks[slot])
            if self._debouncer.edge(not self._levels[slot], at):
                times.append(at)
            self._tail = slot
        return times


class Wiring:
    def __init__(self) -> None:
        self.order: list[str] = []  # MicroPython's dicts keep none.
        self.readers: dict[str, Reader] = {}
        self.contacts: list[Contact] = []
        self._pins: list[Pin] = []

    def connect(self, setup: Line) -> None:
        """Claim the pins of a `setup` line. Raises if the Pico cannot use them."""
        self.release()
        buses = {}
        for values in setup.each("bus", 5):
            bus, hz, sck, mosi, miso = [number(value) for value in values]
            buses[bus] = SPI(bus, hz, sck=Pin(sck), mosi=Pin(mosi), miso=Pin(miso))
        for name, on_bus, pin in setup.each("reader", 3):
            port = Port(buses[number(on_bus)], self._claim(Pin(number(pin), Pin.OUT, value=1)))
            self.readers[name] = Reader(port, number(setup.value("gain")))
            self.order.append(name)
        for name, pin in setup.each("button", 2):
            self.contacts.append(Contact(name, self._claim(Pin(number(pin), Pin.IN, Pin.PULL_UP))))
        if not self.readers:
            raise ValueError("no reader")

    def release(self) -> None:
        for pin in self._pins:
            pin.irq(None)
            pin.init(Pin.IN, Pin.PULL_UP)
        self.order, self.readers, self.contacts, self._pins = [], {}, [], []

    def _claim(self, pin: Pin) -> Pin:
        self._pins.append(pin)
        return pin
