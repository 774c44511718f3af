"""Durian's cards and tokens, as they look on the screen."""

from collections.abc import Sequence
from functools import lru_cache

from companion.art.colours import GOLD, INK, SAND
from companion.games.durian.colours import FRUIT_GROUNDS
from companion.games.durian.rules.actions import LEFT
from companion.games.durian.rules.cards import Card, Half
from companion.screen import ROUND, Box, Frame

CARD = 1.4
# Dark enough to tell the halves apart, and light enough to know the card.
_DIMMED = "#06281FA0"
# Where one, two or three fruits lie on half a card, and how large they are.
_PIPS = {
    1: (0.84, ((0.5, 0.5),)),
    2: (0.62, ((0.42, 0.28), (0.58, 0.72))),
    3: (0.52, ((0.34, 0.21), (0.68, 0.5), (0.34, 0.79))),
}


def angry_token(frame: Frame, points: int, box: Box) -> None:
    frame.canvas.picture(f"angry-{min(points, 7)}", box)


def side_mark(frame: Frame, side: int, box: Box) -> None:
    """The circle or the square that is on that side's button and pad."""
    size, radius = (1, ROUND) if side == LEFT else (0.9, 0)
    frame.canvas.panel(box.shaped().scaled(size), INK, radius=radius)


def half(frame: Frame, shown: Half, box: Box) -> None:
    """Its fruits stand in a line if the box is wide, and otherwise as on the card."""
    frame.canvas.panel(box, FRUIT_GROUNDS[shown.fruit], INK, box.h / 10, max(1.5, box.h / 70))
    for spot in _fruit_spots(shown.amount, box):
        frame.canvas.picture(shown.fruit, spot)


@lru_cache(maxsize=128)
def _fruit_spots(amount: int, box: Box) -> Sequence[Box]:
    size, places = _PIPS[amount]
    side = min(box.w, box.h * CARD / 2) * size
    line = box.inset(box.h / 16).columns(amount)
    return line if line[0].shaped().w > side else [Box.around(box.at(*at), side) for at in places]


def card(frame: Frame, shown: Card | None, box: Box) -> None:
    """Face down for None."""
    box = box.shaped(CARD)
    if shown is None:
        frame.canvas.picture("card-back", box)
    elif shown.is_gorilla:
        frame.canvas.panel(box, SAND, INK, box.h / 10, max(1.5, box.h / 70))
        frame.canvas.picture(shown.face, box.scaled(0.88))
    else:
        for side, place in zip(shown.halves, box.columns(2, -1), strict=True):
            half(frame, side, place)


def ordered_card(frame: Frame, shown: Card, side: int, box: Box) -> None:
    """The whole card, as it lies: the half that counts is lit."""
    box = box.shaped(CARD)
    halves, corner = box.columns(2, -1), box.h / 10
    card(frame, shown, box)
    frame.canvas.panel(halves[1 - side], _DIMMED, radius=corner)
    frame.canvas.panel(halves[side].inset(-2), None, GOLD, corner, line=6)


def turn(frame: Frame, order: Half | None, box: Box) -> None:
    """A turn in the review: its order, or None for a gorilla."""
    if order:
        half(frame, order, box.shaped(CARD / 2))
    else:
        frame.canvas.picture("manager-calm", box)
