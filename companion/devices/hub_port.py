"""Finding and opening the hub's serial port, with errors that say what to do."""

import errno
import sys

from serial import Serial
from serial.tools import list_ports

from companion.core.errors import CompanionError

# What pyserial raises when a port vanishes. Its own SerialException is an OSError.
if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)

MICROPYTHON_ON_A_PICO = (0x2E8A, 0x0005)
INSTALL_MICROPYTHON = (
    "If MicroPython is not on the Pico yet, hold its BOOTSEL button while you plug it in, and copy"
    " the .uf2 file for your board from https://micropython.org/download/ to the new drive."
)
# USB ignores the rate, except that 1200 sends a Pico to its bootloader.
_BAUD = 115_200
_READ_SECONDS = 0.02
_WRITE_SECONDS = 0.5
_LONGEST_READ = 4096


def picos() -> list[str]:
    ports = list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_ON_A_PICO)


def find_port(named: str | None) -> str:
    """The named port, or else the one Pico's. The search opens nothing."""
    if named:
        return named
    if not (found := picos()):
        raise CompanionError(
            "No hub is plugged in. Connect the Pico by a USB cable that carries data."
            f" {INSTALL_MICROPYTHON} Then run `companion flash`."
        )
    if len(found) > 1:
        raise CompanionError(
            f"Several Picos are plugged in: {', '.join(found)}."
            f' Unplug the others, or name the hub in the table file: hub_port = "{found[0]}".'
        )
    return found[0]


def open_port(name: str) -> Serial:
    try:
        return Serial(
            name, _BAUD, timeout=_READ_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except (*PORT_ERRORS, ValueError) as error:
        raise CompanionError(f"The hub's port {name} {_why_not(error)}") from error


def read_some(port: Serial) -> bytes:
    """What has arrived, after a short wait if that is nothing."""
    return port.read(min(port.in_waiting, _LONGEST_READ) or 1)


def _why_not(error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives the cause only as text.
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return "does not exist. Plug the Pico in, or correct hub_port in the table file."
    if code == errno.EACCES:
        return "is not yours to use. Run `sudo adduser $USER dialout` and log in again."
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):
        return "is in use. Close the other program, such as Thonny or another companion."
    return f"cannot be opened: {error}. Check hub_port in the table file."
