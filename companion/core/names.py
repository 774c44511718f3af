"""Players' names, in any script."""

import re
import unicodedata

from companion.core.errors import CompanionError
from companion.core.words import _

MAX_NAME_LENGTH = 60
# Letters and marks that draw nothing: fillers, variation selectors and the blank of Braille.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_overrides(text: str) -> str:
    """Drops the unseen marks that turn the text after them round."""
    return _OVERRIDES.sub("", text)


def runs_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def tidy_name(name: str) -> str:
    """One spelling for one name, whichever keyboard or editor it came from."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """Equal for names that are the same: case, width and unseen characters make no difference."""
    plain = _BLANKS.sub("", unicodedata.normalize("NFKD", name))
    seen = "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")
    return tidy_name(seen.casefold().replace("’", "'"))


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def check_name(typed: str) -> str:
    name = tidy_name(without_overrides(typed))
    if all(unicodedata.category(character) in ("Mn", "Me", "Zs") for character in name_key(name)):
        raise CompanionError(_("A player's name is empty."))
    if len(name) > MAX_NAME_LENGTH:
        words = _("The name '{start}…' is longer than {limit} characters.")
        raise CompanionError(words.format(start=name[:20], limit=MAX_NAME_LENGTH))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise CompanionError(_("The name {name} has a control character.").format(name=ascii(name)))
    return name
