"""Reading an owner's own fruits and own Durian deck."""

import re
import unicodedata
from pathlib import Path

from companion.core.errors import CompanionError, one_of
from companion.files.spreadsheets import read_rows
from companion.files.text import blame
from companion.games.durian import cards
from companion.games.monkeyland.pieces import FRUITS, all_pieces, any_token
from companion.games.sets import Sets

MAX_FRUIT_NAME = 30
MAX_PICTURE_BYTES = 20_000_000
MAX_COPIES = 26
DECK_SIZES = range(10, 61)
_PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".svg")
_FACES = [
    *(
        f"{left}1-{right}{amount}"
        for left in cards.FRUITS
        for right in cards.FRUITS
        for amount in (2, 3)
        if left != right
    ),
    *cards.GORILLAS,
]


def load_sets(fruits: Path | None, deck: Path | None) -> Sets:
    custom = {"durian": load_deck(deck)} if deck else {}
    pictures = load_fruits(fruits) if fruits else {}
    if pictures:
        custom["monkeyland"] = tuple(pictures)
    return Sets(custom, {fruit: picture for fruit, picture in pictures.items() if picture})


def _hyphenated(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"[\s-]+", "-", text.casefold()))


def load_fruits(path: Path) -> dict[str, Path | None]:
    fruits: dict[str, Path | None] = {}
    for where, (name, picture) in read_rows(path, ("fruit", "picture")):
        with blame(where):
            fruit = _hyphenated(name)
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
    return fruits


def _find_picture(folder: Path, name: str) -> Path:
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
    return picture


def load_deck(path: Path) -> tuple[str, ...]:
    counts: dict[str, int] = {}
    for where, (card, copies) in read_rows(path, ("card", "copies")):
        with blame(where):
            face = one_of(_hyphenated(card), _FACES, "card")
            if face in counts:
                raise CompanionError(f"'{face}' is listed twice. Give it one row.")
            whole = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", copies)
            if not whole or int(whole[1]) > MAX_COPIES:
                raise CompanionError(
                    f"The column 'copies' needs a whole number from 0 to {MAX_COPIES}, "
                    f"not '{copies[:20]}'."
                )
            counts[face] = int(whole[1])
    deck = cards.build_deck(counts)
    if len(deck) not in DECK_SIZES:
        least, most = DECK_SIZES[0], DECK_SIZES[-1]
        raise CompanionError(f"{path}: a deck has {least} to {most} cards, not {len(deck)}.")
    return deck
