"""Register access on a Pi, through `spidev` and a thin subclass of `mfrc522.MFRC522`."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from companion.core.errors import CompanionError
from companion.devices.gpio import cannot_start, load_lgpio

_FROM_APT = (
    "Run `sudo apt install {}`, and use a virtual environment made with --system-site-packages."
)
_TURN_ON = (
    "Run `sudo raspi-config nonint do_spi 0` and reboot.",
    "Add the line `dtoverlay=spi1-1cs` to /boot/firmware/config.txt and reboot.",
)


def open_bus(bus: int, device: int, speed_hz: int) -> Any:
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


class SelectedDevice:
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


def port_class() -> Any:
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
            raise CompanionError(
                "The mfrc522 package is not installed. Run `pip install --no-deps mfrc522`, with"
                " `uv` in front if uv made this environment. ./setup.sh does it for you."
            ) from error
        package = "python3-spidev" if missing == "spidev" else "python3-rpi-lgpio"
        cause = f"The {missing} module is not installed."
        raise cannot_start(cause, _FROM_APT.format(package)) from error
    except RuntimeError as error:
        cause = f"RPi.GPIO, which mfrc522 imports, does not run here ({error})."
        raise cannot_start(cause, _FROM_APT.format("python3-rpi-lgpio")) from error
