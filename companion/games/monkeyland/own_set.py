"""Reading an owner's own fruits."""

import re
from pathlib import Path

from companion.core.errors import CompanionError
from companion.files.spreadsheets import hyphenated, read_rows
from companion.files.text import blame
from companion.games.monkeyland.rules.pieces import FRUITS, all_pieces, any_token

MAX_FRUIT_NAME = 30
MAX_PICTURE_BYTES = 20_000_000
_PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".svg")
_FILE_NAME = re.compile(r"\.(png|jpe?g|svg|gif|webp|bmp|heic|avif|tiff?)$", re.IGNORECASE)


def load_fruits(path: Path) -> tuple[tuple[str, ...], dict[str, Path]]:
    fruits: dict[str, Path | None] = {}
    for where, (name, picture) in read_rows(path, ("fruit", "picture"), {"picture": _FILE_NAME}):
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


def _find_picture(folder: Path, name: str) -> Path:
    from companion.files.pictures import load_picture  # Slow to import, and seldom needed.

    picture = folder / name.replace("\\", "/")
    if picture.suffix.casefold() not in _PICTURE_KINDS:
        raise CompanionError(f"The picture '{name[:80]}' must be a PNG, JPEG or SVG file.")
    try:
        if not picture.exists():  # Windows and macOS let people ignore case. A Pi does not.
            alike = (p for p in picture.parent.iterdir() if p.name.lower() == picture.name.lower())
            picture = next(alike, picture)
        size = picture.stat().st_size
    except OSError as error:
        raise CompanionError(f"The picture {picture} cannot be read: {error.strerror}.") from error
    if size > MAX_PICTURE_BYTES:
        raise CompanionError(f"The picture {picture} is larger than the limit of 20 MB.")
    load_picture(picture)
    return picture


OWN_SET = load_fruits
