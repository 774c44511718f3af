"""The games' pieces, as they look on the screen."""

from collections.abc import Sequence
from functools import lru_cache

from companion.art.colours import CREAM, FRUIT_GROUNDS, GOLD, INK, SAND
from companion.core.words import _
from companion.games.durian.cards import Card, Half, card_named
from companion.games.durian.story import card_name
from companion.games.monkeyland.pieces import MONKEY, fruit_word, liking, token_fruits
from companion.screen.frame import Frame
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import ROUND
from companion.screen.widgets import fruit

CARD = 1.4
# Where one, two or three fruits lie on half a card, and how large they are.
_PIPS = {
    1: (0.84, ((0.5, 0.5),)),
    2: (0.62, ((0.42, 0.28), (0.58, 0.72))),
    3: (0.52, ((0.34, 0.21), (0.68, 0.5), (0.34, 0.79))),
}


def token(frame: Frame, name: str, box: Box) -> None:
    disc = box.shaped()
    frame.canvas.panel(disc, GOLD, INK, ROUND, max(1.5, disc.w / 60))
    frame.canvas.panel(disc.scaled(0.86), CREAM, radius=ROUND)
    fruit(frame, name, disc.scaled(0.7))


def angry_token(frame: Frame, points: int, box: Box) -> None:
    frame.canvas.picture(f"angry-{min(points, 7)}", box)


def crowned(frame: Frame, badge: str, disc: Box) -> None:
    frame.canvas.picture(f"badge-{badge}", disc)
    frame.canvas.picture("crown", Box.around(disc.at(0.5, -0.08), disc.w * 0.52))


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


def _token_fruit(frame: Frame, name: str) -> str | None:
    return token_fruits(frame.sets.contents("monkeyland")).get(name)


def piece(frame: Frame, name: str, box: Box) -> None:
    """Any piece that can carry a tag, with nothing hidden."""
    if name.startswith(MONKEY):
        square = box.shaped()
        frame.canvas.picture("monkey", Box.around(square.at(0.4, 0.46), square.w * 0.92))
        token(frame, liking(name), Box.around(square.at(0.74, 0.72), square.w * 0.56))
    elif on_token := _token_fruit(frame, name):
        token(frame, on_token, box)
    else:
        card(frame, card_named(name), box)


def copy_number(name: str) -> int:
    """Which of several identical pieces this is: `-b` is the second."""
    mark = name.rpartition("-")[2]
    return ord(mark) - ord("a") + 1 if len(mark) == 1 and "b" <= mark <= "z" else 1


def piece_name(frame: Frame, name: str) -> str:
    if name.startswith(MONKEY):
        return _("Monkey: {fruit}").format(fruit=fruit_word(liking(name)))
    if on_token := _token_fruit(frame, name):
        words = _("Token: {fruit}").format(fruit=fruit_word(on_token))
    else:
        words = card_name(card_named(name))
    copy = copy_number(name)
    return _("{piece}, copy {number}").format(piece=words, number=copy) if copy > 1 else words
