"""Both sides of the board, coloured in from the layers that KiCad plotted."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from hardware.generator.pcb.design import OUTLINE

_PIXELS_PER_MM, _GAP = 10, 40
_BARE = "#0b3d24"
# From the bottom up.
_COATS = (("Cu", "#1f8a50"), ("Mask", "#e0b84c"), ("SilkS", "#ffffff"))


def _layer(folder: Path, name: str) -> Image.Image:
    plot = str(folder / f"board-{name}.svg")
    dpi = round(_PIXELS_PER_MM * 25.4)
    page = Image.open(
        BytesIO(svg_to_bytes(svg_path=plot, background="white", dpi=dpi, skip_system_fonts=True))
    )
    left, top, width, height = (round(size * _PIXELS_PER_MM) for size in OUTLINE)
    return ImageOps.invert(page.convert("L").crop((left, top, left + width, top + height)))


def _side(layers: Path, side: str) -> Image.Image:
    coats = {colour: _layer(layers, f"{side}_{name}") for name, colour in _COATS}
    face = Image.new("RGB", next(iter(coats.values())).size, _BARE)
    for colour, mask in coats.items():
        face.paste(colour, mask=mask)
    return face


def picture(layers: Path) -> Image.Image:
    top, underside = _side(layers, "F"), ImageOps.mirror(_side(layers, "B"))
    both = Image.new("RGB", (2 * top.width + _GAP, top.height), "white")
    both.paste(top)
    both.paste(underside, (top.width + _GAP, 0))
    return both
