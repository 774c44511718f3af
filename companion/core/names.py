"""Players' names, in any script."""

import re
import unicodedata

from companion.core.errors import CompanionError
from companion.core.words import _

MAX_NAME_LENGTH = 60
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_overrides(text: str) -> str:
    """Drops the unseen marks that turn the text after them round."""
    return _OVERRIDES.sub("", text)


def runs_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def tidy_name(name: str) -> str:
    """One spelling for one name, whichever keyboard or editor it came from."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def check_name(typed: str) -> str:
    name = tidy_name(without_overrides(typed))
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise CompanionError(_("A player's name is empty."))
    if len(name) > MAX_NAME_LENGTH:
        words = _("The name '{start}…' is longer than {limit} characters.")
        raise CompanionError(words.format(start=name[:20], limit=MAX_NAME_LENGTH))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise CompanionError(_("The name {name} has a control character.").format(name=ascii(name)))
    return name
