"""Reading an owner's own fruits."""

import re
from functools import partial
from pathlib import Path

from companion.core.errors import CompanionError
from companion.files.spreadsheets import hyphenated, read_rows
from companion.files.text import blame
from companion.games.monkeyland.rules.pieces import FRUITS, all_pieces, any_token

MAX_FRUIT_NAME = 30
MAX_PICTURE_BYTES = 20_000_000
_PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".svg")
# These cannot be shown. They are known so that the owner can be told.
_OTHER_KINDS = (".gif", ".webp", ".bmp", ".heic", ".avif", ".tif", ".tiff")
_HEADING = re.compile(
    r"(picture|pic|image|imagen|img|photo|foto|icon|file)s?|bild(er)?|картинка|фото", re.IGNORECASE
)


def load_fruits(path: Path) -> tuple[tuple[str, ...], dict[str, Path]]:
    fruits: dict[str, Path | None] = {}
    optional = {"picture": partial(_means_a_picture, path.parent)}
    for where, (name, picture) in read_rows(path, ("fruit", "picture"), optional):
        with blame(where):
            fruit = hyphenated(name)
            if not 0 < len(fruit) <= MAX_FRUIT_NAME or "#" in fruit or not fruit.isprintable():
                raise CompanionError(
                    f"A fruit's name has 1 to {MAX_FRUIT_NAME} printable characters and no '#'."
                )
            if len(fruits) == len(FRUITS):
                raise CompanionError(f"This is a ninth fruit. A set has exactly {len(FRUITS)}.")
            taken = {*all_pieces(tuple(fruits)), *map(any_token, fruits)}
            if taken & {*all_pieces((fruit,)), any_token(fruit)}:
                raise CompanionError(f"'{name}' has the same name as an earlier fruit or token.")
            fruits[fruit] = _find_picture(path.parent, picture) if picture else None
    if len(fruits) != len(FRUITS):
        raise CompanionError(f"{path}: a set has exactly {len(FRUITS)} fruits, not {len(fruits)}.")
    return tuple(fruits), {fruit: picture for fruit, picture in fruits.items() if picture}


def _means_a_picture(folder: Path, cell: str) -> bool:
    has_ending = cell.lower().endswith(_PICTURE_KINDS + _OTHER_KINDS)
    return has_ending or bool(_HEADING.fullmatch(cell) or _file_named(folder, cell))


def _file_named(folder: Path, name: str) -> Path | None:
    """Windows and macOS let people ignore case, and hide a file's ending. A Pi does neither."""
    wanted = folder / name.replace("\\", "/")
    try:
        if wanted.is_file():
            return wanted
        files = {file.name.lower(): file for file in wanted.parent.iterdir() if file.is_file()}
    except (OSError, ValueError):
        return None
    names = (wanted.name.lower() + ending for ending in ("", *_PICTURE_KINDS, *_OTHER_KINDS))
    return next((files[each] for each in names if each in files), None)


def _find_picture(folder: Path, name: str) -> Path:
    from companion.files.pictures import load_picture  # Slow to import, and seldom needed.

    picture = _file_named(folder, name)
    if picture is None:
        raise CompanionError(
            f"The picture '{name[:80]}' cannot be read: it was not found in {folder.resolve()}."
        )
    if picture.suffix.casefold() not in _PICTURE_KINDS:
        raise CompanionError(f"The picture '{picture.name}' must be a PNG, JPEG or SVG file.")
    if picture.stat().st_size > MAX_PICTURE_BYTES:
        raise CompanionError(f"The picture {picture} is larger than the limit of 20 MB.")
    load_picture(picture)
    return picture


OWN_SET = load_fruits
