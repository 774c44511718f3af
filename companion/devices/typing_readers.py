"""Readers that type, as USB keyboards.

The window hears them all as one, and takes that for the slot. On Linux, a reader that the table
file names is read from its own device instead, so that two can be told apart.
"""

import errno
import os
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.core.clock import Clock
from companion.core.errors import CompanionError
from companion.devices.table_file import TableFile
from companion.portable.answers import EMPTY
from companion.sensing.keystrokes import ENTER, SHIFT
from companion.sensing.signals import Obstacle, Scan
from companion.sensing.typed_ids import Heard, TypedIds

# Cheap readers all bear one serial number, so only their sockets tell them apart.
BY_SOCKET = Path("/dev/input/by-path")
# From linux/input.h. An event is its time, its type, a key's code, and a value.
INPUT_EVENT = struct.Struct("llHHi")
_EV_KEY, _RELEASED, _PRESSED, _EVIOCGRAB = 1, 0, 1, 0x40044590
# Linux keeps only 64 events for us. With this type and code it says that it has dropped some.
_SYN_DROPPED = (0, 3)
# Runs of keys, by the code of the first.
_RUNS = {
    2: "1234567890-=",
    15: f"{ENTER}QWERTYUIOP[]{ENTER}",
    30: "ASDFGHJKL;'`",
    43: "\\ZXCVBNM,./",
    57: " ",
    71: "789-456+1230.",
    96: ENTER,
}
KEYS = {code: key for first, run in _RUNS.items() for code, key in enumerate(run, first)}
KEYS |= dict.fromkeys((42, 54, 58, 69), SHIFT)
_OBSTACLES = {errno.EACCES: Obstacle.NO_PERMISSION, errno.EBUSY: Obstacle.BUSY}


def keyboards() -> list[Path]:
    """One name for each. A newer udev gives a USB keyboard two."""
    names: dict[Path, Path] = {}
    for path in sorted(BY_SOCKET.glob("*-event-kbd")):
        names.setdefault(path.resolve(), path)
    return [*names.values()]


class KeyboardDevice:
    def __init__(self, path: Path, clock: Clock, *, grab: bool) -> None:
        """With `grab`, its keys reach no window or terminal."""
        self._path, self._clock, self._grab = path, clock, grab
        # One that is not grabbed may be a person's keyboard.
        self._ids = TypedIds(clock, None if grab else frozenset)
        self._file: int | None = None
        self.obstacle: Obstacle | None = None

    def scans(self) -> list[str]:
        began = self._clock.now
        heard = [self._take(*event) for event in self._events()]
        return [uid for uid in (*heard, self._ids.wait(began)) if isinstance(uid, str)]

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
        self._file = None
        self._ids.start_afresh()

    def _take(self, kind: int, code: int, value: int) -> str | Heard:
        if (kind, code) == _SYN_DROPPED:
            self._ids.lose_keys()
        elif (kind, value) == (_EV_KEY, _PRESSED) and code in KEYS:
            return self._ids.strike(KEYS[code])
        elif (kind, value) == (_EV_KEY, _RELEASED) and KEYS.get(code) == ENTER:
            self._ids.miss_enter()
        return Heard.NOTHING

    def _events(self) -> Iterator[tuple[int, int, int]]:
        try:
            file, self.obstacle = self._open(), None
            while data := os.read(file, INPUT_EVENT.size * 64):
                for *_time, kind, code, value in INPUT_EVENT.iter_unpack(data):
                    yield kind, code, value
        except BlockingIOError:
            pass
        except OSError as error:
            self.close()
            self.obstacle = _OBSTACLES.get(error.errno or 0, Obstacle.UNPLUGGED)

    def _open(self) -> int:
        import fcntl

        if self._file is None:
            self._file = os.open(self._path, os.O_RDONLY | os.O_NONBLOCK)
            if self._grab:
                fcntl.ioctl(self._file, _EVIOCGRAB, 1)
        return self._file


class TypingReaders:
    """`UsbReaders`. They never see a tag resting, so every poll is empty."""

    def __init__(self, table: TableFile, clock: Clock) -> None:
        if table.devices and sys.platform != "linux":
            raise CompanionError(
                "Only Linux can tell two readers that type apart."
                " Remove [devices] from the table file, or use PC/SC readers."
            )
        self._readers, self._clock = table.readers, clock
        self._devices = {
            reader: KeyboardDevice(BY_SOCKET / name, clock, grab=True)
            for reader, name in table.devices.items()
        }

    def look(self) -> tuple[dict[str, str | Obstacle], list[Scan]]:
        answers: dict[str, str | Obstacle] = dict.fromkeys(self._readers, EMPTY)
        scans = []
        for reader, device in self._devices.items():
            scans += [Scan(self._clock.now, reader, uid) for uid in device.scans()]
            answers[reader] = device.obstacle or EMPTY
        return answers, scans

    def close(self) -> None:
        for device in self._devices.values():
            device.close()
