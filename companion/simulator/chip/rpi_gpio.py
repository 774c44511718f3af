"""A stand-in for the module `RPi.GPIO`, on the mock pins of gpiozero."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NamedTuple

Channels = int | Sequence[int]
Callback = Callable[[int], object]

_PULLS = {20: "floating", 21: "down", 22: "up"}
_EDGES = {31: "rising", 32: "falling", 33: "both"}
_GLANCE_SECONDS = 0.01


class _Use(NamedTuple):
    """What a program has set a pin up for."""

    channel: int
    direction: int
    pull: int
    edge: int | None = None
    callbacks: tuple[Callback, ...] = ()


class _Edges:
    def __init__(self, use: _Use) -> None:
        self.seen = False
        self._use = use

    def hear(self, ticks: float, level: bool) -> None:
        self.seen = True
        for callback in self._use.callbacks:
            callback(self._use.channel)


class _Pwm:
    def __init__(self, pin: Any, frequency: float) -> None:
        self._pin, self._duty, self._started = pin, 0.0, False
        self.ChangeFrequency(frequency)

    def start(self, duty: float) -> None:
        self._started = True
        self.ChangeDutyCycle(duty)

    def ChangeDutyCycle(self, duty: float) -> None:
        if not 0 <= duty <= 100:
            raise ValueError("A duty cycle runs from 0 to 100")
        self._duty = duty
        self._send()

    def ChangeFrequency(self, frequency: float) -> None:
        if frequency <= 0:
            raise ValueError("A frequency is greater than 0")
        self._frequency = frequency
        self._send()

    def stop(self) -> None:
        self._started = False
        if self._pin.function == "output":
            self._pin.pulse(None, 0)

    def _send(self) -> None:
        if self._started:
            self._pin.pulse(self._frequency, self._duty / 100)


def _each(channels: Channels) -> Sequence[int]:
    return [channels] if isinstance(channels, int) else channels


class Gpio(ModuleType):
    """Mock buttons never bounce, so `bouncetime` does nothing."""

    LOW, HIGH, OUT, IN, BOARD, BCM = 0, 1, 0, 1, 10, 11
    PUD_OFF, PUD_DOWN, PUD_UP = _PULLS
    RISING, FALLING, BOTH = _EDGES
    UNKNOWN, SERIAL, SPI, I2C, HARD_PWM = -1, 40, 41, 42, 43
    VERSION, RPI_REVISION = "0.7.1", 3

    def __init__(self, pins: Any, still_waiting: Callable[[], None] = lambda: None) -> None:
        """`still_waiting` is called again and again during a wait that has no time-out."""
        super().__init__("RPi.GPIO")
        self.__spec__ = ModuleSpec(self.__name__, None)
        self.RPI_INFO = {
            "P1_REVISION": self.RPI_REVISION,
            "REVISION": pins.board_info.revision,
            "TYPE": "Pi 3 Model B",
            "MANUFACTURER": "Sony",
            "PROCESSOR": "BCM2837",
            "RAM": "1G",
        }
        self.__all__ = [name for name in (*vars(Gpio), "RPI_INFO") if name[0] != "_"]
        self._pins, self._still_waiting = pins, still_waiting
        self._mode: int | None = None
        self._uses: dict[Any, _Use] = {}
        self._edges: dict[Any, _Edges] = {}

    def setwarnings(self, flag: bool) -> None:
        """There are none to silence."""

    def getmode(self) -> int | None:
        return self._mode

    def setmode(self, mode: int) -> None:
        if mode not in (self.BOARD, self.BCM) or self._mode not in (None, mode):
            raise ValueError("The mode is invalid, or another has been set")
        self._mode = mode

    def setup(
        self,
        channel: Channels,
        direction: int,
        pull_up_down: int = PUD_OFF,
        initial: int | None = None,
    ) -> None:
        if direction not in (self.IN, self.OUT) or pull_up_down not in _PULLS:
            raise ValueError("There is no such direction or pull")
        if direction == self.OUT and pull_up_down != self.PUD_OFF:
            raise ValueError("An output has no pull")
        for each in _each(channel):
            self._use(self._pin(each), _Use(each, direction, pull_up_down))
        if initial is not None:
            self.output(channel, initial)

    def output(self, channel: Channels, value: int | Sequence[int]) -> None:
        channels = _each(channel)
        levels = value if isinstance(value, Sequence) else [value] * len(channels)
        for each, level in zip(channels, levels, strict=True):
            self._set_up(each, self.OUT).state = bool(level)

    def input(self, channel: int) -> int:
        return int(bool(self._set_up(channel, self.IN, self.OUT).state))

    def gpio_function(self, channel: int) -> int:
        return self.OUT if self._pin(channel).function == "output" else self.IN

    def PWM(self, channel: int, frequency: float) -> _Pwm:
        return _Pwm(self._set_up(channel, self.OUT), frequency)

    def add_event_detect(
        self, gpio: int, edge: int, callback: Callback | None = None, bouncetime: int = 0
    ) -> None:
        pin = self._set_up(gpio, self.IN)
        if edge not in _EDGES:
            raise ValueError("The edge must be RISING, FALLING or BOTH")
        self._use(pin, self._uses[pin]._replace(edge=edge, callbacks=()))
        if callback:
            self.add_event_callback(gpio, callback)

    def add_event_callback(self, gpio: int, callback: Callback) -> None:
        use = self._uses[pin := self._set_up(gpio, self.IN)]
        if use.edge is None:
            raise RuntimeError("Call add_event_detect for that channel first")
        self._use(pin, use._replace(callbacks=(*use.callbacks, callback)))

    def remove_event_detect(self, channel: int) -> None:
        if use := self._uses.get(pin := self._pin(channel)):
            self._use(pin, use._replace(edge=None, callbacks=()))

    def event_detected(self, channel: int) -> bool:
        edges = self._edges.get(self._pin(channel))
        if edges is None or not edges.seen:
            return False
        edges.seen = False
        return True

    def wait_for_edge(
        self, channel: int, edge: int, bouncetime: int = 0, timeout: int | None = None
    ) -> int | None:
        self.add_event_detect(channel, edge)
        began = time.monotonic()
        try:
            while not self.event_detected(channel):
                if timeout is None:
                    self._still_waiting()
                elif time.monotonic() - began > timeout / 1000:
                    return None
                time.sleep(_GLANCE_SECONDS)
            return channel
        finally:
            self.remove_event_detect(channel)

    def cleanup(self, channel: Channels | None = None) -> None:
        for pin in [*self._uses] if channel is None else map(self._pin, _each(channel)):
            self._uses.pop(pin, None)
            self._edges.pop(pin, None)
            pin.close()
        if channel is None:
            self._mode = None

    def checkpoint(self) -> Callable[[], None]:
        """Not in the real module. Gives a function that sets everything up as it is now."""
        return partial(self._restore, self._mode, dict(self._uses))

    def _restore(self, mode: int | None, uses: dict[Any, _Use]) -> None:
        self.cleanup()
        self._mode = mode
        for pin, use in uses.items():
            self._use(pin, use)

    def _use(self, pin: Any, use: _Use) -> None:
        self._uses[pin], pin.when_changed = use, None
        pin.function = "output" if use.direction == self.OUT else "input"
        if use.direction == self.IN:
            pin.pull = pin.info.pull or _PULLS[use.pull]
        self._edges[pin] = _Edges(use)  # The pin holds its listener only weakly.
        if use.edge:
            pin.edges, pin.when_changed = _EDGES[use.edge], self._edges[pin].hear

    def _set_up(self, channel: int, *directions: int) -> Any:
        use = self._uses.get(pin := self._pin(channel))
        if use is None or use.direction not in directions:
            raise RuntimeError(f"Channel {channel} has not been set up for that")
        return pin

    def _pin(self, channel: int) -> Any:
        if self._mode is None:
            raise RuntimeError("No numbering mode has been set: call GPIO.setmode first")
        name = f"BOARD{channel}" if self._mode == self.BOARD else f"GPIO{channel}"
        for _, info in self._pins.board_info.find_pin(name):
            if info.name.startswith("GPIO"):
                return self._pins.pin(info.name)
        raise ValueError(f"There is no channel {channel}")
