"""Reading files as people and their editors save them."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from companion.core.errors import CompanionError

MAX_FILE_BYTES = 1_000_000
UNICODE = ("utf_8", "utf_16")
_GUARDED = {".sqlite3": "a database", ".table": "a table script", ".toml": "a settings file"}


def read_text(path: Path, encodings: Sequence[str] = UNICODE) -> str:
    """The text in the first encoding that fits, with plain newlines and no byte-order mark."""
    from charset_normalizer import from_bytes  # Slow to load, and most commands read no file.

    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CompanionError(f"{path}: cannot be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise CompanionError(f"{path}:1: the file is larger than the limit of 1 MB.")
    # How odd a reading looks must not count: a short list of names looks odd in any encoding.
    readings = from_bytes(data, cp_isolation=[*encodings], threshold=math.inf)
    if not readings:
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise CompanionError(f"{path}:{line}: this is not UTF-8. Save it as UTF-8.")
    text = str(min(readings, key=lambda reading: encodings.index(reading.encoding)))
    if "\0" in text:
        raise CompanionError(f"{path}:1: this is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def refuse_guarded(path: Path) -> None:
    """A slip of the hand must not replace these with some output."""
    if path.suffix.casefold() in _GUARDED and path.exists():
        raise CompanionError(f"{path} is {_GUARDED[path.suffix.casefold()]}. Name a new file.")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CompanionError(f"{path}: cannot take the results: {error.strerror}.") from error


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Open a file for output. What was there stays until the new one is whole."""
    try:
        refuse_guarded(path)
        is_device = path.exists() and not path.is_file()  # Such as /dev/stdout.
        with path.open("wb") if is_device else _replacing(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        raise CompanionError(f"{path}: cannot be written: {error.strerror}.") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    unfinished = path.with_name(f".companion-{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            yield file
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write_csv(path: Path, text: str) -> None:
    """With a byte-order mark, without which Excel misreads names that are not ASCII."""
    with writing(path) as file:
        file.write(text.encode("utf-8-sig"))


@contextmanager
def blame(where: str) -> Iterator[None]:
    """Put `FILE:LINE` before the message of any CompanionError."""
    try:
        yield
    except CompanionError as error:
        raise CompanionError(f"{where}: {error}") from None
