"""Claiming a Pi's pins through gpiozero, with errors that say what to do."""

import os
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.core.errors import CompanionError

MODEL_FILE = Path("/proc/device-tree/model")
GPIO_CHIPS = Path("/sys/bus/gpio/devices")


def is_raspberry_pi() -> bool:
    with suppress(OSError):
        return b"Raspberry Pi" in MODEL_FILE.read_bytes()
    return False


def cannot_start(cause: str, advice: str) -> CompanionError:
    """An error with advice for a Pi, and a better idea if this computer is not one."""
    if is_raspberry_pi():
        return CompanionError(f"{cause} {advice}")
    return CompanionError(
        f"{cause} {advice}\nThis computer is not a Raspberry Pi, which the spi wiring needs."
        ' Here, set wiring = "hub" or "simulated" in the table file.'
    )


def load_lgpio() -> None:
    """Import lgpio, if it is there, before gpiozero or RPi.GPIO does.

    It makes its event pipe in the working directory. That may be read-only, and two processes
    that share one pipe take each other's button presses.
    """
    os.environ.pop("LG_WD", None)
    with suppress(ImportError), TemporaryDirectory() as private, chdir(private):
        import_module("lgpio")


def pi_5_gpio_chip() -> int | None:
    """The number of a Pi 5's gpiochip, which changes from one kernel to the next."""
    for chip in GPIO_CHIPS.glob("gpiochip*"):
        if (chip.resolve().parent / "driver").resolve().name == "pinctrl-rp1":
            return int(chip.name.removeprefix("gpiochip"))
    return None


def _lgpio_factory(chip: int) -> Any:
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class OnChip(LGPIOFactory):  # type: ignore[misc]
        """gpiozero 2.0.1, which Raspberry Pi OS ships, opens chip 4 whichever it is given."""

        def __init__(self) -> None:
            super(LGPIOFactory, self).__init__()
            self._handle = lgpio.gpiochip_open(chip)
            self._chip = chip
            self.pin_class = LGPIOPin

    return OnChip()


def default_pin_factory() -> Any:
    load_lgpio()
    from gpiozero import Device

    wanted = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower()
    chip = pi_5_gpio_chip()
    # gpiozero gives the reason for each factory that failed as a warning.
    with warnings.catch_warnings(record=True) as reasons:
        warnings.simplefilter("always")
        try:
            if wanted == "lgpio" and not Device.pin_factory and chip is not None:
                Device.pin_factory = _lgpio_factory(chip)
            Device.ensure_pin_factory()
        except Exception as error:  # each factory has its own kinds
            raise cannot_start(
                f"The GPIO pins cannot be opened: {reasons[0].message if reasons else error}.",
                "Run `sudo apt install python3-lgpio` and `sudo adduser $USER gpio`, log in"
                " again, and check GPIOZERO_PIN_FACTORY if you have set it.",
            ) from error
    return Device.pin_factory


@contextmanager
def claiming(pin: int, user: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise CompanionError(
            f"No permission to use GPIO {pin}, for {user}."
            " Run `sudo adduser $USER gpio` and log in again."
        ) from error
    except Exception as error:  # each factory has its own kinds
        raise CompanionError(
            f"GPIO {pin}, for {user}, is busy or cannot be used: {error}. Close any other program"
            " that uses it (`gpioinfo` names them), or choose another pin in the table file."
        ) from error


def open_output(pin: int, user: str, high: bool, pin_factory: Any = None) -> Any:
    pin_factory = pin_factory or default_pin_factory()
    from gpiozero import OutputDevice

    with claiming(pin, user):
        return OutputDevice(pin, initial_value=high, pin_factory=pin_factory)
