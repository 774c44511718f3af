"""Drawing in layout units, so that one layout serves every screen."""

from pathlib import Path

import pygame
from pygame import Rect, Surface

from companion.screen.paint import pictures
from companion.screen.paint.box import Box, Point, between
from companion.screen.paint.colours import CREAM, INK, SHADE
from companion.screen.paint.lettering import lettering

# In layout units, the stage is never smaller than the first nor larger than the second.
SMALLEST_STAGE, LARGEST_STAGE = (1200, 720), (1360, 800)
ROUND = 1000
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.scale = min(surface.width / SMALLEST_STAGE[0], surface.height / SMALLEST_STAGE[1])
        self.whole = Box(0, 0, surface.width / self.scale, surface.height / self.scale)
        w, h = min(self.whole.w, LARGEST_STAGE[0]), min(self.whole.h, LARGEST_STAGE[1])
        self.stage = Box.around(self.whole.centre, w, h).inset(18, 16)

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def rect(self, box: Box) -> Rect:
        x, y = round(box.x * self.scale), round(box.y * self.scale)
        return Rect(x, y, self.pixels(box.w), self.pixels(box.h))

    def place(self, image: Surface, box: Box, align: float = MIDDLE) -> None:
        rect = self.rect(box)
        x = rect.x + round((rect.w - image.width) * align)
        self.surface.blit(image, (x, rect.y + (rect.h - image.height) // 2))

    def backdrop(self) -> None:
        self.surface.blit(pictures.backdrop(self.surface.size))

    def tint(self, colour: str) -> None:
        self.surface.blit(pictures.slab(self.surface.size, 0, colour, None, 0))

    def panel(
        self,
        box: Box,
        fill: str | None,
        edge: str | None = None,
        radius: float = 22,
        line: float = 3,
    ) -> None:
        size, thickness = self.rect(box).size, self.pixels(line) if edge else 0
        self.place(pictures.slab(size, self.pixels(radius), fill, edge, thickness), box)

    def plaque(self, box: Box, fill: str = CREAM, radius: float = 22) -> None:
        """A panel that stands out from the ground, outlined like the pictures."""
        self.panel(box.moved(0, 5), SHADE, radius=radius)
        self.panel(box, fill, INK, radius)

    def picture(self, source: str | Path, box: Box, opacity: float = 1) -> None:
        image = pictures.picture(source, self.rect(box).size)
        if opacity < 1:
            image = image.copy()
            image.fill((255, 255, 255, round(255 * opacity)), None, pygame.BLEND_RGBA_MULT)
        self.place(image, box)

    def text(
        self, text: str, box: Box, size: float, colour: str = INK, align: float = MIDDLE
    ) -> None:
        width, height = self.rect(box).size
        self.place(lettering(text, self.pixels(size), colour, width, height, align), box, align)

    def ring(self, box: Box, share: float, colour: str, line: float) -> None:
        side = self.rect(box.shaped()).w
        self.place(pictures.arc(side, round(share, 2), colour, self.pixels(line)), box)

    def arrow(self, start: Point, end: Point, colour: str, line: float = 26) -> None:
        dx, dy = (round((to - since) * self.scale) for since, to in zip(start, end, strict=True))
        image = pictures.arrow(dx, dy, self.pixels(line), colour)
        self.place(image, Box.around(between(start, end, 0.5), 0))
