"""A canvas for proofreading."""

from functools import cache
from itertools import combinations

import pygame

from companion.screen import Canvas
from companion.screen.paint.canvas import MIDDLE
from companion.screen.paint.fonts import line_width
from companion.screen.paint.lettering import LEADING, fit


@cache
def typeset(text, size, width, height):
    """The room that the letters take, and whether every word is whole."""
    size, lines = fit(text, size, width, height)
    whole = " ".join(lines).replace("- ", "-").split() == text.replace("- ", "-").split()
    # Less the blank above the first line and below the last.
    height = size * (LEADING * len(lines) - 0.3)
    return max(line_width(line, size) for line in lines), height, whole


class Proof(Canvas):
    """Notes where the texts go, and spends no time on pixels."""

    def __init__(self, surface, over=None, panels=0, rotation=0):
        super().__init__(surface, None, panels, rotation)
        self.texts = []

    def text(self, text, box, size, colour=None, align=MIDDLE):
        if text.strip():
            self.texts.append((text, box, size, align))

    def tint(self, colour):
        self.texts.clear()

    def _nothing(self, *args, **kwargs):
        pass

    backdrop = panel = plaque = picture = qr_code = ring = arrow = _nothing

    def faults(self):
        inked = []
        for text, box, size, align in self.texts:
            width, height, whole = typeset(text, self.pixels(size), *self.size(box))
            room = self.rect(box)
            ink = pygame.Rect(
                room.x + (room.w - width) * align, room.centery - height / 2, width, height
            )
            inked.append((text, ink))
            if not whole or not self.surface.get_rect().contains(ink):
                yield f"cut off: {text}"
        for (one, here), (other, there) in combinations(inked, 2):
            if here.colliderect(there) and one != other:  # The same text twice is its shadow.
                yield f"overlap: {one} / {other}"
