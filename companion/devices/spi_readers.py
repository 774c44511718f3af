"""The readers on a Pi's own SPI buses, through `spidev` and a thin subclass of `MFRC522`."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from companion.core.errors import CompanionError
from companion.core.installing import pip_command
from companion.devices.gpio import cannot_start, load_lgpio, open_output
from companion.devices.pinout import KERNEL_SELECTS
from companion.devices.table_file import TableFile
from companion.portable.reader import Reader

_FROM_APT = (
    "Run `sudo apt install {}`, and use a virtual environment made with --system-site-packages."
)
_TURN_ON = (
    "Run `sudo raspi-config nonint do_spi 0` and reboot.",
    "Add the line `dtoverlay=spi1-1cs` to /boot/firmware/config.txt and reboot.",
)


class SpiReaders:
    """Opens the buses and sets every select high. Raises CompanionError if it cannot."""

    def __init__(self, table: TableFile, pin_factory: Any = None) -> None:
        self.readers: dict[str, Reader] = {}
        self.set_reset: Callable[[bool], None] | None = None
        addresses = {
            name: (int(name in table.second_bus), KERNEL_SELECTS.get(pin, 0))
            for name, pin in table.select_pins.items()
        }
        with ExitStack() as opened:
            buses = {}
            for address in sorted(set(addresses.values())):
                buses[address] = _open_bus(*address, table.spi_speed_hz)
                opened.callback(buses[address].close)
            make_port = _port_class()
            ports = []
            for name in table.readers:
                spi, pin = buses[addresses[name]], table.select_pins[name]
                if pin not in KERNEL_SELECTS:
                    user = f"the {name} reader's select"
                    select = opened.enter_context(open_output(pin, user, True, pin_factory))
                    spi = _SelectedDevice(spi, select.pin)
                ports.append(make_port(spi))
                self.readers[name] = Reader(ports[-1], table.gain_db)
            if table.reset_pin is not None:
                reset = open_output(table.reset_pin, "reset_pin", True, pin_factory)
                self.set_reset = partial(setattr, opened.enter_context(reset), "value")
            # Only now is every select high, and a transfer safe.
            for port in ports:
                opened.callback(port.AntennaOff)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()


def _open_bus(bus: int, device: int, speed_hz: int) -> Any:
    path = f"/dev/spidev{bus}.{device}"
    spi = _import("spidev").SpiDev()
    try:
        spi.open(bus, device)
        spi.mode = 0
        spi.max_speed_hz = speed_hz
    except OSError as error:
        spi.close()
        if isinstance(error, FileNotFoundError):
            raise cannot_start(f"SPI is turned off: there is no {path}.", _TURN_ON[bus]) from error
        if isinstance(error, PermissionError):
            raise CompanionError(
                f"No permission to use {path}. Run `sudo adduser $USER spi` and log in again."
            ) from error
        raise CompanionError(
            f"{path} cannot be set up: {error.strerror}. Close any other program that uses it,"
            " and check spi_speed_hz in the table file."
        ) from error
    return spi


class _SelectedDevice:
    """One chip on a shared bus, which listens while its select pin is low."""

    def __init__(self, spi: Any, select: Any) -> None:
        self._spi = spi
        self._select = select

    def xfer2(self, frame: list[int]) -> Any:
        self._select.state = False
        try:
            return self._spi.xfer2(frame)
        finally:
            self._select.state = True


def _port_class() -> Any:
    """The subclass is made on demand, as importing its base fails anywhere but on a Pi."""
    load_lgpio()
    stock = _import("mfrc522").MFRC522

    class Rc522(stock):  # type: ignore[misc, valid-type]
        """A `Port` for the portable driver."""

        def __init__(self, spi: Any) -> None:
            # The stock constructor claims a reset pin, fails on a Pi 5 and leaves the field on.
            self.spi = spi

        def send(self, frames: Iterable[bytes]) -> None:
            for frame in frames:
                self.transfer(frame)

        def transfer(self, frame: bytes) -> Sequence[int]:
            # A fresh list each time, as xfer2 overwrites the one that it is given.
            answer: list[int] = self.spi.xfer2(list(frame))
            return answer

    return Rc522


def _import(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        missing = error.name or name
        if missing == "mfrc522":
            command = pip_command("--no-deps", "mfrc522")
            raise CompanionError(f"The mfrc522 package is not installed. Run: {command}") from error
        package = "python3-spidev" if missing == "spidev" else "python3-rpi-lgpio"
        cause = f"The {missing} module is not installed."
        raise cannot_start(cause, _FROM_APT.format(package)) from error
    except RuntimeError as error:
        cause = f"RPi.GPIO, which mfrc522 imports, does not run here ({error})."
        raise cannot_start(cause, _FROM_APT.format("python3-rpi-lgpio")) from error
