"""Durian's sheets: the cards, the order board and the angry tokens."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.art.colours import BLUSH, CREAM, INK, JUNGLE, LIME, SAND, WOOD
from companion.core.sets import Sets
from companion.core.words import N_, _
from companion.games.durian import GAME
from companion.games.durian.colours import FRUIT_GROUNDS
from companion.games.durian.rules.cards import (
    DO_NOTHING,
    NO_BANANAS,
    NO_TRIPLES,
    Card,
    Half,
    card_named,
)
from companion.games.durian.rules.story import GORILLA_NAMES
from companion.kit.pen import REGULAR, Pen
from companion.kit.sheet import Grid, Sheet, numbered_batches
from companion.kit.sizes import CARD_HEIGHT, CARD_WIDTH, TOKEN

# Bare paper all round: no colour of a face can show on an edge, or creep round the fold.
_BORDER = 3
_WIDTH, _HEIGHT = CARD_WIDTH - 2 * _BORDER, CARD_HEIGHT - 2 * _BORDER
# How large one, two or three fruits are, and where they lie on half a card.
_PIPS = {
    1: (34, ((0, 0),)),
    2: (25, ((-3.5, 12.5), (3.5, -12.5))),
    3: (20.5, ((-7, 16), (7.5, 0), (-7, -16))),
}
_EFFECTS = {
    NO_BANANAS: N_("Cancels banana orders"),
    NO_TRIPLES: N_("Cancels orders of three"),
    DO_NOTHING: N_("Cancels no orders"),
}
# Somebody has seven points by the seventh token at the latest.
_ANGRY_POINTS = range(1, 8)
_STANDS, _STAND_HEIGHT, _STAND_ARM = 7, 30, 50
_SLIT_FROM_FOLD, _SLIT_DEPTH = 30, 8


def sheets(sets: Sets) -> Iterator[Sheet]:
    for batch in numbered_batches([card_named(name) for name in sets.pieces(GAME)], 4):
        first, last = batch[0][0], batch[-1][0]
        title = _("Cards {first} to {last}") if first < last else _("Card {last}")
        yield Sheet(
            title.format(first=first, last=last),
            _(
                "Score the fold, then cut along the marks. Put a sticker inside, behind the big "
                "flower, then fold and glue."
            ),
            partial(_cards, batch),
        )
    yield Sheet(
        _("Order board and angry tokens"),
        _("Glue this page to thick card, and cut them out. They need no stickers."),
        _board_and_tokens,
    )
    yield Sheet(
        _("Card stands"),
        _("Cut out each strip and its two slits. Fold it into a V, and stand a card in the slits."),
        _stands,
    )


def _cards(batch: Sequence[tuple[int, Card]], pen: Pen) -> None:
    grid = Grid(len(batch), 1, CARD_HEIGHT, 2 * CARD_WIDTH)
    grid.mark_cuts(pen, folded=True)
    for number, card in grid.place(pen, batch):
        with pen.moved((0, CARD_WIDTH / 2), turn=90):
            card_face(pen, card)
            pen.text(str(number), 2.6, (3 - _WIDTH / 2, 3.2 - _HEIGHT / 2), colour=WOOD, anchor=0)
        pen.art("card-back", _HEIGHT * 1.4, (0, -CARD_WIDTH / 2), turn=90)


def card_face(pen: Pen, card: Card) -> None:
    if card.is_gorilla:
        pen.panel(_WIDTH, _HEIGHT, fill=SAND, edge=INK, line=0.7, radius=5)
        for side in (-1, 1):
            pen.art("leaf-1", 17, (side * 30, 4), turn=-side * 20)
        pen.art(card.face, 42, (0, 5.5))
        pen.text(_(GORILLA_NAMES[card.face]), 5.4, (0, -19))
        pen.text(_(_EFFECTS[card.face]), 3.4, (0, -24.2), font=REGULAR, room=_WIDTH - 16)
    for half, x in zip(card.halves, (-_WIDTH / 4, _WIDTH / 4), strict=False):
        with pen.moved((x, 0)):
            _half(pen, half)


def _half(pen: Pen, half: Half) -> None:
    pen.panel(_WIDTH / 2, _HEIGHT, fill=FRUIT_GROUNDS[half.fruit], edge=INK, line=0.7, radius=5)
    size, places = _PIPS[half.amount]
    for place in places:
        pen.art(half.fruit, size, place)


def _board_and_tokens(pen: Pen) -> None:
    with pen.moved((-58, 0)):
        _order_board(pen)
    with pen.moved((80, 0)):
        for points in Grid(2, 4, 45, 45).place(pen, _ANGRY_POINTS):
            pen.art(f"angry-{points}", TOKEN / 0.96)  # Its ring stops short of its frame.


def _order_board(pen: Pen) -> None:
    """The first order lies on it, and the rest go on down the table."""
    Grid(1, 1, 128, 170).mark_cuts(pen)
    pen.panel(122, 164, fill=JUNGLE, radius=8)
    pen.art("leaf-1", 34, (-39, 58), turn=25)
    pen.art("leaf-1", 34, (39, 58), turn=-25)
    pen.art("manager", 46, (0, 55))
    pen.panel(CARD_WIDTH + 4, 15, (0, 28), fill=CREAM, edge=INK, line=0.7, radius=4)
    pen.text(_("Orders"), 10, (0, 28))
    for side, ground, mark, words in (
        (-1, LIME, "tick", _("Ordered")),
        (1, BLUSH, "cross", _("Not ordered")),
    ):
        with pen.moved((side * 28, -29)):
            pen.panel(56, 92, fill=ground, edge=INK, line=0.7, radius=5)
            pen.art(mark, 22, (-side * 6, 32))
            pen.text(words, 5, (-side * 6, -10), colour=WOOD, room=38)
    pen.panel(CARD_WIDTH, CARD_HEIGHT, (0, -40.5), edge=WOOD, line=0.3, radius=4)


def _stands(pen: Pen) -> None:
    """Each lies on its side, with the edge that will be its top to the left."""
    grid = Grid(_STANDS, 1, _STAND_HEIGHT, 2 * _STAND_ARM)
    grid.mark_cuts(pen, folded=True)
    top = -_STAND_HEIGHT / 2
    for _stand in grid.place(pen, range(_STANDS)):
        pen.panel(_STAND_HEIGHT - 2, 2 * _STAND_ARM - 2, fill=LIME, radius=3)
        for side in (-1, 1):
            slit = side * _SLIT_FROM_FOLD
            pen.panel(_SLIT_DEPTH, 0.6, (top + _SLIT_DEPTH / 2, slit), fill=INK)
            pen.art("durian", 18, (2, side * 15), turn=90)
