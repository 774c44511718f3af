"""Pictures and smooth shapes, rendered at the size that they are shown."""

from io import BytesIO
from math import cos, sin, tau
from pathlib import Path

import pygame
from pygame import Surface

from companion.art import art_file
from companion.art.colours import CANOPY, INK, SHADE, UNDERGROWTH
from companion.screen.paint.cache import cached

Size = tuple[int, int]

# Picture, place across and down, size as a share of the height, and turn in degrees.
_FOLIAGE = (
    ("leaf-1", 0.02, 0.10, 0.50, -125),
    ("leaf-2", 0.22, 0.00, 0.46, -130),
    ("leaf-3", 0.70, 0.02, 0.42, 150),
    ("leaf-1", 0.97, 0.06, 0.52, 135),
    ("leaf-3", 0.00, 0.60, 0.48, -55),
    ("leaf-2", 1.00, 0.56, 0.50, 90),
    ("leaf-1", 0.08, 0.98, 0.56, -30),
    ("leaf-2", 0.36, 1.02, 0.44, 20),
    ("leaf-3", 0.68, 1.00, 0.44, 20),
    ("leaf-1", 0.95, 0.96, 0.58, 35),
)


def _quick_to_blit(image: Surface) -> Surface:
    """What `convert_alpha` does, without needing a display."""
    surface = Surface(image.size, pygame.SRCALPHA)
    surface.blit(image)
    return surface


@cached
def picture(source: str | Path, size: Size, opacity: float) -> Surface:
    """One of ours by name, or an owner's file, as large as fits `size`."""
    if opacity < 1:
        faded = picture(source, size, 1).copy()
        faded.fill((255, 255, 255, round(255 * opacity)), None, pygame.BLEND_RGBA_MULT)
        return faded
    if isinstance(source, str):
        return _quick_to_blit(pygame.image.load_sized_svg(art_file(source), size))
    from companion.files.pictures import load_picture  # Slow to import, and seldom needed.

    own = load_picture(source)
    image = _quick_to_blit(pygame.image.frombytes(own.tobytes(), own.size, "RGBA"))
    return pygame.transform.smoothscale(image, image.get_rect().fit((0, 0), size).size)


def _shape(size: Size, markup: str) -> Surface:
    svg = f'<svg width="{size[0]}" height="{size[1]}">{markup}</svg>'
    return _quick_to_blit(pygame.image.load_sized_svg(BytesIO(svg.encode()), size))


def _paint(role: str, colour: str | None) -> str:
    if colour is None:
        return f'{role}="none"'
    return f'{role}="{colour[:7]}" {role}-opacity="{pygame.Color(colour).a / 255:.3f}"'


def _rectangle(
    size: Size, radius: int, fill: str | None, edge: str | None, line: int, y: int
) -> str:
    w, h = size[0] - line, size[1] - line
    return (
        f'<rect x="{line / 2}" y="{y + line / 2}" width="{w}" height="{h}" '
        f'rx="{min(radius, w / 2, h / 2)}" stroke-width="{line}" '
        f"{_paint('fill', fill)} {_paint('stroke', edge)}/>"
    )


@cached
def plaque(size: Size, radius: int, fill: str, line: int) -> Surface:
    """An outlined panel on its shadow, in the middle of the surface."""
    drop = round(line * 1.7)
    shadow = _rectangle(size, radius, SHADE, None, 0, 2 * drop)
    face = _rectangle(size, radius, fill, INK, line, drop)
    surface = _shape((size[0], size[1] + 2 * drop), shadow + face)
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface


@cached
def panel(size: Size, radius: int, fill: str | None, edge: str | None, line: int) -> Surface:
    surface = _shape(size, _rectangle(size, radius, fill, edge, line, 0))
    if fill is None or pygame.Color(fill).a == 255:
        # Long runs of clear or solid pixels need no blending.
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface


@cached
def arc(side: int, share: float, colour: str, line: int) -> Surface:
    """Part of a ring, clockwise from the top."""
    middle, radius, angle = side / 2, (side - line) / 2, tau * min(share, 0.999)
    x, y = middle + radius * sin(angle), middle - radius * cos(angle)
    return _shape(
        (side, side),
        f'<path d="M{middle} {line / 2} A{radius} {radius} 0 {int(share > 0.5)} 1 {x:.2f} {y:.2f}" '
        f'fill="none" stroke="{colour}" stroke-width="{line}" stroke-linecap="round"/>',
    )


@cached
def arrow(dx: int, dy: int, line: int, colour: str) -> Surface:
    """An arrow that spans (dx, dy), with its middle at the middle of the surface."""
    length, degrees = pygame.Vector2(dx, dy).as_polar()
    size = abs(dx) + 4 * line, abs(dy) + 4 * line
    tip, neck, half, barb = length / 2, length / 2 - 1.8 * line, line / 2, 1.3 * line
    return _shape(
        size,
        f'<path transform="translate({size[0] / 2} {size[1] / 2}) rotate({degrees:.2f})" '
        f'd="M{-tip} {-half} H{neck} V{-barb} L{tip} 0 L{neck} {barb} V{half} H{-tip}Z" '
        f'fill="{colour}" stroke="{INK}" stroke-width="{line / 6}" stroke-linejoin="round"/>',
    )


@cached
def qr_code(text: str, side: int) -> Surface:
    """Every square is the same whole number of pixels, and four clear ones lie all round."""
    import segno

    rows = [*segno.make_qr(text, error="m").matrix_iter(border=4)]
    dots = bytes(0 if dark else 255 for row in rows for dark in row for _channel in "RGB")
    image = pygame.image.frombytes(dots, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(image, max(1, side // len(rows)))


@cached
def backdrop(size: Size) -> Surface:
    ends = Surface((1, 2), depth=32)
    ends.set_at((0, 0), CANOPY)
    ends.set_at((0, 1), UNDERGROWTH)
    surface = pygame.transform.smoothscale(ends, size)
    for name, across, down, share, degrees in _FOLIAGE:
        side = round(size[1] * share)
        leaf = _quick_to_blit(pygame.image.load_sized_svg(art_file(name), (side, side)))
        leaf = pygame.transform.rotozoom(leaf, degrees, 1)
        leaf.set_alpha(48)
        surface.blit(leaf, leaf.get_rect(center=(size[0] * across, size[1] * down)))
    return surface
