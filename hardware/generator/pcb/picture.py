"""The board from above, coloured in from the layers that KiCad plotted."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from hardware.generator.pcb.design import OUTLINE

_PIXELS_PER_MM = 10
_BARE = "#0b3d24"
# From the bottom up. The underside's tracks show darkly through the top's ground.
_COATS = (("F_Cu", "#1f8a50"), ("F_Mask", "#e0b84c"), ("F_SilkS", "#ffffff"))


def _layer(folder: Path, name: str) -> Image.Image:
    plot = str(folder / f"board-{name}.svg")
    dpi = round(_PIXELS_PER_MM * 25.4)
    page = Image.open(
        BytesIO(svg_to_bytes(svg_path=plot, background="white", dpi=dpi, skip_system_fonts=True))
    )
    edges = (0, 0, OUTLINE.width * _PIXELS_PER_MM, OUTLINE.height * _PIXELS_PER_MM)
    return ImageOps.invert(page.convert("L").crop(edges))


def picture(layers: Path) -> Image.Image:
    underside = _layer(layers, "B_Cu")
    board = Image.new("RGB", underside.size, _BARE)
    for name, colour in _COATS:
        board.paste(colour, mask=_layer(layers, name))
        if name == "F_Cu":
            board.paste(_BARE, mask=ImageOps.invert(underside).point(lambda level: level // 3))
    return board
