"""Quarter turns. Turning each image once is far quicker than turning each frame."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from companion.screen.paint.box import Point
from companion.screen.paint.cache import cached

# A place or a size, in pixels.
Pixel = tuple[int, int]
# An image, and where its top left corner goes.
Stroke = tuple[Surface, Pixel]
# Clockwise, in degrees.
ROTATIONS = (0, 90, 180, 270)


def turned_size(size: Pixel, rotation: int) -> Pixel:
    return (size[1], size[0]) if rotation % 180 else size


def turned_point(point: Point, size: Pixel, rotation: int) -> Point:
    """Where a point of a picture of that size goes."""
    (x, y), (w, h) = point, size
    return ((x, y), (h - y, x), (w - x, h - y), (y, w - x))[rotation // 90]


def turned_corner(corner: Pixel, own: Pixel, size: Pixel, rotation: int) -> Pixel:
    """The new top left corner of a rectangle of its `own` size, in a picture of that `size`."""
    left, top = corner
    right, bottom = size[0] - left - own[0], size[1] - top - own[1]
    return (corner, (bottom, left), (right, bottom), (top, right))[rotation // 90]


def turned_rect(rect: Rect, size: Pixel, rotation: int) -> Rect:
    corner = turned_corner(rect.topleft, rect.size, size, rotation)
    return Rect(corner, turned_size(rect.size, rotation))


@cached
def _turned(image: Surface, rotation: int) -> Surface:
    turned = pygame.transform.rotate(image, -rotation)
    if image.get_flags() & pygame.RLEACCELOK:
        turned.set_alpha(255, pygame.RLEACCEL)  # Turning loses this, and blits take much longer.
    return turned


def turned_strokes(strokes: Sequence[Stroke], size: Pixel, rotation: int) -> list[Stroke]:
    return [
        (_turned(image, rotation), turned_corner(at, image.size, size, rotation))
        for image, at in strokes
    ]
