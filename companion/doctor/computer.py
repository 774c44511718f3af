"""What a bug report says of the computer: its software and its board."""

import os
import platform
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from companion import __version__
from companion.devices.gpio import MODEL_FILE, pi_5_gpio_chip

_LIBRARIES = (
    "pygame-ce",
    "gpiozero",
    "lgpio",
    "rpi-lgpio",
    "RPi.GPIO",
    "spidev",
    "mfrc522",
    "pyserial",
    "pyscard",
)
_DEVICES = ("gpiochip*", "spidev*", "ttyACM*", "dri/card*", "snd/pcm*p")


def versions() -> Iterator[str]:
    yield f"Jungle Companion {__version__}"
    yield f"Python {platform.python_version()}, {sys.maxsize.bit_length() + 1}-bit"
    for library in _LIBRARIES:
        try:
            yield f"{library} {metadata.version(library)}"
        except metadata.PackageNotFoundError:
            yield f"{library} is not installed"


def board() -> Iterator[str]:
    with suppress(OSError):
        yield MODEL_FILE.read_text(errors="replace").rstrip("\0")
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    yield f"{platform.system()} {platform.release()} on {platform.machine()}"
    if (chip := pi_5_gpio_chip()) is not None:
        yield f"The header is gpiochip{chip}."
    for pattern in _DEVICES:
        for device in sorted(Path("/dev").glob(pattern)):
            yield f"{device}{'' if os.access(device, os.R_OK | os.W_OK) else ': no permission'}"
