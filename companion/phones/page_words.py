"""The page's own words, from the same catalogue as the screen's."""

from companion.words import _


def page_words() -> dict[str, str]:
    return {"title": _("Jungle Companion")}
