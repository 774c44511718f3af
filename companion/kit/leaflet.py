"""The pages to read: the cover, and each game's rules."""

from collections.abc import Mapping, Sequence
from functools import partial

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from companion.art.colours import CREAM, GOLD, INK, JUNGLE
from companion.core.game import Game
from companion.kit import wording
from companion.kit.fonts import REGULAR
from companion.kit.game_kit import KITS, Section
from companion.kit.pen import Pen
from companion.kit.sheet import WIDTH, Grid, Sheet

_COLUMNS = Grid(3, 1, 89, 0)
_COLUMN_WIDTH = 82
_PROSE = ParagraphStyle(
    "prose", fontName=REGULAR, fontSize=4.2, leading=5.4, textColor=HexColor(INK)
)


def cover(stickers: Mapping[Game, int]) -> Sheet:
    """`stickers` says how many each game in this kit can take."""
    titles = " and ".join(game.title for game in stickers)
    counts = [KITS[game].stickers.format(count=count) for game, count in stickers.items()]
    columns = ((wording.TOOLS, Section("tag", "Stickers", counts)), *wording.MAKING)
    return Sheet(
        "Start here",
        "Print on one side, at 100% or “actual size”, never “fit to page”. Then measure the ruler.",
        partial(_page, "Jungle Companion", f"{titles}, to print and play", wording.HOSTS, columns),
    )


def rules(game: Game) -> Sheet:
    kit = KITS[game]
    return Sheet(
        f"How to play {game.title}",
        "Keep this page with the game. The screen keeps the turns and the scores.",
        partial(_page, game.title, kit.tagline, kit.hosts, kit.rules),
    )


def _page(
    title: str, tagline: str, hosts: Sequence[str], columns: Sequence[Sequence[Section]], pen: Pen
) -> None:
    with pen.moved((0, 68)):
        pen.panel(WIDTH, 46, fill=JUNGLE, radius=7)
        for side, host in zip((-1, 1), hosts, strict=True):
            pen.art("leaf-1", 26, (side * 80, -6), turn=side * 35)
            pen.disc(40, (side * 105, 0), fill=CREAM)
            pen.art(host, 30, (side * 105, 0.5))
        pen.text(title, 16, (0, 5), colour=GOLD, room=118)
        pen.text(tagline, 5, (0, -10), font=REGULAR, colour=CREAM)
    for sections in _COLUMNS.place(pen, columns):
        top = 40.0
        for section in sections:
            top = _section(pen, section, top) - 3


def _section(pen: Pen, section: Section, top: float) -> float:
    """Draw it from `top` down, and return where it ends."""
    left = -_COLUMN_WIDTH / 2
    pen.art(section.picture, 11, (left + 5.5, top - 5.5))
    pen.text(section.heading, 5.6, (left + 13.5, top - 6), colour=JUNGLE, anchor=0)
    top -= 13
    for words in section.paragraphs:
        paragraph = Paragraph(words, _PROSE)
        top -= paragraph.wrap(_COLUMN_WIDTH, 0)[1]
        paragraph.drawOn(pen.canvas, left, top)
        top -= 2
    return top
