"""Monkeyland's fruits as tokens and discs show them, an owner's own included."""

import re
import unicodedata
from collections.abc import Iterator

from reportlab.lib.utils import ImageReader

from companion.art import BADGE_COLOURS, art_files
from companion.art.colours import CREAM, GOLD, INK
from companion.core.sets import Sets
from companion.files.pictures import load_picture
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.pieces import fruit_word, monogram
from companion.kit.fonts import can_print
from companion.kit.pen import Pen
from companion.kit.sizes import TOKEN

_PICTURE_AT, _NAME_AT = (0, 2.6), (0, -10.4)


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
