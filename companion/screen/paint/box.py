"""Rectangles in layout units, and ways to divide them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float | None = None) -> Box:
        h = w if h is None else h
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def at(self, across: float, down: float) -> Point:
        return self.x + self.w * across, self.y + self.h * down

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.w and 0 <= point[1] - self.y < self.h

    def moved(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def inset(self, dx: float, dy: float | None = None) -> Box:
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def scaled(self, factor: float) -> Box:
        return Box.around(self.centre, self.w * factor, self.h * factor)

    def shaped(self, aspect: float = 1) -> Box:
        """The largest centred box that is `aspect` times as wide as it is high."""
        height = min(self.h, self.w / aspect)
        width = height * aspect
        return Box(self.x + (self.w - width) / 2, self.y + (self.h - height) / 2, width, height)

    # Each cut gives the piece cut off, and then the rest.

    def cut_left(self, w: float, gap: float = 0) -> tuple[Box, Box]:
        x, y, whole, h = self
        return Box(x, y, w, h), Box(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple[Box, Box]:
        return self.cut_left(self.w - w - gap, gap)[::-1]

    def cut_top(self, h: float, gap: float = 0) -> tuple[Box, Box]:
        x, y, w, whole = self
        return Box(x, y, w, h), Box(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple[Box, Box]:
        return self.cut_top(self.h - h - gap, gap)[::-1]

    def columns(self, count: int, gap: float = 0, widest: float = inf) -> list[Box]:
        """Equal columns, kept together in the middle if they do not fill the box."""
        w = min(widest, (self.w + gap) / max(count, 1) - gap)
        left = self.centre[0] - (count * (w + gap) - gap) / 2
        return [Box(left + n * (w + gap), self.y, w, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0, tallest: float = inf) -> list[Box]:
        h = min(tallest, (self.h + gap) / max(count, 1) - gap)
        top = self.centre[1] - (count * (h + gap) - gap) / 2
        return [Box(self.x, top + n * (h + gap), self.w, h) for n in range(count)]

    def grid(self, rows: int, columns: int, gap: float) -> list[Box]:
        """Equal cells, in reading order."""
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def tiles(
        self,
        count: int,
        aspect: float = 1,
        gap: float = 0,
        tallest: float = inf,
        centred: bool = True,
    ) -> Sequence[Box]:
        """`count` boxes of one shape, as large as will fit, in reading order."""
        return _tiles(self, count, aspect, gap, tallest, centred) if count else ()


@lru_cache(maxsize=256)
def _tiles(
    box: Box, count: int, aspect: float, gap: float, tallest: float, centred: bool
) -> Sequence[Box]:
    def height(lines: int) -> float:
        widest = (box.w + gap) / ceil(count / lines) - gap
        return min(tallest, (box.h + gap) / lines - gap, widest / aspect)

    lines = max(range(1, count + 1), key=height)
    across, h = ceil(count / lines), height(lines)
    tiles: list[Box] = []
    for row in box.rows(lines, gap, h):
        line = row.columns(min(across, count - len(tiles)), gap, h * aspect)
        tiles += line if centred else [tile.moved(box.x - line[0].x, 0) for tile in line]
    return tuple(tiles)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
