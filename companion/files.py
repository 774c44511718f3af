"""Reading files as people and their editors save them."""

import codecs
from pathlib import Path

from companion.errors import CompanionError

MAX_FILE_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """The text of a UTF-8 or UTF-16 file, with plain newlines and no byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CompanionError(f"{path}: cannot be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise CompanionError(f"{path}:1: the file is larger than the limit of 1 MB.")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CompanionError(f"{path}:{line}: this is not UTF-8. Save it as UTF-8.") from error
    if "\0" in text:
        raise CompanionError(f"{path}:1: this is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
