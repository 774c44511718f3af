"""Monkeyland's sheets: monkeys, their bases and fruit discs, tokens and lianas."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.utils import ImageReader

from companion.art import BADGE_COLOURS, art_files
from companion.art.colours import CREAM, FADED, GOLD, INK, JUNGLE, LIME, WHITE, WOOD
from companion.core.sets import Sets
from companion.core.words import _
from companion.files.pictures import load_picture
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.pieces import (
    MONKEY,
    fruit_word,
    liking,
    monogram,
    token_fruits,
)
from companion.kit.labels import pad_mark
from companion.kit.pen import DASHED, REGULAR, Pen, can_print
from companion.kit.sheet import Grid, Sheet, numbered_batches
from companion.kit.sizes import BASE, LIANA_PITCH, MONKEY_WIDTH, STICKER, TOKEN, TOKEN_SQUARE
from companion.sensing.signals import LIANA_PADS

_PICTURE_AT, _NAME_AT = (0, 2.6), (0, -10.4)
_MONKEY_HEIGHT = 42
_SLIT_DEPTH = 4.5  # Of the 3D-printed base.
_LIANAS = range(1, 10)
# The tiles that are order pads too: each one's side, and how far across its mark lies.
_PADS = dict(zip(LIANA_PADS, (("left", -31), ("right", 31)), strict=True))


class Fruits:
    def __init__(self, sets: Sets) -> None:
        self.names = sets.contents(GAME)
        self._pictures = {
            fruit: ImageReader(load_picture(path)) for fruit, path in sets.pictures.items()
        }

    def draw(self, pen: Pen, fruit: str) -> None:
        pen.disc(TOKEN, fill=GOLD, edge=INK, line=0.3)
        pen.disc(TOKEN * 0.88, fill=CREAM)
        name = _title(fruit)
        if fruit in self._pictures:
            pen.image(self._pictures[fruit], 18.5, _PICTURE_AT)
        elif fruit in art_files():
            pen.art(fruit, 20.5, _PICTURE_AT)
        else:  # The same colour and letters as on the screen.
            place = self.names.index(fruit)
            colour = list(BADGE_COLOURS.values())[place]
            pen.disc(20, _PICTURE_AT, fill=colour, edge=INK, line=0.6)
            mark = monogram(fruit, self.names)
            pen.text(mark if can_print(mark) else str(place + 1), 10, _PICTURE_AT, room=16)
        if can_print(name):
            pen.text(name, 3.2, _NAME_AT, room=20)
        else:
            pen.line((-8, -12), (8, -12))


def warnings(sets: Sets) -> Iterator[str]:
    if names := [name for name in map(_title, sets.contents(GAME)) if not can_print(name)]:
        yield (
            f"The kit's font lacks letters of {', '.join(names)}. "
            "Those pieces have a line to write the name on."
        )


def _title(fruit: str) -> str:
    # Names are stored case-folded, which loses Greek's final sigma and splits Turkish İ in two.
    name = re.sub(r"σ\b", "ς", fruit_word(fruit))
    return unicodedata.normalize("NFC", name[0].title() + name[1:])


def sheets(sets: Sets) -> Iterator[Sheet]:
    fruits, pieces = Fruits(sets), sets.pieces(GAME)
    likings = [liking(piece) for piece in pieces if piece.startswith(MONKEY)]
    yield Sheet(
        _("Monkeys"),
        _(
            "Fold between the heads and glue the bodies together. Spread the dark feet on a base, "
            "or trim them at the line for a 3D-printed one."
        ),
        partial(_monkeys, likings),
    )
    yield Sheet(
        _("Monkey bases and fruit discs"),
        _(
            "Glue the bases to thick card and cut them out. A sticker goes in each ring, and a "
            "fruit disc over it. That side is down."
        ),
        partial(_bases, fruits, likings),
    )
    lay = _("Cut along the marks, and lay the tiles edge to edge in three rows of three.")
    yield Sheet(_("Lianas 1 to 4"), lay, partial(_lianas, _LIANAS[:4]))
    yield Sheet(_("Lianas 5 to 8"), lay, partial(_lianas, _LIANAS[4:8]))
    yield Sheet(_("Liana 9"), lay, _last_liana)


def token_sheets(sets: Sets) -> Iterator[Sheet]:
    fruits, pieces = Fruits(sets), sets.pieces(GAME)
    on_tokens = [fruit for piece in pieces if (fruit := token_fruits(fruits.names).get(piece))]
    for batch in numbered_batches(on_tokens, 12):
        yield Sheet(
            _("Fruit tokens {first} to {last}").format(first=batch[0][0], last=batch[-1][0]),
            _(
                "Cut into strips, fold each with its sticker inside, and glue. Then cut round the "
                "fruit's ring, through both layers."
            ),
            partial(_tokens, fruits, [fruit for _, fruit in batch]),
        )


def _monkeys(likings: Sequence[str], pen: Pen) -> None:
    for _piece in Grid(2, 4, 130, 46).place(pen, likings):
        for turn in (90, -90):
            with pen.moved(turn=turn):
                _half_a_monkey(pen)
                pen.fold_mark((MONKEY_WIDTH / 2 + 2.4, 0))


def _half_a_monkey(pen: Pen) -> None:
    """It hangs from the fold. Its foot is half a disc, so that two of them cover a base."""
    floor = -_MONKEY_HEIGHT
    pen.disc(MONKEY_WIDTH, (0, floor), fill=JUNGLE)
    pen.panel(MONKEY_WIDTH, _MONKEY_HEIGHT, (0, floor / 2), fill=LIME)
    pen.panel(MONKEY_WIDTH - 6, 0.2, (0, floor - _SLIT_DEPTH), fill=LIME)
    pen.art("monkey", 40, (-0.8, floor + 19.6))


def _bases(fruits: Fruits, likings: Sequence[str], pen: Pen) -> None:
    grid = Grid(4, 2, 58, 45)
    with pen.moved((0, 47)):
        for _piece in grid.place(pen, likings):
            pen.disc(BASE, fill=LIME, edge=INK)
            pen.disc(STICKER, fill=WHITE, edge=INK, dashes=DASHED)
            pen.text(_("sticker"), 3.2, font=REGULAR, colour=WOOD)
    with pen.moved((0, -47)):
        for fruit in grid.place(pen, likings):
            fruits.draw(pen, fruit)


def _tokens(fruits: Fruits, batch: Sequence[str], pen: Pen) -> None:
    grid = Grid(6, 2, TOKEN_SQUARE, 2 * TOKEN_SQUARE)
    grid.mark_cuts(pen, folded=True)
    for fruit in grid.place(pen, batch):
        with pen.moved((0, TOKEN_SQUARE / 2)):
            fruits.draw(pen, fruit)
        with pen.moved((0, -TOKEN_SQUARE / 2), turn=180):
            # Plain colour runs past the cut, so that a crooked fold does not mark a back.
            pen.disc(TOKEN + 4, fill=JUNGLE)
            pen.art("leaf-2", 24)


def _lianas(numbers: Sequence[int], pen: Pen) -> None:
    grid = Grid(2, 2, LIANA_PITCH, LIANA_PITCH)
    grid.mark_cuts(pen)
    for number in grid.place(pen, numbers):
        _liana(pen, number)


def _liana(pen: Pen, number: int) -> None:
    pen.panel(LIANA_PITCH - 4, LIANA_PITCH - 4, fill=LIME, radius=7)
    pen.art("liana", 80, (0, 1))
    pen.disc(BASE + 3, fill=CREAM, edge=FADED, line=0.5, dashes=DASHED)
    pen.disc(15, (0, 32), fill=GOLD, edge=INK, line=0.7)
    pen.text(str(number), 11, (0, 32))
    if pad := _PADS.get(f"liana-{number}"):
        side, across = pad
        with pen.moved((across, -31)):
            pad_mark(pen, side, 20)


def _last_liana(pen: Pen) -> None:
    with pen.moved((-72, 0)):
        Grid(1, 1, LIANA_PITCH, LIANA_PITCH).mark_cuts(pen)
        _liana(pen, _LIANAS[-1])
    with pen.moved((58, 0)):
        pen.text(_("How the tiles lie"), 6, (0, 57), colour=JUNGLE)
        with pen.moved(scale=1 / 3):
            for number in Grid(3, 3, LIANA_PITCH, LIANA_PITCH).place(pen, _LIANAS):
                _liana(pen, number)
        words = _("The rings are {pitch} mm apart. On a full table, each is over its reader.")
        pen.text(words.format(pitch=LIANA_PITCH), 3.8, (0, -55), font=REGULAR, room=136)
