"""Which Python modules belong to one simulated Pi.

A module may open a reader as it is imported. It then belongs to that Pi for life, so a program on
another Pi must import it afresh.
"""

import re
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType

from gpiozero import Device

from companion.core.installing import pip_command

# With their names on PyPI. They bind `spidev` and `RPi.GPIO` as they are imported.
_DRIVERS = {"mfrc522": "mfrc522", "pirc522": "pi-rc522"}
_LIBRARIES = ("RPi", "spidev", *_DRIVERS)
_OTHER_HARDWARE = re.compile(
    r"(adafruit\w*|board|busio|digitalio|pwmio|neopixel|rpi_ws281x|pigpio|gpiod|wiringpi|periphery"
    r"|picamera2?|sense_hat|luma|w1thermsensor|pn532|py532lib|machine|utime|micropython)(\..*)?",
    re.IGNORECASE,
)


def is_hardware(module: str) -> bool:
    return bool(_OTHER_HARDWARE.fullmatch(module))


def why_missing(module: str) -> str:
    if is_hardware(module):
        return (
            f"The module '{module}' is for hardware that the mock does not have."
            " It has RPi.GPIO, gpiozero, lgpio, spidev, spi, and an LCD behind smbus and smbus2."
        )
    if module in _DRIVERS:  # A plain `pip install` of a driver would need a compiler.
        advice = f"Install it with: {pip_command('--no-deps', _DRIVERS[module])}"
    else:
        advice = f"Put its file beside your script, or install it with: {pip_command('PACKAGE')}"
    return f"No module named '{module}'. {advice}"


class _InstallHint:
    """The last finder to be asked."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in _DRIVERS or is_hardware(name):
            raise ModuleNotFoundError(why_missing(name), name=name)


@contextmanager
def importing(own: Mapping[str, ModuleType]) -> Iterator[dict[str, ModuleType]]:
    """Swap `own` in. Afterwards, what is given also holds the new modules that depend on them."""
    theirs = _take_out([name for name in [*sys.modules] if name in own or _is_library(name)])
    earlier, mine, hint = {*sys.modules}, dict(own), _InstallHint()
    sys.modules.update(own)
    sys.meta_path.append(hint)
    try:
        yield mine
    finally:
        sys.meta_path.remove(hint)
        mine.update(_take_out(_dependants({*sys.modules} - earlier, own)))
        sys.modules.update(theirs)


def _is_library(name: str) -> bool:
    return name.partition(".")[0] in _LIBRARIES


def _dependants(new: Collection[str], own: Collection[str]) -> set[str]:
    bound = {name for name in new if name in own or _is_library(name)}
    others = [name for name in new if name.partition(".")[0] not in ("companion", "gpiozero")]
    while more := {name for name in others if name not in bound and _holds(name, bound)}:
        bound |= more
    return bound


def _holds(name: str, bound: Collection[str]) -> bool:
    for value in [*getattr(sys.modules[name], "__dict__", {}).values()]:
        # By type alone: asking a lazy object anything could wake it.
        kind = type(value)
        if issubclass(kind, ModuleType):
            home = value.__name__
        else:
            home = value.__module__ if issubclass(kind, type | type(_holds)) else kind.__module__
        if home in bound or issubclass(kind, Device):
            return True
    return False


def _take_out(names: Collection[str]) -> dict[str, ModuleType]:
    for name in names:  # Or `from package import module` would still find it.
        package, _, child = name.rpartition(".")
        if package in sys.modules and package not in names:
            vars(sys.modules[package]).pop(child, None)
    return {name: sys.modules.pop(name) for name in names}
