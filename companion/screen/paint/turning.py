"""Quarter turns. Turning each image once is far quicker than turning each frame."""

from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface

from companion.screen.paint.box import Point

# An image, and where its top left corner goes.
Stroke = tuple[Surface, tuple[int, int]]
# Clockwise, in degrees.
ROTATIONS = (0, 90, 180, 270)

_turned = {rotation: WeakKeyDictionary[Surface, Surface]() for rotation in ROTATIONS}


def turned_size(size: tuple[int, int], rotation: int) -> tuple[int, int]:
    return (size[1], size[0]) if rotation % 180 else size


def turned_point(point: Point, size: tuple[int, int], rotation: int) -> Point:
    """Where a point of a picture of that size goes."""
    (x, y), (w, h) = point, size
    return ((x, y), (h - y, x), (w - x, h - y), (y, w - x))[rotation // 90]


def turned_rect(rect: Rect, size: tuple[int, int], rotation: int) -> Rect:
    corner = (rect.topleft, rect.bottomleft, rect.bottomright, rect.topright)[rotation // 90]
    return Rect(turned_point(corner, size, rotation), turned_size(rect.size, rotation))


def turned_stroke(stroke: Stroke, size: tuple[int, int], rotation: int) -> Stroke:
    image, corner = stroke
    if (turned := _turned[rotation].get(image)) is None:
        turned = _turned[rotation][image] = pygame.transform.rotate(image, -rotation)
    return turned, turned_rect(Rect(corner, image.size), size, rotation).topleft
