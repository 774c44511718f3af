"""UIDs as people type them."""

import re

from companion.core.errors import CompanionError

_UID = re.compile(r"[0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20}")
# Marks an ID from a reader that types, where it is no UID. It also keeps a spreadsheet's hands off.
TYPED = "typed:"


def typed_uid(text: str) -> str:
    """What stands for the UID of a tag that a reader typed. Any text will do."""
    is_uid = _UID.fullmatch(text) and not is_random(text)
    return text if is_uid else TYPED + text


def show_uid(uid: str, separator: str) -> str:
    return uid if uid.startswith(TYPED) else bytes.fromhex(uid).hex(separator).upper()


def parse_uid(text: str) -> str:
    """Upper-case hex, from hex with or without colons, dashes or spaces. Or a marked, typed ID."""
    if typed := re.fullmatch(rf"{TYPED}\s*([!-~][ -~]*)", text.strip(), re.IGNORECASE):
        return typed_uid(typed[1].upper())
    uid = re.sub(r"[\s:-]", "", text).upper().removeprefix("0X")
    if not _UID.fullmatch(uid):
        raise CompanionError(
            f"'{text[:40]}' is not a UID. A UID is 4, 7 or 10 bytes of hex, like 04:A1:B2:C3."
            f" For an ID that a reader typed, write {TYPED}{text.strip()[:40]}"
        )
    return uid


def is_random(uid: str) -> bool:
    """Phones and some bank cards make up a new four-byte UID, beginning 08, for every tap."""
    return len(uid) == 8 and uid.startswith("08")
