"""UIDs as other tools print them: reversed, in decimal, or cut short."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache, reduce
from operator import xor

from companion.sensing.uids import TYPED

_CASCADE_MARK = b"\x88"
_NXP = "04"


class Form(Enum):
    REVERSED = auto()
    DECIMAL = auto()
    CUT = auto()


@lru_cache(maxsize=128)
def forms_of(uid: str) -> Mapping[str, Form]:
    """What a tag list may hold in place of this UID."""
    if uid.startswith(TYPED):
        return {}
    whole = bytes.fromhex(uid)
    cuts = [_CASCADE_MARK + whole[:3], whole[:4]] if len(whole) > 4 else []
    forms: dict[str, Form] = {}
    for part in (*cuts, whole):
        for order in (part, part[::-1]):
            forms |= dict.fromkeys(_in_decimal(order), Form.DECIMAL)
            forms[order.hex().upper()] = Form.REVERSED if part is whole else Form.CUT
    del forms[uid]
    return forms


def _in_decimal(data: bytes) -> Iterator[str]:
    for width in (0, 8, 10, 14, 20):
        digits = str(int.from_bytes(data)).zfill(width)
        yield from (digits, TYPED + digits)


def without_check_byte(text: str) -> str:
    """The `mfrc522` package gives four bytes and their XOR, as hex or as one decimal number."""
    digits = re.sub(r"[\s:-]", "", text).upper().removeprefix("0X")
    if re.fullmatch(r"[0-9]{11,13}", text):
        digits = f"{int(text):010X}"
    elif re.fullmatch(r"[0-9]+", text):  # Ten digits may be hex or decimal.
        return text
    checked = re.fullmatch(r"[0-9A-F]{10}", digits) and not reduce(xor, bytes.fromhex(digits))
    return digits[:8] if checked else text


def suspects(uids: Mapping[str, str]) -> dict[Form, list[str]]:
    """The pieces whose listed UID looks miswritten, as far as a list alone can show."""
    # One UID may have no letter by chance. Most stickers begin with their maker's number.
    all_decimal = len(uids) > 1 and all(uid.isdigit() and uid[:2] != _NXP for uid in uids.values())
    found: dict[Form, list[str]] = {}
    for piece, uid in uids.items():
        if re.fullmatch(rf"88.{{6}}|.{{4}}{_NXP}88", uid) and not all_decimal:
            found.setdefault(Form.CUT, []).append(piece)
        elif re.fullmatch(rf"(?!{_NXP})(\w{{12}}|\w{{18}}){_NXP}", uid):
            found.setdefault(Form.REVERSED, []).append(piece)
        elif all_decimal:
            found.setdefault(Form.DECIMAL, []).append(piece)
    return found
