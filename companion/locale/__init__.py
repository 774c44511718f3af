"""The catalogues. A wheel has them compiled. A checkout compiles each when it is first wanted."""

from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from zlib import crc32

FOLDER = Path(__file__).parent


@cache
def catalogue(code: str) -> NullTranslations:
    source, shipped = FOLDER / f"{code}.po", FOLDER / f"{code}.mo"
    if source.exists():
        return GNUTranslations(BytesIO(_compiled_once(source)))
    if shipped.exists():
        return GNUTranslations(BytesIO(shipped.read_bytes()))
    return NullTranslations()


def compiled(source: Path) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    output = BytesIO()
    write_mo(output, read_po(BytesIO(source.read_bytes()), abort_invalid=True))
    return output.getvalue()


def _compiled_once(source: Path) -> bytes:
    """Kept under its source's checksum, so never stale, and with its own, so never half written."""
    folder, name = source.with_name("__pycache__"), f"{source.stem}-{crc32(source.read_bytes())}"
    for kept in folder.glob(f"{name}-*.mo"):
        if kept.stem == f"{name}-{crc32(data := kept.read_bytes())}":
            return data
    data = compiled(source)
    with suppress(OSError):  # A read-only checkout compiles every time.
        folder.mkdir(exist_ok=True)
        (folder / f"{name}-{crc32(data)}.mo").write_bytes(data)
    return data
