"""UIDs as people type them."""

import re

from companion.core.errors import CompanionError


def parse_uid(text: str) -> str:
    """Upper-case hex, from hex with or without colons, dashes or spaces."""
    uid = re.sub(r"[\s:-]", "", text).upper().removeprefix("0X")
    if not re.fullmatch(r"[0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20}", uid):
        raise CompanionError(
            f"'{text[:40]}' is not a UID. A UID is 4, 7 or 10 bytes of hex, like 04:A1:B2:C3."
        )
    return uid


def is_random(uid: str) -> bool:
    """Phones and some bank cards make up a new four-byte UID, beginning 08, for every tap."""
    return len(uid) == 8 and uid.startswith("08")
