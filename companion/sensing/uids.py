"""UIDs as people type them."""

import re

from companion.core.errors import CompanionError

UID_BYTES = (4, 7, 8, 10)
_UID = re.compile("|".join(f"[0-9A-F]{{{2 * count}}}" for count in UID_BYTES))
# Marks an ID from a reader that types, where it is no UID. It also keeps a spreadsheet's hands off.
TYPED = "typed:"
# Marks a UID of an unusual length in a list, where it would be taken for a slip of the hand.
_UNUSUAL = "hex:"


def typed_uid(text: str) -> str:
    """What stands for the UID of a tag that a reader typed. Any text will do."""
    is_uid = _UID.fullmatch(text) and not is_random(text)
    return text if is_uid else TYPED + text


def without_zeros(uid: str) -> str:
    """A typed number as a spreadsheet lists it. With eight digits left, it passes for a UID."""
    return typed_uid(uid.removeprefix(TYPED).lstrip("0")) if uid.startswith(f"{TYPED}0") else uid


def show_uid(uid: str, separator: str) -> str:
    return uid if uid.startswith(TYPED) else bytes.fromhex(uid).hex(separator).upper()


def listed_uid(uid: str) -> str:
    """As `parse_uid` reads it. With colons, or a spreadsheet would take 04E12345 for a number."""
    return show_uid(uid, ":") if uid.startswith(TYPED) or _UID.fullmatch(uid) else _UNUSUAL + uid


def parse_uid(text: str) -> str:
    """Upper-case hex, from hex with or without colons, dashes or spaces. Or a marked ID."""
    if unusual := re.fullmatch(rf"{_UNUSUAL}\s*((?:[0-9A-F]{{2}})+)", text.strip(), re.IGNORECASE):
        return unusual[1].upper()
    if typed := re.fullmatch(rf"{TYPED}\s*([!-~][ -~]*)", text.strip(), re.IGNORECASE):
        return typed_uid(typed[1].upper())
    uid = re.sub(r"[\s:-]", "", text).upper().removeprefix("0X")
    if not _UID.fullmatch(uid):
        raise CompanionError(
            f"'{text[:40]}' is not a UID. A UID is 4, 7, 8 or 10 bytes of hex, like 04:A1:B2:C3."
            f" For an ID that a reader typed, write {TYPED}{text.strip()[:40]}"
        )
    return uid


def is_random(uid: str) -> bool:
    """Phones and some bank cards make up a new four-byte UID, beginning 08, for every tap."""
    return len(uid) == 8 and uid.startswith("08")
