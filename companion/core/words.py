"""Translation. Every word that players see or hear passes through `_` or `ngettext`.

Call them at the moment of use, since the language can change. A constant holds English, marked with
`N_`, and goes through `_` where it is shown.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce

from companion.locale import catalogue

# The name of the setting, and of the script heading.
LANGUAGE = "language"
ENGLISH = "en"
# Each by its own name, which is never translated.
LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "ru": "Русский",
}

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _language.get()


def language_in(settings: Mapping[str, object]) -> str:
    code = str(settings.get(LANGUAGE))
    return code if code in LANGUAGES else ENGLISH


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Translate into that language inside the block, on this thread only."""
    before = _language.set(code)
    try:
        yield
    finally:
        _language.reset(before)


def _(message: str) -> str:
    # To gettext, the empty message is the catalogue's header.
    return message and catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For English words that other languages say in more than one way."""
    return catalogue(language()).pgettext(context, message)


def joined(pair: str, words: Iterable[str]) -> str:
    """All the words, two at a time, in a pattern such as "{one} or {other}"."""
    return reduce(lambda one, other: pair.format(one=one, other=other), words)


def listed(names: Sequence[str]) -> str:
    """As in "Ana, Bo and Cy"."""
    return joined(_("{one} and {other}"), filter(None, (", ".join(names[:-1]), names[-1])))


def N_(message: str) -> str:
    """Mark a message for the catalogues, and leave it in English."""
    return message
