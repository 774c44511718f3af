"""The sentences that a voice has recorded, kept so that they can be said again at once."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

MOST_BYTES = 100_000_000


class Recordings:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "speech"
        # Counted when first needed, and again whenever it seems too much.
        self._bytes: int | None = None

    def has(self, voice: str, sentence: str) -> bool:
        return self._path(voice, sentence).exists()

    def get(self, voice: str, sentence: str) -> bytes | None:
        path = self._path(voice, sentence)
        with suppress(OSError):
            checksum, _, sound = path.read_bytes().partition(b"\n")
            if checksum == _checksum(sound):
                with suppress(OSError):
                    path.touch()
                return sound
            path.unlink()  # A power cut has spoiled it.
        return None

    def keep(self, voice: str, sentence: str, sound: bytes) -> bool:
        """False if the disk refuses. Those that were used longest ago make way."""
        path = self._path(voice, sentence)
        part = path.with_suffix(".part")
        try:
            self._folder.mkdir(exist_ok=True)
            size = part.write_bytes(_checksum(sound) + b"\n" + sound)
            part.replace(path)
            if self._bytes is None or self._bytes + size > MOST_BYTES:
                self._bytes = self._trim()
            else:
                self._bytes += size
        except OSError:
            with suppress(OSError):
                part.unlink()
            return False
        return True

    def erase(self) -> None:
        """All of them, as a person may be in some by a name that they no longer have."""
        for path in self._folder.glob("*"):
            path.unlink(missing_ok=True)

    def _path(self, voice: str, sentence: str) -> Path:
        return self._folder / sha256(f"{voice} {sentence}".encode(errors="replace")).hexdigest()

    def _trim(self) -> int:
        """Leaves a tenth free, so as not to count again at once. Returns the size of the rest."""
        files = {path: path.stat() for path in self._folder.iterdir()}
        size = sum(stat.st_size for stat in files.values())
        for path in sorted(files, key=lambda path: files[path].st_mtime_ns):
            if size <= 0.9 * MOST_BYTES:
                break
            path.unlink()
            size -= files[path].st_size
        return size


def _checksum(sound: bytes) -> bytes:
    return b"%d" % crc32(sound)
