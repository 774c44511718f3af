"""Text that runs from right to left."""

import re
import unicodedata

_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_overrides(text: str) -> str:
    """Drops the unseen marks that turn the text after them round."""
    return _OVERRIDES.sub("", text)


def runs_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
