"""Labels for the slot and the buttons, and the guides that centre a sticker."""

from companion.art.colours import CREAM, INK, JUNGLE, LIME, WHITE
from companion.kit.fonts import REGULAR
from companion.kit.pen import Pen
from companion.kit.sheet import Grid, Sheet
from companion.kit.sizes import CARD_HEIGHT, CARD_WIDTH, STICKER, TOKEN_SQUARE

_BUTTON = 26


def _draw(pen: Pen) -> None:
    with pen.moved((-65, 42)):
        _slot(pen)
    with pen.moved((65, 42)):
        _buttons(pen)
    with pen.moved((-65, -50)):
        _sticker_guide(pen, "Sticker guide for cards", CARD_WIDTH, CARD_HEIGHT)
    with pen.moved((65, -50)):
        _sticker_guide(pen, "Sticker guide for tokens", TOKEN_SQUARE, TOKEN_SQUARE)


def _slot(pen: Pen) -> None:
    pen.panel(CARD_WIDTH + 12, CARD_HEIGHT + 12, fill=JUNGLE, radius=8)
    pen.panel(CARD_WIDTH, CARD_HEIGHT, fill=CREAM, radius=4)
    pen.art("reader", 32, (0, 6))
    pen.text("Tap here", 7, (0, -17))
    pen.text("Cards go face down", 4, (0, -24.5), font=REGULAR)


def _buttons(pen: Pen) -> None:
    for button in Grid(2, 2, 38, 38).place(pen, ("left", "right", "ok", "undo")):
        pen.disc(_BUTTON, fill=JUNGLE)
        if button == "ok":
            pen.text("OK", 11, colour=CREAM)
        elif button == "undo":
            pen.art("icon-undo", 16)
        else:
            for x in (0,) if button == "left" else (-6.6, 0, 6.6):
                pen.disc(5.4, (x, 0), fill=CREAM)


def _sticker_guide(pen: Pen, title: str, width: float, height: float) -> None:
    Grid(1, 1, width, height).mark_cuts(pen)
    pen.panel(width, height, fill=LIME, edge=INK)
    pen.disc(STICKER + 1, fill=WHITE, edge=INK)
    pen.text("cut out", 3.2, font=REGULAR)
    pen.text(title, 4, (0, height / 4 + 6.5), room=width - 6)


SHEET = Sheet(
    "Labels and sticker guides",
    "The labels go on the slot and by the buttons. Lay a guide inside an open piece, against "
    "the fold, and stick through the hole.",
    _draw,
)
