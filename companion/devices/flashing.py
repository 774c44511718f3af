"""Copying the hub's firmware to a Pico, with mpremote."""

import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.core.errors import CompanionError
from companion.core.installing import shipped
from companion.devices.hub_port import (
    INSTALL_MICROPYTHON,
    PORT_ERRORS,
    find_port,
    open_port,
    read_some,
)
from companion.portable.hub_lines import VERSION, LineParser

_COPY_SECONDS = 120
_BOOT_SECONDS = 15
_RETRY_SECONDS = 0.1

# Runs on the Pico first. A watchdog that has been started cannot be stopped, and would reset the
# Pico in mid-copy, so a timer feeds it. Older MicroPythons cannot say when USB is ready to write.
_PREPARE = """
import machine, os, sys
assert sys.implementation.version >= (1, 23), "MicroPython 1.23 or newer is needed"
watchdog = machine.WDT(timeout=8000)
feeder = machine.Timer(period=500, callback=lambda timer: watchdog.feed())
if "main.py" in os.listdir() and b"Jungle Companion hub" not in open("main.py", "rb").read(80):
    backup = "main.py.bak"
    while backup in os.listdir():
        backup += ".bak"
    os.rename("main.py", backup)
"""


def lay_out(folder: Path) -> list[Path]:
    """Fill a folder as the Pico's own must be. Gives its entries, with main.py last."""
    portable = Path(__file__).parents[1] / "portable"
    for source, target in (
        (shipped("firmware"), folder),
        (portable, folder / "companion" / "portable"),
    ):
        target.mkdir(parents=True, exist_ok=True)
        for file in source.glob("*.py"):
            shutil.copyfile(file, target / file.name)
    return sorted(folder.iterdir(), key=lambda entry: entry.name == "main.py")


def copy_firmware(port: str) -> None:
    """Copy, then restart the Pico."""
    open_port(port).close()  # Our reasons why it cannot be opened are clearer than mpremote's.
    with TemporaryDirectory() as folder:
        # Without `resume`, mpremote begins with a soft reset, which the watchdog outlives.
        prepare = ["connect", f"port:{port}", "resume", "exec", _PREPARE]
        copy = ["fs", "cp", "-r", *map(str, lay_out(Path(folder))), ":."]
        _mpremote(port, [*prepare, "+", *copy, "+", "reset"])


def await_hub(named: str | None) -> str:
    """Listen until the new firmware speaks, and say on which port: a restart may change it."""
    deadline, parser = time.monotonic() + _BOOT_SECONDS, LineParser()
    while time.monotonic() < deadline:
        time.sleep(_RETRY_SECONDS)
        with suppress(CompanionError, *PORT_ERRORS), open_port(name := find_port(named)) as port:
            while time.monotonic() < deadline:
                if any(line.version == VERSION for line in parser.feed(read_some(port))):
                    return name
    raise CompanionError(
        "The firmware was copied, but the hub does not answer. Unplug the Pico and plug it in"
        " again, then run `companion doctor`."
    )


def _mpremote(port: str, steps: list[str]) -> None:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "mpremote", *steps],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=_COPY_SECONDS,
        )
    except subprocess.TimeoutExpired:
        cause = "it stopped answering"
    else:
        if done.returncode == 0:
            return
        cause = done.stdout.strip().rpartition("\n")[2]
    raise CompanionError(
        f"The firmware could not be copied to {port} ({cause}). Unplug the Pico, plug it in and"
        f" try again. {INSTALL_MICROPYTHON}"
    )
