"""Text that never leaves its box: it wraps, then shrinks, and at last is cut short."""

import re
from bisect import bisect_right
from enum import IntEnum

import pygame
from pygame import Surface

from companion.screen.paint.cache import cached
from companion.screen.paint.fonts import line_width, write_line

LEADING = 1.15
# Smaller than this share of the size asked for, text is no use across a table.
SMALLEST = 0.66
# But a broken word is harder still to read.
SMALLEST_FOR_A_WHOLE_WORD = 0.5
_BREAKING_SPACE = re.compile(r"[^\S\N{NO-BREAK SPACE}]+")


class Text(IntEnum):
    """The sizes of text, in layout units."""

    CAPTION = 24
    SMALL = 28
    NOTE = 30
    BODY = 34
    LABEL = 36
    PROMPT = 40
    HEADING = 48
    TITLE = 54
    LOGO = 92


def _letters_that_fit(text: str, size: int, width: int, ending: str = "") -> int:
    lengths = range(1, len(text) + 1)
    return bisect_right(lengths, width, key=lambda n: line_width(text[:n] + ending, size))


def _wrap(text: str, size: int, width: int) -> list[str]:
    lines = []
    while line_width(text, size) > width and len(text) > 1:
        fits = max(1, _letters_that_fit(text, size, width))
        end = max(text.rfind(" ", 1, fits + 1), text.rfind("-", 1, fits) + 1) or fits
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text]


def _keeps_words(lines: list[str], text: str) -> bool:
    return " ".join(lines).replace("- ", "-") == text.replace("- ", "-")


def _smallest(text: str, size: int, width: int) -> int:
    usual, least = (max(1, round(size * share)) for share in (SMALLEST, SMALLEST_FOR_A_WHOLE_WORD))
    sizes = range(usual, least - 1, -1)
    return next((each for each in sizes if _keeps_words(_wrap(text, each, width), text)), usual)


def fit(text: str, size: int, width: int, height: int) -> tuple[int, list[str]]:
    """The size of the letters, and the lines."""
    largest = max(1, min(size, int(height / LEADING)))
    smallest = min(largest, _smallest(text, size, width))
    most_lines = len(text) if " " in text or "-" in text else 1  # A lone word is never broken.
    for size in (*range(largest, smallest, -2), smallest):
        room = max(1, min(int(height / (size * LEADING)), most_lines))
        lines = _wrap(text, size, width)
        if len(lines) <= room and _keeps_words(lines, text):
            break
    if len(lines) == 2 <= room:
        # Two even lines read better than a long one and a stray word.
        even = _wrap(text, size, min(width, line_width(text, size) * 3 // 5))
        lines = even if len(even) == 2 and _keeps_words(even, text) else lines
    if len(lines) > room:
        rest = text if room == 1 else " ".join(lines[room - 1 :]).replace("- ", "-")
        lines[room - 1 :] = [rest[: _letters_that_fit(rest, size, width, "…")].rstrip() + "…"]
    return size, lines


@cached
def lettering(text: str, size: int, colour: str, width: int, height: int, align: float) -> Surface:
    size, lines = fit(_BREAKING_SPACE.sub(" ", text).strip(), size, width, height)
    widths = [line_width(line, size) for line in lines]
    pitch = round(size * LEADING)
    # A little spare above and below, for accents and tails.
    spare = size // 6
    surface = Surface((max(1, *widths), pitch * len(lines) + 2 * spare), pygame.SRCALPHA)
    for number, (line, used) in enumerate(zip(lines, widths, strict=True)):
        baseline = spare + pitch * number + round(size * 0.9)
        write_line(surface, line, size, colour, round((surface.width - used) * align), baseline)
    return surface
