"""One line of text in any script: our own font where it has the letters, else the system's."""

import unicodedata
from functools import lru_cache

import pygame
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
    return [path for name in names if (path := pygame.font.match_font(name, bold=True))]


@lru_cache(maxsize=4096)
def _path_for(letter: str) -> str:
    if _has(_OWN, letter):
        return _OWN
    return next((path for path in _system_fonts() if _has(path, letter)), _OWN)


def _runs(text: str, size: int) -> list[tuple[Font, str]]:
    runs: list[tuple[Font, str]] = []
    for at, letter in enumerate(text):
        script = _SHAPED.get(unicodedata.name(letter, "").partition(" ")[0])
        font = _font(_path_for(letter), size, script)
        # A space that ended a right-to-left run would be drawn on its left.
        between = letter == " " and unicodedata.bidirectional(text[at + 1 : at + 2] or " ") in (
            "R",
            "AL",
        )
        if runs and (
            font is runs[-1][0] or between or unicodedata.category(letter) in ("Mn", "Cf")
        ):
            runs[-1] = (runs[-1][0], runs[-1][1] + letter)
        else:
            runs.append((font, letter))
    return runs


def line_width(text: str, size: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size))


def write_line(surface: Surface, text: str, size: int, colour: str, x: int, baseline: int) -> None:
    for font, run in _runs(text, size):
        if width := font.size(run)[0]:
            surface.blit(font.render(run, True, colour), (x, baseline - font.get_ascent()))
            x += width
