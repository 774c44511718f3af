"""Just enough SVG for the drawings."""

from collections.abc import Iterable
from html import escape

from hardware.generator.layout import Area, Point

INK = "#222"


def page(view: Area, scale: float, font: float, shapes: Iterable[str]) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(f"{n:g}" for n in view)}"'
        f' width="{view.width * scale:g}" height="{view.height * scale:g}"'
        f' font-family="Arial, Helvetica, sans-serif" font-size="{font:g}"'
        f' stroke-width="{1.5 / scale:.2f}">'
    )
    return "\n".join([head, box(view, "white", "none"), *shapes, "</svg>", ""])


def box(area: Area, fill: str, stroke: str = INK) -> str:
    place = 'x="{:g}" y="{:g}" width="{:g}" height="{:g}"'.format(*area)
    return f'<rect {place} fill="{fill}" stroke="{stroke}"/>'


def disc(centre: Point, radius: float, fill: str = INK, stroke: str = INK) -> str:
    x, y = centre
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{stroke}"/>'


def line(*points: Point, stroke: str = INK) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{stroke}"/>'


def text(at: Point, words: object, anchor: str = "middle", fill: str = INK) -> str:
    place = f'x="{at[0]:g}" y="{at[1]:g}" dy="0.35em" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{escape(str(words))}</text>'
