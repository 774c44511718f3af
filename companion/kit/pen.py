"""Drawing in millimetres. Shapes are placed by their middles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO

from font_source_sans_pro import font_files_ttf
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from resvg_py import svg_to_bytes

from companion.art import art_file
from companion.art.colours import INK

REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"

_FONTS = {name: TTFont(name, font_files_ttf[name]) for name in (REGULAR, BOLD)}
Point = tuple[float, float]
MIDDLE = (0, 0)
HAIRLINE = 0.15
DASHED = (1.2, 1.2)
_CAPITAL_HEIGHT = 0.66
_PIXELS_PER_MM = 450 / 25.4


rl_config.useA85 = False  # It makes every picture a quarter larger.
for _font in _FONTS.values():
    registerFont(_font)
registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


def can_print(text: str) -> bool:
    return all(ord(letter) in _FONTS[BOLD].face.charToGlyph for letter in text)


@cache
def _png(name: str, width: float) -> bytes:
    return svg_to_bytes(
        svg_path=str(art_file(name)),
        width=round(width * _PIXELS_PER_MM),
        # Dots this small need no smoothing, and flat colours pack into far less room.
        shape_rendering="crisp_edges",
        skip_system_fonts=True,
    )


class Pen:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    @contextmanager
    def moved(self, to: Point = MIDDLE, turn: float = 0, scale: float = 1) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(*to)
        self.canvas.rotate(turn)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    def panel(
        self,
        width: float,
        height: float,
        at: Point = MIDDLE,
        *,
        fill: str | None = None,
        edge: str | None = None,
        line: float = HAIRLINE,
        radius: float = 0,
    ) -> None:
        self._choose(fill, edge, line)
        left, bottom = at[0] - width / 2, at[1] - height / 2
        self.canvas.roundRect(left, bottom, width, height, radius, bool(edge), bool(fill))

    def disc(
        self,
        diameter: float,
        at: Point = MIDDLE,
        *,
        fill: str | None = None,
        edge: str | None = None,
        line: float = HAIRLINE,
        dashes: Sequence[float] = (),
    ) -> None:
        self._choose(fill, edge, line, dashes)
        self.canvas.circle(*at, diameter / 2, bool(edge), bool(fill))

    def line(self, start: Point, end: Point, colour: str = INK, line: float = HAIRLINE) -> None:
        self._choose(None, colour, line)
        self.canvas.line(*start, *end)

    def fold_mark(self, at: Point) -> None:
        for step in (-1, 0, 1):
            self.disc(0.6, (at[0] + step, at[1]), fill=INK)

    def text(
        self,
        words: str,
        size: float,
        at: Point = MIDDLE,
        *,
        font: str = BOLD,
        colour: str = INK,
        anchor: float = 0.5,
        room: float | None = None,
    ) -> None:
        """One line, shrunk to fit `room`. An `anchor` of 0 starts it at `at`, and 1 ends it."""
        length = self.canvas.stringWidth(words, font, 1)
        if room and length * size > room:
            size = room / length
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(colour)
        x, y = at[0] - anchor * length * size, at[1] - size * _CAPITAL_HEIGHT / 2
        self.canvas.drawString(x, y, words)

    def art(self, name: str, width: float, at: Point = MIDDLE, turn: float = 0) -> None:
        """One of our pictures. It is stored once for each size, however often it is drawn."""
        form = f"{name}-{width:g}"
        if not self.canvas.hasForm(form):
            self.canvas.beginForm(form, 0, 0, width, width)
            self.image(ImageReader(BytesIO(_png(name, width))), width, (width / 2, width / 2))
            self.canvas.endForm()
        with self.moved(at, turn):
            self.canvas.translate(-width / 2, -width / 2)
            self.canvas.doForm(form)

    def image(self, image: ImageReader, side: float, at: Point = MIDDLE) -> None:
        left, bottom = at[0] - side / 2, at[1] - side / 2
        self.canvas.drawImage(image, left, bottom, side, side, "auto", preserveAspectRatio=True)

    def _choose(
        self, fill: str | None, edge: str | None, line: float, dashes: Sequence[float] = ()
    ) -> None:
        self.canvas.setFillColor(fill or INK)
        self.canvas.setStrokeColor(edge or INK)
        self.canvas.setLineWidth(line)
        self.canvas.setDash(list(dashes))
