"""The catalogues, which `build_hook` compiles when the package is installed."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path


@cache
def catalogue(code: str) -> NullTranslations:
    compiled = Path(__file__).with_name(f"{code}.mo")
    if not compiled.exists():  # English has none.
        return NullTranslations()
    with compiled.open("rb") as file:
        return GNUTranslations(file)
