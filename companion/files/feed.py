"""Lines for a listener that may be slow, late or gone. The writer never waits for it."""

import os
import sys
from pathlib import Path
from queue import SimpleQueue
from stat import S_ISREG
from threading import Thread
from typing import BinaryIO

from companion.core.errors import CompanionError
from companion.files.text import refuse_guarded

STANDARD_OUTPUT = Path("-")
_MOST_WAITING = 10_000
_LAST_CALL_SECONDS = 1


class Feed:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._offered = self._delivered = 0
        self._why = ""
        try:
            self._is_fifo = path != STANDARD_OUTPUT and path.is_fifo()
            # Opening a FIFO waits for its listener, so that is left to the thread.
            self._file = None if self._is_fifo else self._open()
        except OSError as error:
            raise CompanionError(f"{path}: cannot be written: {error.strerror}.") from error
        self._on_disk = self._file is not None and S_ISREG(os.fstat(self._file.fileno()).st_mode)
        self._thread = Thread(target=self._deliver, name="feed", daemon=True)
        self._thread.start()

    def send(self, line: str) -> None:
        self._offered += 1
        if self._thread.is_alive() and (self._on_disk or self._lines.qsize() < _MOST_WAITING):
            self._lines.put(f"{line}\n".encode())

    def close(self) -> None:
        """A file gets every line. A listener gets a moment more."""
        self._lines.put(b"")
        self._thread.join(None if self._on_disk else _LAST_CALL_SECONDS)
        if lost := self._offered - self._delivered:
            print(
                f"{self._path}: {lost} of {self._offered} lines were not taken{self._why}.",
                file=sys.stderr,
            )

    def _open(self) -> BinaryIO:
        """With no buffer, whose lock a blocked thread would hold as Python shuts down."""
        if self._path == STANDARD_OUTPUT:
            return open(1, "wb", buffering=0, closefd=False)
        refuse_guarded(self._path)
        return self._path.open("wb", buffering=0)

    def _deliver(self) -> None:
        while True:
            try:
                with self._file or self._open() as file:
                    for line in iter(self._lines.get, b""):
                        file.write(line)
                        self._delivered += 1
                return
            except OSError as error:
                self._why = f": {error.strerror}"
                # Another listener may come to a FIFO.
                if not (self._is_fifo and isinstance(error, BrokenPipeError)):
                    return
