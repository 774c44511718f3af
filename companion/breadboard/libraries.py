"""Stand-ins for the libraries that tutorials use and our own table does not."""

import errno
import re
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import Any, Self

from companion.breadboard.lcd import ADDRESSES, Lcd
from companion.breadboard.pins import Pin, Pins
from companion.core.errors import CompanionError
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import SpiDev, module_of

_EREMOTEIO = 121  # Linux's, which other systems' errno lacks.


def tutorial_modules(board: Board, pins: Pins, lcd: Lcd) -> dict[str, ModuleType]:
    def factory(*where: object, **named: object) -> Pins:
        return pins

    class SMBus(_SMBus):
        __module__ = "smbus"  # So a library that imports it is known to belong to this Pi.
        _lcd = lcd

    members = {
        "spi": _public(_SpiPy(board)),
        "lgpio": _public(_Lgpio(board, pins)),
        "smbus": {"SMBus": SMBus},
        "smbus2": {"SMBus": SMBus},
        "gpiozero.pins.lgpio": {"LGPIOFactory": factory},
        "gpiozero.pins.pigpio": {"PiGPIOFactory": factory},
        "gpiozero.pins.rpigpio": {"RPiGPIOFactory": factory},
    }
    return {name: module_of(name, **each) for name, each in members.items()}


def _public(library: object) -> dict[str, Any]:
    return {name: getattr(library, name) for name in dir(library) if not name.startswith("_")}


def _open_spi(board: Board, bus: int, device: int, speed: int, mode: int) -> SpiDev:
    spi = SpiDev(board, bus, device)
    spi.max_speed_hz, spi.mode = speed, mode
    return spi


class _SpiPy:
    """The later SPI-Py takes what `openSPI` gave. The earlier uses the device opened last."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._devices = [SpiDev(board)]

    def openSPI(
        self,
        device: str = "/dev/spidev0.0",
        mode: int = 0,
        bits: int = 8,
        speed: int = 500_000,
        delay: int = 0,
    ) -> dict[str, int]:
        if not (numbers := re.fullmatch(r"/dev/spidev(\d)\.(\d)", device)):
            raise FileNotFoundError(errno.ENOENT, "can't open device", device)
        self._devices.append(_open_spi(self._board, int(numbers[1]), int(numbers[2]), speed, mode))
        handle = len(self._devices) - 1
        return {"fd": handle, "mode": mode, "bits": bits, "speed": speed, "delay": delay}

    def transfer(self, *device_and_frame: Any) -> tuple[int, ...]:
        *device, frame = device_and_frame
        return tuple(self._device(*device).xfer2([*frame]))

    def closeSPI(self, device: dict[str, int] | None = None) -> None:
        self._device(device).close()

    def _device(self, opened: dict[str, int] | None = None) -> SpiDev:
        return self._devices[opened["fd"] if opened else -1]


class _SMBus:
    """The display's board has no registers: every byte goes to its outputs."""

    _lcd: Lcd

    def __init__(self, bus: int | None = None, force: bool = False) -> None:
        """Every bus leads to the display."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def open(self, bus: int) -> None:
        """It is always open."""

    def close(self) -> None:
        """It holds nothing open."""

    def write_quick(self, i2c_addr: int) -> None:
        self._send(i2c_addr)

    def write_byte(self, i2c_addr: int, value: int) -> None:
        self._send(i2c_addr, value)

    def write_byte_data(self, i2c_addr: int, register: int, value: int) -> None:
        self._send(i2c_addr, register, value)

    def write_i2c_block_data(self, i2c_addr: int, register: int, data: Sequence[int]) -> None:
        self._send(i2c_addr, register, *data)

    def read_byte(self, i2c_addr: int) -> int:
        self._send(i2c_addr)
        return self._lcd.port

    def read_byte_data(self, i2c_addr: int, register: int) -> int:
        self._send(i2c_addr, register)
        return self._lcd.port

    def _send(self, address: int, *data: int) -> None:
        if address not in ADDRESSES:
            cause = f"Nothing answers at {address:#x}. The mock's LCD is at 0x27 and 0x3f."
            raise OSError(_EREMOTEIO, cause)
        for byte in data:
            self._lcd.write(byte & 0xFF)


class _LgpioError(Exception):
    pass


class _Alert:
    """What `lgpio.callback` gives."""

    def __init__(self, pin: Pin, report: Callable[[int, int], object]) -> None:
        self._pin, self._report, self._count = pin, report, 0

    def hear(self, seconds: float, level: bool) -> None:
        self._count += 1
        self._report(int(level), int(seconds * 1e9))

    def tally(self) -> int:
        return self._count

    def cancel(self) -> None:
        self._pin.when_changed = None


class _Lgpio:
    """Its single pins, PWM and SPI. Every chip number opens the same pins."""

    error = _LgpioError
    LOW, HIGH = 0, 1
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, board: Board, pins: Pins) -> None:
        self._board, self._pins = board, pins
        self._claimed: set[Pin] = set()
        self._alerts: dict[Pin, _Alert] = {}  # A pin holds its listener only weakly.
        self._spis: list[SpiDev] = []

    def gpiochip_open(self, gpiochip: int) -> int:
        return gpiochip

    def gpiochip_close(self, handle: int) -> None:
        while self._claimed:
            self._claimed.pop().close()

    def gpio_claim_output(self, handle: int, gpio: int, level: int = 0, lFlags: int = 0) -> None:
        self._claim(gpio, "output").state = bool(level)

    def gpio_claim_input(self, handle: int, gpio: int, lFlags: int = 0) -> None:
        pin = self._claim(gpio, "input")
        pulls = {self.SET_PULL_UP: "up", self.SET_PULL_DOWN: "down"}
        pin.pull = pin.info.pull or pulls.get(lFlags & sum(pulls), "floating")

    def gpio_claim_alert(self, handle: int, gpio: int, eFlags: int, lFlags: int = 0) -> None:
        self.gpio_claim_input(handle, gpio, lFlags)

    def gpio_set_debounce_micros(self, handle: int, gpio: int, debounce_micros: int) -> None:
        """Mock buttons never bounce."""

    def gpio_free(self, handle: int, gpio: int) -> None:
        self._pin(gpio).close()

    def gpio_read(self, handle: int, gpio: int) -> int:
        return int(bool(self._pin(gpio).state))

    def gpio_write(self, handle: int, gpio: int, level: int) -> None:
        self.gpio_claim_output(handle, gpio, level)

    def tx_pwm(self, handle: int, gpio: int, pwm_frequency: float, pwm_duty_cycle: float) -> None:
        if not 0 <= pwm_duty_cycle <= 100:
            raise _LgpioError("bad PWM dutycycle")
        duty = pwm_duty_cycle / 100 if pwm_frequency else 0
        self._claim(gpio, "output").pulse(pwm_frequency or None, duty)

    def tx_servo(self, handle: int, gpio: int, pulse_width: int, servo_frequency: int = 50) -> None:
        self.tx_pwm(handle, gpio, servo_frequency, pulse_width * servo_frequency / 10_000)

    def callback(
        self,
        handle: int,
        gpio: int,
        edge: int = RISING_EDGE,
        func: Callable[[int, int, int, int], object] = lambda *alert: None,
    ) -> _Alert:
        pin = self._pin(gpio)
        alert = self._alerts[pin] = _Alert(pin, partial(func, handle, gpio))
        pin.edges, pin.when_changed = ("rising", "falling", "both")[edge - 1], alert.hear
        return alert

    def spi_open(self, spi_device: int, spi_channel: int, baud: int, spi_flags: int = 0) -> int:
        self._spis.append(_open_spi(self._board, spi_device, spi_channel, baud, spi_flags & 3))
        return len(self._spis) - 1

    def spi_xfer(self, handle: int, data: Sequence[int]) -> tuple[int, bytearray]:
        return len(data), bytearray(self._spis[handle].xfer2([*data]))

    def spi_write(self, handle: int, data: Sequence[int]) -> int:
        return self.spi_xfer(handle, data)[0]

    def spi_close(self, handle: int) -> None:
        self._spis[handle].close()

    def _claim(self, gpio: int, function: str) -> Pin:
        self._claimed.add(pin := self._pin(gpio))
        pin.function = function
        return pin

    def _pin(self, gpio: int) -> Pin:
        try:
            return self._pins.named(gpio)
        except CompanionError as error:
            raise _LgpioError(f"GPIO {gpio} is busy, or does not exist") from error
