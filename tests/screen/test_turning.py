"""The picture, any way up."""

import pygame
import pytest

from companion.screen import Box, Canvas


def painted(size, rotation):
    """Two frames, so that the second repaints only what has changed."""
    surface, canvas = pygame.Surface(size, depth=32), None
    for words in ("One", "Another"):
        canvas = Canvas(surface, canvas, rotation=rotation)
        canvas.backdrop()
        canvas.plaque(Box(100, 50, 301, 77))
        canvas.text(words, Box(100, 50, 301, 77), 40)
        canvas.paint()
    return canvas


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_frame_is_the_upright_one_turned_pixel_for_pixel(rotation):
    expected = pygame.transform.rotate(painted((800, 480), 0).surface, -rotation)
    turned = painted(expected.size, rotation).surface
    # Blending rounds differently at the end of a row.
    alike = pygame.mask.from_threshold(turned, "black", (3, 3, 3, 255), expected)
    assert alike.count() == 800 * 480


@pytest.mark.parametrize(
    ("rotation", "size", "pixel"),
    [
        (0, (1200, 720), (100, 50)),
        (90, (720, 1200), (670, 100)),
        (180, (1200, 720), (1100, 670)),
        (270, (720, 1200), (50, 1100)),
    ],
)
def test_a_touch_is_turned_back(rotation, size, pixel):
    assert Canvas(pygame.Surface(size), rotation=rotation).point_at(pixel) == (100, 50)
