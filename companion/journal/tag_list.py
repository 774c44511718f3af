"""Tags as a CSV file, so that a new SD card needs no new enrolment."""

import re
from collections.abc import Collection, Mapping
from functools import reduce
from operator import xor
from pathlib import Path

from companion.core.errors import CompanionError, one_of
from companion.files.spreadsheets import read_rows, to_csv
from companion.files.text import blame
from companion.sensing.uids import is_random, listed_uid, parse_uid

_COLUMNS = ("piece", "uid")


def to_tag_list(uids: Mapping[str, str]) -> str:
    return to_csv(_COLUMNS, ((piece, listed_uid(uid)) for piece, uid in uids.items()))


def read_tag_list(path: Path, pieces: Collection[str]) -> dict[str, str]:
    """From piece to UID."""
    uids: dict[str, str] = {}
    for where, (name, text) in read_rows(path, _COLUMNS):
        with blame(where):
            piece, uid = one_of(name, pieces, "piece"), parse_uid(_without_check_byte(text))
            if is_random(uid):
                raise CompanionError(f"{text} is a random UID, as phones give. Use a sticker.")
            if uids.get(piece, uid) != uid:
                raise CompanionError(f"{piece} is listed with two different tags.")
            if owners := [other for other in uids if uids[other] == uid and other != piece]:
                raise CompanionError(f"The tag {text} is listed for both {owners[0]} and {piece}.")
            uids[piece] = uid
    if not uids:
        raise CompanionError(f"{path}: there are no tags in it. Its columns are: piece, uid.")
    return uids


def _without_check_byte(text: str) -> str:
    """The `mfrc522` package gives four bytes and their XOR, as hex or as one decimal number."""
    digits = re.sub(r"[\s:-]", "", text).upper().removeprefix("0X")
    if re.fullmatch(r"[0-9]{11,13}", text):
        digits = f"{int(text):010X}"
    elif re.fullmatch(r"[0-9]+", text):  # Ten digits may be hex or decimal.
        return text
    checked = re.fullmatch(r"[0-9A-F]{10}", digits) and not reduce(xor, bytes.fromhex(digits))
    return digits[:8] if checked else text


def clashes(listed: Mapping[str, str], enrolled: Mapping[str, str]) -> list[str]:
    """The pieces that would lose their present tag. `enrolled` is from UID to piece."""
    owners = {uid: piece for piece, uid in listed.items()}
    return [
        piece
        for uid, piece in enrolled.items()
        if listed.get(piece, uid) != uid or owners.get(uid, piece) != piece
    ]
