"""Drawing in layout units, so that one layout serves every screen.

A canvas only records its strokes. `paint` then draws those that differ from the last frame's.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec

import pygame
from pygame import Rect, Surface

from companion.art.colours import CREAM, INK
from companion.screen.paint import pictures
from companion.screen.paint.box import Box, Point, between
from companion.screen.paint.lettering import lettering
from companion.screen.paint.turning import (
    Stroke,
    turned_point,
    turned_rect,
    turned_size,
    turned_strokes,
)

# The limits of the area that scenes draw in, in layout units.
SMALLEST_SAFE_AREA, LARGEST_SAFE_AREA = (1200, 720), (1360, 800)
# The smallest size of a panel beside the game, such as the Inside view.
PANEL = (960, 1215)
ROUND = 1000
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0

# What a part of the picture depends on, and its strokes.
_Part = tuple[object, list[Stroke]]
P = ParamSpec("P")


def shared_screen(panels: int) -> tuple[int, int]:
    """The smallest size of the game with so many panels beside it."""
    return SMALLEST_SAFE_AREA[0] + panels * PANEL[0], PANEL[1]


def _recorded(
    make: Callable[Concatenate["Canvas", P], Stroke],
) -> Callable[Concatenate["Canvas", P], None]:
    """Record the stroke that `make` gives, or reuse the last frame's for the same call."""

    @wraps(make)
    def record(canvas: "Canvas", /, *args: P.args, **kwargs: P.kwargs) -> None:
        call = (make, args, *kwargs.items()) if kwargs else (make, args)
        stroke = canvas._calls[call] = canvas._last_calls.get(call) or make(canvas, *args, **kwargs)
        canvas._strokes.append(stroke)

    return record


class Canvas:
    def __init__(
        self,
        surface: Surface,
        over: "Canvas | None" = None,
        panels: int = 0,
        rotation: int = 0,
    ) -> None:
        """`over` is what the surface shows now, if known. `panels` share it with the game."""
        least = shared_screen(panels) if panels else SMALLEST_SAFE_AREA
        self.surface, self._rotation = surface, rotation
        # In pixels, the right way up.
        self._size = width, height = turned_size(surface.size, rotation)
        self._fit = self._size, least, rotation
        over = over if over and over._fit == self._fit else None
        self._strokes: list[Stroke] = []
        self._calls: dict[Hashable, Stroke] = {}
        self._last_strokes: list[Stroke] = over._strokes if over else []
        self._last_calls: dict[Hashable, Stroke] = over._calls if over else {}
        self._parts: dict[Hashable, _Part] = {}
        self._last_parts: dict[Hashable, _Part] = over._parts if over else {}
        self.scale = min(width / least[0], height / least[1])
        self.whole = Box(0, 0, width / self.scale, height / self.scale)
        w, h = min(self.whole.w, LARGEST_SAFE_AREA[0]), min(self.whole.h, LARGEST_SAFE_AREA[1])
        self.safe_area = Box.around(self.whole.centre, w, h).inset(18, 16)

    def paint(self) -> bool:
        """Returns whether the surface has changed."""
        if self._strokes == self._last_strokes:
            return False
        changed = Rect((0, 0), self._size)
        if changes := set(self._strokes).symmetric_difference(self._last_strokes):
            first, *others = (Rect(corner, image.size) for image, corner in changes)
            changed = first.unionall(others)
        strokes, size, rotation = self._strokes, self._size, self._rotation
        if rotation:
            touched = [s for s in strokes if changed.colliderect(s[1], s[0].size)]
            strokes = turned_strokes(touched, size, rotation)
        self.surface.set_clip(turned_rect(changed, size, rotation))
        self.surface.blits(strokes, doreturn=False)
        self.surface.set_clip(None)
        return True

    def forget_surface(self) -> None:
        """The window has lost its pixels, so the next canvas must paint them all."""
        self._strokes = []

    def part(self, name: Hashable, inputs: object, draw: Callable[[], None]) -> None:
        """Skip `draw`, which must do nothing but draw, while `inputs` are as in the last frame."""
        start, last = len(self._strokes), self._last_parts.get(name)
        if last and last[0] == inputs:
            self._strokes += last[1]
        else:
            draw()
        self._parts[name] = inputs, self._strokes[start:]

    def point_at(self, pixel: Point) -> Point:
        """The place in the layout that a pixel of the surface shows."""
        x, y = turned_point(pixel, self.surface.size, -self._rotation % 360)
        return x / self.scale, y / self.scale

    def pixels(self, length: float) -> int:
        return round(length * self.scale) or 1

    def size(self, box: Box) -> tuple[int, int]:
        w, h = round(box.w * self.scale), round(box.h * self.scale)
        return w if w > 0 else 1, h if h > 0 else 1

    def rect(self, box: Box) -> Rect:
        return Rect((round(box.x * self.scale), round(box.y * self.scale)), self.size(box))

    def _place(self, image: Surface, box: Box, align: float = MIDDLE) -> Stroke:
        (x, y, w, h), (used_w, used_h), scale = box, image.size, self.scale
        left = round((x + w * align) * scale - used_w * align)
        return image, (left, round((y + h / 2) * scale - used_h / 2))

    @contextmanager
    def zoomed(self, box: Box, across: float, down: float | None = None) -> Iterator[None]:
        """Stretch what is drawn inside about the box's centre: far quicker than a new rendering."""
        start, down = len(self._strokes), across if down is None else down
        yield
        if across != 1 or down != 1:
            middle_x, middle_y = self.rect(box).center
            for n, (image, (x, y)) in enumerate(self._strokes[start:], start):
                left, top = middle_x + (x - middle_x) * across, middle_y + (y - middle_y) * down
                stretched = pygame.transform.smoothscale_by(image, (across, down))
                self._strokes[n] = stretched, (round(left), round(top))

    @contextmanager
    def upside_down(self, box: Box) -> Iterator[None]:
        """Turn what is drawn inside about the box's centre."""
        start, (x, y) = len(self._strokes), self.rect(box).center
        yield
        self._strokes[start:] = turned_strokes(self._strokes[start:], (2 * x, 2 * y), 180)

    def backdrop(self) -> None:
        self._strokes.append((pictures.backdrop(self._size), (0, 0)))

    def tint(self, colour: str) -> None:
        self._strokes.append((pictures.panel(self._size, 0, colour, None, 0), (0, 0)))

    @_recorded
    def panel(
        self,
        box: Box,
        fill: str | None,
        edge: str | None = None,
        radius: float = 22,
        line: float = 3,
    ) -> Stroke:
        size, thickness = self.size(box), self.pixels(line) if edge else 0
        return self._place(pictures.panel(size, self.pixels(radius), fill, edge, thickness), box)

    @_recorded
    def plaque(self, box: Box, fill: str = CREAM, radius: float = 22) -> Stroke:
        """A panel that stands out from the ground, outlined like the pictures."""
        image = pictures.plaque(self.size(box), self.pixels(radius), fill, self.pixels(3))
        return self._place(image, box)

    @_recorded
    def picture(self, source: str | Path, box: Box, opacity: float = 1) -> Stroke:
        return self._place(pictures.picture(source, self.size(box), opacity), box)

    @_recorded
    def text(
        self, text: str, box: Box, size: float, colour: str = INK, align: float = MIDDLE
    ) -> Stroke:
        image = lettering(text, self.pixels(size), colour, *self.size(box), align)
        return self._place(image, box, align)

    @_recorded
    def qr_code(self, text: str, box: Box) -> Stroke:
        return self._place(pictures.qr_code(text, min(self.size(box))), box)

    @_recorded
    def ring(self, box: Box, share: float, colour: str, line: float) -> Stroke:
        side = self.rect(box.shaped()).w
        return self._place(pictures.arc(side, round(share, 2), colour, self.pixels(line)), box)

    @_recorded
    def arrow(self, start: Point, end: Point, colour: str, line: float = 26) -> Stroke:
        dx, dy = (round((to - since) * self.scale) for since, to in zip(start, end, strict=True))
        image = pictures.arrow(dx, dy, self.pixels(line), colour)
        return self._place(image, Box.around(between(start, end, 0.5), 0))
