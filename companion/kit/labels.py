"""Labels for the slot, the buttons and the order pads, and the guides that centre a sticker."""

from functools import partial

from companion.art.colours import CREAM, GOLD, INK, JUNGLE, LIME, WHITE
from companion.core.words import _, pgettext
from companion.kit.pen import REGULAR, Pen
from companion.kit.sheet import Grid, Sheet
from companion.kit.sizes import CARD_HEIGHT, CARD_WIDTH, STICKER, TOKEN_SQUARE

_BUTTON = 26
_PAD = 42
_SIDES = ("left", "right")


def _draw(tokens: bool, pen: Pen) -> None:
    with pen.moved((-65, 42)):
        _slot(pen)
    with pen.moved((65, 42)):
        _buttons(pen)
    with pen.moved((-65, -50)):
        _sticker_guide(pen, _("Sticker guide for cards"), CARD_WIDTH, CARD_HEIGHT)
    if tokens:
        with pen.moved((12, -50)):
            _sticker_guide(pen, _("Sticker guide for tokens"), TOKEN_SQUARE, TOKEN_SQUARE)
    with pen.moved((85, -50)):
        for side in Grid(2, 1, _PAD + 3, _PAD).place(pen, _SIDES):
            pad_mark(pen, side, _PAD)


def pad_mark(pen: Pen, side: str, diameter: float) -> None:
    """An order pad bears the mark of the button for the same half."""
    with pen.moved(scale=diameter / _PAD):
        pen.disc(_PAD, fill=GOLD, edge=INK, line=0.7)
        with pen.moved((0, 5), scale=1.4):
            _side_mark(pen, side, INK)
        pen.text(pgettext("on a pad", "Order"), 6, (0, -9), room=30)


def _side_mark(pen: Pen, side: str, colour: str) -> None:
    if side == "left":
        pen.disc(11, fill=colour)
    else:
        pen.panel(10, 10, fill=colour)


def _slot(pen: Pen) -> None:
    pen.panel(CARD_WIDTH + 12, CARD_HEIGHT + 12, fill=JUNGLE, radius=8)
    pen.panel(CARD_WIDTH, CARD_HEIGHT, fill=CREAM, radius=4)
    pen.art("reader", 32, (0, 6))
    pen.text(_("Tap here"), 7, (0, -17), room=CARD_WIDTH - 8)
    pen.text(_("Cards go face down"), 4, (0, -24.5), font=REGULAR, room=CARD_WIDTH - 8)


def _buttons(pen: Pen) -> None:
    for button in Grid(2, 2, 38, 38).place(pen, (*_SIDES, "ok", "undo")):
        pen.disc(_BUTTON, fill=JUNGLE)
        if button == "ok":
            pen.text("OK", 11, colour=CREAM)
        elif button == "undo":
            pen.art("icon-undo", 16)
        else:
            _side_mark(pen, button, CREAM)


def _sticker_guide(pen: Pen, title: str, width: float, height: float) -> None:
    Grid(1, 1, width, height).mark_cuts(pen)
    pen.panel(width, height, fill=LIME, edge=INK)
    pen.disc(STICKER + 1, fill=WHITE, edge=INK)
    pen.text(_("cut out"), 3.2, font=REGULAR)
    pen.text(title, 4, (0, height / 4 + 6.5), room=width - 6)


def sheet(tokens: bool) -> Sheet:
    return Sheet(
        _("Labels and sticker guides"),
        _(
            "Labels go on the reader, by the buttons and on any order pads. Lay a guide inside an "
            "open piece, against the fold, and stick through the hole."
        ),
        partial(_draw, tokens),
    )
