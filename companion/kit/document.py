"""The kit's pages, bound into one PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.core.game import Game
from companion.core.sets import Sets
from companion.core.words import _, language
from companion.kit import labels, leaflet
from companion.kit.game_kit import KITS
from companion.kit.pen import Pen
from companion.kit.sheet import Sheet

PAPERS = {"a4": landscape(A4), "letter": landscape(LETTER)}


def sheets(sets: Sets, games: Sequence[Game], tokens: bool = False) -> Iterator[Sheet]:
    pieces = sets.pieces if tokens else sets.needed_pieces
    yield leaflet.cover({game: len(pieces(game)) for game in games})
    for game in games:
        yield leaflet.rules(game)
        yield from KITS[game].sheets(sets)
        if tokens:
            yield from KITS[game].tokens(sets)
    yield labels.sheet(tokens)


def to_pdf(pages: Sequence[Sheet], paper: str) -> bytes:
    width, height = PAPERS[paper]
    pdf = BytesIO()
    canvas = Canvas(pdf, (width, height), invariant=True, lang=language())
    canvas.setTitle(_("Jungle Companion: print and play"))
    canvas.setAuthor("Jungle Companion")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    pen = Pen(canvas)
    for number, sheet in enumerate(pages, 1):
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(sheet.title, str(number))
        with pen.moved((width / 2, height / 2), scale=mm):
            sheet.print(pen, number)
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()
