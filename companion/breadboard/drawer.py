"""Where `companion mock` keeps its tags between runs: a file of each tag's bytes."""

from pathlib import Path
from threading import Lock

from companion.breadboard.rc522 import Rc522, blank_memory
from companion.core.errors import CompanionError


class Drawer:
    def __init__(self, folder: Path, reader: Rc522) -> None:
        self._folder, self._reader = folder, reader
        # Held here, as the reader forgets its tags when the script ends.
        self._memories: dict[str, bytearray] = {}
        self._stored: dict[str, bytes] = {}
        self._lock = Lock()

    def take_out(self, uid: str) -> None:
        """Gives the tag what it held in the last run."""
        file, memory = self._file(uid), self._reader.memory(uid)
        with self._lock:
            if uid in self._stored:
                return
            stored = file.read_bytes() if file.is_file() else bytes(memory)
            if len(stored) != len(memory):
                raise CompanionError(f"{file} is damaged. Delete it, or type /wipe.")
            memory[:] = self._stored[uid] = stored
            self._memories[uid] = memory

    def keep(self) -> None:
        """Stores the tags that have changed."""
        with self._lock:
            for uid, stored in self._stored.items():
                if (now := bytes(self._memories[uid])) != stored:
                    self._stored[uid] = now
                    self._store(self._file(uid), now)

    def wipe(self) -> None:
        with self._lock:
            for file in self._folder.glob("*.tag"):
                file.unlink()
            for uid in self._stored:
                self._memories[uid][:] = self._stored[uid] = bytes(blank_memory(uid).data)

    def _store(self, file: Path, memory: bytes) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            file.with_suffix(".new").write_bytes(memory)
            file.with_suffix(".new").replace(file)
        except OSError as error:
            raise CompanionError(f"The tag cannot be kept in {file}: {error.strerror}.") from error

    def _file(self, uid: str) -> Path:
        return self._folder / f"{uid}.tag"
