"""One line of text in any script: our own font where it has the letters, else the system's."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import pygame
from bidi import get_display
from font_source_sans_pro import font_files_ttf
from pygame import Font, Surface

_OWN: str = font_files_ttf["SourceSansProBold"]
_NO_SUCH_LETTER = "\uffff"
# Scripts whose letters join or change places, by their Unicode name and their ISO 15924 code.
_SHAPED = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "THAI": "Thai",
    "KHMER": "Khmr",
    "MYANMAR": "Mymr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "KANNADA": "Knda",
    "MALAYALAM": "Mlym",
}
_RIGHT_TO_LEFT = ("Arab", "Hebr")
_LEFT_TO_RIGHT_MARK = "\u200e"
_BEFORE_PUNCTUATION = re.compile(r"(?=[,.:;!?·–—()«»])")


@lru_cache(maxsize=64)
def _font(path: str, size: int, script: str | None = None) -> Font:
    if not pygame.font.get_init():
        pygame.font.init()
    # Open fonts do not outlive pygame.quit().
    pygame.register_quit(_font.cache_clear)
    font = Font(path, size)
    if script:
        font.set_script(script)
    if script in _RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _has(path: str, letter: str) -> bool:
    try:
        glyph, missing = _font(path, 96).metrics(letter + _NO_SUCH_LETTER)
    except (OSError, pygame.error):
        return False
    return glyph not in (None, missing)


@lru_cache(maxsize=1)
def _system_fonts() -> list[str]:
    names = sorted(pygame.font.get_fonts(), key=lambda n: ("sans" not in n, "mono" in n, n))
    paths = (pygame.font.match_font(name, bold=True) for name in names)
    # pygame lists its own font too, which has a few letters of many scripts and cannot join them.
    return [path for path in paths if path and Path(path).name != pygame.font.get_default_font()]


@lru_cache(maxsize=4096)
def _path_for(letters: str) -> str | None:
    """The first font that has them all."""
    if all(_has(_OWN, letter) for letter in letters):
        return _OWN
    return next((path for path in _system_fonts() if all(_has(path, x) for x in letters)), None)


def _is_combining(letter: str) -> bool:
    """An accent or a joiner, which goes with the letter before it."""
    return unicodedata.category(letter) in ("Mn", "Cf")


def _split_by_script(text: str) -> list[tuple[str | None, str]]:
    """The text, cut wherever the shaped script changes."""
    scripts: list[str | None] = []
    for letter in text:
        script = _SHAPED.get(unicodedata.name(letter, "").partition(" ")[0])
        if unicodedata.bidirectional(letter) in ("AN", "EN"):
            script = None  # Numbers run from left to right in every script.
        scripts.append(scripts[-1] if scripts and _is_combining(letter) else script)
    groups = groupby(zip(scripts, text, strict=True), key=lambda pair: pair[0])
    return [(script, "".join(letter for _, letter in group)) for script, group in groups]


def _as_seen(text: str) -> str:
    """The letters from the left. Our sentences run that way, so their punctuation ends a name."""
    marked = _BEFORE_PUNCTUATION.sub(_LEFT_TO_RIGHT_MARK, text)
    shown: str = get_display(marked, base_dir="L")
    return shown.replace(_LEFT_TO_RIGHT_MARK, "")


@lru_cache(maxsize=1024)
def _pieces(text: str) -> list[tuple[str, str | None, str]]:
    """Each piece's font file, script and letters, from the left."""
    pieces: list[tuple[str, str | None, str]] = []
    for script, stretch in _split_by_script(_as_seen(text)):
        if script in _RIGHT_TO_LEFT:
            # The font joins a word's letters in the order of writing, and turns them itself.
            stretch = get_display(stretch)
        if script:
            # Letters join only within one font, so a word is never shared between two.
            letters = "".join(sorted({letter for letter in stretch if not _is_combining(letter)}))
            pieces.append((_path_for(letters) or _path_for(stretch[0]) or _OWN, script, stretch))
            continue
        for at, letter in enumerate(stretch):
            path = _path_for(letter) or _OWN
            if at and (path == pieces[-1][0] or _is_combining(letter)):
                pieces[-1] = (pieces[-1][0], None, pieces[-1][2] + letter)
            else:
                pieces.append((path, None, letter))
    return pieces


def _runs(text: str, size: int) -> list[tuple[Font, str]]:
    return [(_font(path, size, script), letters) for path, script, letters in _pieces(text)]


def line_width(text: str, size: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size))


def write_line(surface: Surface, text: str, size: int, colour: str, x: int, baseline: int) -> None:
    for font, run in _runs(text, size):
        if width := font.size(run)[0]:
            surface.blit(font.render(run, True, colour), (x, baseline - font.get_ascent()))
            x += width
