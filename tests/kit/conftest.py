"""Reads a kit back as a PDF viewer does, in millimetres from the middle of the page."""

from ctypes import c_uint
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import pypdfium2
import pytest
from pypdfium2 import raw

from companion.cli import main

MM = 72 / 25.4
KINDS = {
    raw.FPDF_PAGEOBJ_TEXT: "text",
    raw.FPDF_PAGEOBJ_PATH: "shape",
    raw.FPDF_PAGEOBJ_IMAGE: "image",
    raw.FPDF_PAGEOBJ_FORM: "art",
}


class Mark(NamedTuple):
    kind: str
    x: float
    y: float
    width: float
    height: float
    # A shape's colour, or the checksum of a piece of art.
    look: str | int


class Page:
    def __init__(self, page):
        self.page = page
        self.size = tuple(side / MM for side in page.get_size())
        self.text = page.get_textpage().get_text_range()

    @cached_property
    def marks(self):
        return [self._mark(thing) for thing in self.page.get_objects(max_depth=1)]

    def _mark(self, thing):
        left, bottom, right, top = (side / MM for side in thing.get_bounds())
        x, y = (left + right - self.size[0]) / 2, (bottom + top - self.size[1]) / 2
        if KINDS[thing.type] == "art":
            [image] = self.page.get_objects(form=thing)
            look = crc32(image.get_data())
        else:
            channels = [c_uint() for _ in "rgba"]
            raw.FPDFPageObj_GetFillColor(thing, *channels)
            look = "#" + bytes(channel.value for channel in channels[:3]).hex().upper()
        return Mark(KINDS[thing.type], x, y, right - left, top - bottom, look)

    def sized(self, width, height, within=0.7):
        """The shapes of this size, give or take their outlines."""
        return [
            mark
            for mark in self.marks
            if mark.kind == "shape"
            and max(abs(mark.width - width), abs(mark.height - height)) < within
        ]

    def touching(self, x, y, width, height):
        """Everything that inks a rectangle, measured from its middle to the nearest 0.1 mm."""
        return tuple(
            Mark(
                m.kind,
                *(round(n + 0.003, 1) for n in (m.x - x, m.y - y, m.width, m.height)),
                m.look,
            )
            for m in self.marks
            if abs(m.x - x) < (m.width + width) / 2 and abs(m.y - y) < (m.height + height) / 2
        )

    def words_near(self, x, y, reach):
        x, y = x + self.size[0] / 2, y + self.size[1] / 2
        box = (side * MM for side in (x - reach, y - reach, x + reach, y + reach))
        return self.page.get_textpage().get_text_bounded(*box).split()


class Kit:
    def __init__(self, path):
        self.data = path.read_bytes()
        self.pages = [Page(page) for page in pypdfium2.PdfDocument(self.data)]

    def titled(self, start):
        return [page for page in self.pages if page.text.partition("· ")[2].startswith(start)]


@pytest.fixture(scope="session")
def make_kit(tmp_path_factory):
    def make(*options):
        folder = tmp_path_factory.mktemp("kit")
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match=r"^0$"):
            patch.setenv("XDG_CONFIG_HOME", str(folder))
            patch.setenv("XDG_DATA_HOME", str(folder))
            main(["print", str(folder / "kit.pdf"), *map(str, options)])
        return Kit(folder / "kit.pdf")

    return make


@pytest.fixture(scope="session")
def kit(make_kit):
    return make_kit("--tokens")
