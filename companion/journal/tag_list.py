"""Tags as a CSV file, so that a new SD card needs no new enrolment."""

import re
from collections.abc import Collection, Mapping
from functools import reduce
from operator import xor
from pathlib import Path

from companion.core.errors import CompanionError, one_of
from companion.files.spreadsheets import read_rows, to_csv
from companion.files.text import blame
from companion.sensing.uids import TYPED, UID_BYTES, is_random, listed_uid, parse_uid

_COLUMNS = ("piece", "uid")
# The two ways to keep a spreadsheet from taking a cell for a number: '0123 and ="0123".
_KEPT_AS_TEXT = re.compile(r"^(?:['\u2019](.*)|=\"(.*)\")$")
# A spreadsheet shows a long number as 3.14E+09, or keeps only its first 15 digits.
_ROUNDED = re.compile(
    rf"({TYPED}\s*)?[0-9]+([.,][0-9]+E[+-]?|E\+)[0-9]+|[1-9][0-9]{{14}}00+", re.IGNORECASE
)
# A whole number, as a spreadsheet may show it: 12,468,024 or 12.468.024,00 or 12468024.0
_NUMBER = re.compile(r"([1-9][0-9]{0,2}(?:[,.'\u2019\s][0-9]{3}){1,4}|[0-9]+)(?:[.,]0+)?")
# Some tools print a byte without its leading zero.
_BYTES = re.compile(r"((0x)?[0-9a-f]{1,2}[\s:,-]+){2,}(0x)?[0-9a-f]{1,2}", re.IGNORECASE)


def to_tag_list(uids: Mapping[str, str]) -> str:
    return to_csv(_COLUMNS, ((piece, listed_uid(uid)) for piece, uid in uids.items()))


def read_tag_list(path: Path, pieces: Collection[str]) -> dict[str, str]:
    """From piece to UID."""
    uids: dict[str, str] = {}
    for where, (name, text) in read_rows(path, _COLUMNS):
        with blame(where):
            piece, uid = one_of(name, pieces, "piece"), _read_uid(text)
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


def _read_uid(cell: str) -> str:
    """As spreadsheets and other tools leave it. No advice here leads to a tag that cannot be."""
    text = _KEPT_AS_TEXT.sub(r"\1\2", cell)
    if _ROUNDED.fullmatch(text):
        raise CompanionError(
            f"A spreadsheet has made '{text[:40]}' of this ID, and its digits are lost."
            " Make the column text, and enter the ID again. Or let the table learn the tag."
        )
    if number := _NUMBER.fullmatch(text):
        text = re.sub(r"\D", "", number[1])
    if _BYTES.fullmatch(text):
        parts = re.findall(r"(?:0x)?([0-9a-f]+)", text, re.IGNORECASE)
        text = _without_check_byte(":".join(part.zfill(2) for part in parts)).replace(":", "")
        if (count := len(text) // 2) not in UID_BYTES:
            raise CompanionError(
                f"'{cell[:40]}' has {count} bytes, and a UID has 4, 7, 8 or 10."
                f" If none is missing, write hex:{text[:40]}"
            )
        return text.upper()
    try:
        return parse_uid(_without_check_byte(text))
    except CompanionError as error:
        raise CompanionError(f"'{cell[:40]}' {_why_not(text)}") from error


def _digits(text: str) -> str:
    return re.sub(r"[\s:-]", "", text).upper().removeprefix("0X")


def _why_not(text: str) -> str:
    """Any text can be imported as typed, so that is advised only for what readers do type."""
    digits = _digits(re.sub(rf"(?i)^(hex:|{TYPED})", "", text))
    if whole := _with_zeros(digits):
        return f"seems to have lost the zeros in front, as numbers do. Write {whole}."
    if re.fullmatch(r"[0-9A-F]{10}|[0-9]{11,20}", digits):
        return f"is not a UID. If a reader types exactly this, write {TYPED}{digits}"
    if stranger := re.search(r"[^0-9A-F]", digits):
        cause = f"has '{stranger[0]}' in it, and a UID has only 0 to 9 and A to F."
    elif re.fullmatch(r"[0-9]{1,3}", digits):
        cause = "is too short for a UID. A comma in an ID cuts it short."
    else:
        cause = f"has {len(digits)} digits, and a UID has 8, 14, 16 or 20."
    return f"{cause} Enter the ID again, or let the table learn the tag."


def _with_zeros(digits: str) -> str | None:
    """What a number that is too short was most likely."""
    if re.fullmatch(r"[1-9]([0-9]{3,6}|[0-9]{8})", digits):
        typed = f"{TYPED}{digits.zfill(10)} for a reader that types ten digits"
        return f"{typed}, or else {listed_uid(digits.zfill(8))}" if len(digits) < 8 else typed
    # One digit short of the four or seven bytes that stickers have.
    if re.fullmatch(r"[1-9A-F]([0-9A-F]{6}|[0-9A-F]{12})", digits):
        return listed_uid(f"0{digits}")
    return None


def _without_check_byte(text: str) -> str:
    """The `mfrc522` package gives four bytes and their XOR, as hex or as one decimal number."""
    digits = _digits(text)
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
