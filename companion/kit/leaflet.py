"""The pages to read: the cover, and each game's rules."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from companion.art.colours import CREAM, GOLD, INK, JUNGLE
from companion.core.game import Game
from companion.core.words import N_, _, joined
from companion.kit.game_kit import KITS, Section
from companion.kit.pen import REGULAR, Pen
from companion.kit.sheet import WIDTH, Grid, Sheet

HOSTS = ("monkey-happy", "manager-calm")
TOOLS = Section(
    "hand",
    N_("You need"),
    (
        N_("White card of 160 to 200 g/m², and a cereal box for the thick parts."),
        N_("Scissors or a craft knife, a ruler and glue."),
        N_(
            "Round 25 mm NFC stickers, such as NTAG213, and a few spares. Use no foil, staples or "
            "metallic card: metal silences them."
        ),
    ),
)
_MAKE = Section(
    "star",
    N_("Make the pieces"),
    (
        N_("<b>1. Score</b> between the dotted fold marks, with a ruler and a blunt knife."),
        N_(
            "<b>2. Cut</b> from mark to mark, or along the outline. Stop the knife short of the "
            "page's edge, so that the other marks stay in place."
        ),
        N_(
            "<b>3. Stick</b> a sticker on the blank side of each folded piece, in the middle of "
            "one half. A guide on the last page finds the spot. Never crease or cut a sticker."
        ),
        N_("<b>4. Fold</b> with the pictures outside, glue, and leave to dry under a heavy book."),
        N_(
            "<b>Take care:</b> the knife is for an adult. Small parts can choke, so keep them from "
            "children under three."
        ),
    ),
)
_ENROL = Section(
    "reader",
    N_("Teach the table"),
    (
        N_(
            "Keep the pieces in the order that they are printed, left to right and row by row. The "
            "screen asks for them in that order."
        ),
        N_(
            "Tap any sticker on your reader to connect it. Then choose <b>Tags</b> in the settings."
        ),
        N_("Tap each piece when the screen shows it. Or just play, and the screen will ask."),
    ),
)
_SECRETS = Section(
    "monkey-puzzled",
    N_("Keep the secrets"),
    (
        N_(
            "No monkey, and no back of a card or token, may look different from the rest. Use the "
            "same paper for them all, write nothing on them, and print a spoilt one again."
        ),
    ),
)
MAKING = ((_MAKE,), (_ENROL, _SECRETS))
_COLUMNS = Grid(3, 1, 89, 0)
_COLUMN_WIDTH, _COLUMN_HEIGHT = 82, 137
_HEADING, _GAP, _SECTION_GAP = 13, 2, 3
_PROSE = [
    ParagraphStyle(
        "prose", fontName=REGULAR, fontSize=size, leading=size * 9 / 7, textColor=HexColor(INK)
    )
    for size in (4.2, 4, 3.8, 3.6, 3.4, 3.2)
]


def cover(stickers: Mapping[Game, int]) -> Sheet:
    """`stickers` says how many each game in this kit can take."""
    titles = joined(_("{one} and {other}"), [_(game.title) for game in stickers])
    counts = [_(KITS[game].stickers).format(count=count) for game, count in stickers.items()]
    tagline = _("{games}, to print and play").format(games=titles)
    columns = ((TOOLS, Section("tag", N_("Stickers"), counts)), *MAKING)
    return Sheet(
        _("Start here"),
        _(
            "Print on one side, at 100% or “actual size”, never “fit to page”. Then measure the "
            "ruler."
        ),
        partial(_page, _("Jungle Companion"), tagline, HOSTS, columns),
    )


def rules(game: Game) -> Sheet:
    kit = KITS[game]
    return Sheet(
        _("How to play {game}").format(game=_(game.title)),
        _("Keep this page with the game. The screen keeps the turns and the scores."),
        partial(_page, _(game.title), _(kit.tagline), kit.hosts, kit.rules),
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
        pen.text(tagline, 5, (0, -10), font=REGULAR, colour=CREAM, room=132)
    # A language with longer words gets smaller letters.
    style = next(
        (style for style in _PROSE if max(_height(c, style) for c in columns) <= _COLUMN_HEIGHT),
        _PROSE[-1],
    )
    for sections in _COLUMNS.place(pen, columns):
        top = 40.0
        for section in sections:
            top = _section(pen, section, style, top)


def _paragraphs(section: Section, style: ParagraphStyle) -> Iterator[tuple[Paragraph, float]]:
    """Each with its height."""
    for words in section.paragraphs:
        paragraph = Paragraph(_(words), style)
        yield paragraph, paragraph.wrap(_COLUMN_WIDTH, 0)[1]


def _height(column: Sequence[Section], style: ParagraphStyle) -> float:
    prose = (height + _GAP for section in column for _p, height in _paragraphs(section, style))
    return len(column) * (_HEADING + _SECTION_GAP) + sum(prose)


def _section(pen: Pen, section: Section, style: ParagraphStyle, top: float) -> float:
    """Draw it from `top` down, and return where the next may start."""
    left, heading = -_COLUMN_WIDTH / 2, _(section.heading)
    pen.art(section.picture, 11, (left + 5.5, top - 5.5))
    pen.text(heading, 5.6, (left + 13.5, top - 6), colour=JUNGLE, anchor=0, room=68)
    top -= _HEADING
    for paragraph, height in _paragraphs(section, style):
        paragraph.drawOn(pen.canvas, left, top - height)
        top -= height + _GAP
    return top - _SECTION_GAP
