"""The readers, buttons and lights, on whichever pins the host names."""

from time import ticks_us

from machine import SPI, Pin, SoftSPI

from companion.portable.debounce import Debouncer
from companion.portable.hub_lines import Line, number
from companion.portable.light_frames import dark, light_frame
from companion.portable.reader import Reader
from uptime import Uptime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_EDGE_SLOTS = 32
_LIGHTS_HZ = 500_000
# A buffer for each length of frame, as allocating one takes longer than the transfer.
_ANSWERS = [bytearray(length) for length in range(16)]


class Port:
    """One chip, which listens while its select is low."""

    def __init__(self, bus: SPI, select: Pin) -> None:
        # Looked up once: this is the hub's innermost loop.
        self._write, self._write_readinto = bus.write, bus.write_readinto
        self._select = select

    def send(self, frames: "Iterable[bytes]") -> None:
        select, write = self._select, self._write
        for frame in frames:
            select(0)
            write(frame)
            select(1)

    def transfer(self, frame: bytes) -> bytearray:
        answer, select = _ANSWERS[len(frame)], self._select
        select(0)
        self._write_readinto(frame, answer)
        select(1)
        return answer


class Contact:
    """A button between a pin and ground. An interrupt notes its edges, however brief."""

    def __init__(self, button: str, pin: Pin) -> None:
        self.button, self._pin = button, pin
        self._debouncer = Debouncer(button, closed=not pin.value())
        # A ring, in which only the interrupt moves `_head` and only `presses` moves `_tail`.
        self._ticks = [ticks_us()] * _EDGE_SLOTS
        self._levels = [0] * _EDGE_SLOTS
        self._head = self._tail = 0
        pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def is_closed(self) -> bool:
        return not self._pin.value()

    def _on_edge(self, pin: Pin) -> None:
        """Must not allocate. A full ring gives up its newest edge, so the last level is right."""
        following = (self._head + 1) % _EDGE_SLOTS
        if following != self._tail:
            self._head = following
        self._ticks[self._head] = ticks_us()
        self._levels[self._head] = pin.value()

    def presses(self, uptime: Uptime) -> list[int]:
        """When each press since the last call began."""
        if self._tail == self._head and self._debouncer.unsure_since is None:
            return []
        # Read first, so that no edge from before this time can still be on its way.
        now = uptime.now()
        times = []
        while self._tail != self._head:
            slot = (self._tail + 1) % _EDGE_SLOTS
            at = uptime.at(self._ticks[slot])
            times.append(self._debouncer.edge(not self._levels[slot], at))
            self._tail = slot
        times.append(self._debouncer.look(now))
        return [at for at in times if at is not None]


class Lights:
    """A chain with a light for each reader. It begins dark."""

    def __init__(self, count: int, data: Pin, clock: Pin) -> None:
        # SoftSPI insists on a pin to read from, and makes that an input.
        self._bus = SoftSPI(_LIGHTS_HZ, sck=clock, mosi=data, miso=data)
        data.init(Pin.OUT)
        self._dark = dark(count)
        self._shown: str | None = None
        self.show("")

    def show(self, colours: str) -> None:
        """In hex, as in a `want` line. With none, all go dark. Raises ValueError."""
        if colours != self._shown:
            wanted = bytes.fromhex(colours) or self._dark
            if len(wanted) != len(self._dark):
                raise ValueError(colours)
            self._bus.write(light_frame(wanted))
            self._shown = colours


class Wiring:
    def __init__(self) -> None:
        self.order: list[str] = []  # MicroPython's dicts keep none.
        self.readers: dict[str, Reader] = {}
        self.contacts: list[Contact] = []
        self.lights: Lights | None = None
        self.set_reset: Callable[[bool], None] | None = None
        self._selects: list[Pin] = []
        self._pins: list[Pin] = []

    def connect(self, setup: Line) -> None:
        """Claim the pins of a `setup` line. Raises if the Pico cannot use them."""
        self.release()
        buses = {}
        for values in setup.each("bus", 5):
            bus, hz, sck, mosi, miso = [number(value) for value in values]
            buses[bus] = SPI(bus, hz, sck=Pin(sck), mosi=Pin(mosi), miso=Pin(miso))
        for name, on_bus, pin in setup.each("reader", 3):
            self._selects.append(self._claim(Pin(number(pin), Pin.OUT, value=1)))
            port = Port(buses[number(on_bus)], self._selects[-1])
            self.readers[name] = Reader(port, number(setup.value("gain")))
            self.order.append(name)
        for (pin,) in setup.each("reset", 1):
            self.set_reset = self._claim(Pin(number(pin), Pin.OUT, value=1))
        for name, pin in setup.each("button", 2):
            self.contacts.append(Contact(name, self._claim(Pin(number(pin), Pin.IN, Pin.PULL_UP))))
        for pins in setup.each("lights", 2):
            data, clock = [self._claim(Pin(number(pin), Pin.OUT, value=0)) for pin in pins]
            self.lights = Lights(len(self.readers), data, clock)
        if not self.readers:
            raise ValueError("no reader")

    def switch_off(self) -> None:
        """Every field and every light."""
        # An interrupt from the keyboard may have come in mid-transfer, with a select low.
        for select in self._selects:
            select(1)
        for reader in self.readers.values():
            reader.reset()
        if self.lights:
            self.lights.show("")

    def release(self) -> None:
        for pin in self._pins:
            pin.irq(None)
            pin.init(Pin.IN, Pin.PULL_UP)
        self.order, self.readers, self.contacts, self._pins = [], {}, [], []
        self._selects, self.set_reset, self.lights = [], None, None

    def _claim(self, pin: Pin) -> Pin:
        self._pins.append(pin)
        return pin
