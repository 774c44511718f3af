"""All that a bug report needs, as text that can be posted in public."""

import os
import platform
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from companion import __version__
from companion.core.errors import CompanionError
from companion.devices.gpio import MODEL_FILE, pi_5_gpio_chip
from companion.devices.table_file import TableFile
from companion.doctor.log import crash_log, service_log
from companion.journal.archive import Archive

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


def bug_report(
    table: TableFile | None, readings: str, display: str, audio: list[str], data_folder: Path
) -> str:
    """`table` is None if its file cannot be read, and `readings` then says why."""
    try:
        with Archive(data_folder, _give_up) as stored:
            names = {name for match in stored.outcomes() for name in match.names}
        log = [*service_log()]
    except CompanionError:
        names, log = set(), ["Left out: the database cannot be read, so the names are not known."]
        audio = audio[:1]  # Only the driver: a speaker may be called after its owner.
    sections = {
        "Versions": versions(),
        "Board": board(),
        "Display": [display],
        "Audio": _without(names, audio),
        "Wiring": _without(names, _wiring(table)) if table else ["The table file cannot be read."],
        "Readings": _without(names, [readings]),
        "Crashes": _without(names, crash_log(data_folder)),
        "Log": _without(names, log),
    }
    return "\n".join("\n".join([f"== {title} ==", *lines, ""]) for title, lines in sections.items())


def _give_up(damage: str) -> None:
    raise CompanionError(damage)


def _wiring(table: TableFile) -> Iterator[str]:
    for key, value in vars(table).items():
        if isinstance(value, dict):
            yield from (f"{key}.{part} = {pin}" for part, pin in value.items())
        else:
            yield f"{key} = {sorted(value) if isinstance(value, frozenset) else value}"


def _without(names: Collection[str], lines: Iterable[str]) -> Iterator[str]:
    """The home folder goes too, as it is often called after a player."""
    home = re.compile(rf"{re.escape(str(Path.home()))}\b")
    # The longest first, or Ana would leave half of Ana Maria.
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # A player called Pi would be given away by "Raspberry [player]".
    name = re.compile(rf"(?<![a-z0-9])(?<!Raspberry )({any_name})(?![a-z0-9])", re.IGNORECASE)
    for line in lines:
        line = home.sub("~", line)
        yield name.sub("[player]", line) if names else line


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
