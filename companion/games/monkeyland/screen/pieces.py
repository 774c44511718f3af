"""Monkeyland's fruits, tokens and monkeys, as they look on the screen."""

from math import ceil
from zlib import crc32

from companion.art import BADGE_COLOURS, art_files
from companion.art.colours import CREAM, GOLD, INK
from companion.core.errors import CompanionError
from companion.core.sets import Sets
from companion.core.words import _
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.pieces import (
    MONKEY,
    TOKEN,
    fruit_word,
    liking,
    monogram,
    token_fruits,
)
from companion.screen import ROUND, Box, Frame
from companion.screen.figures import Figure


def fruit(frame: Frame, name: str, box: Box) -> None:
    """The owner's picture, or ours, or else the name's first letters on a disc."""
    if path := frame.sets.pictures.get(name):
        try:
            return frame.canvas.picture(path, box)
        except CompanionError:
            pass  # A picture that has gone missing must not stop a match.
    if name in art_files():
        return frame.canvas.picture(name, box)
    disc, fills = box.shaped().scaled(0.92), list(BADGE_COLOURS.values())
    fruits = frame.sets.contents(GAME)
    place = fruits.index(name) if name in fruits else crc32(name.encode())
    frame.canvas.panel(disc, fills[place % len(fills)], INK, ROUND, disc.w / 32)
    return frame.canvas.text(monogram(name, fruits), disc.scaled(0.8), disc.h * 0.52)


def fruit_figure(name: str) -> Figure:
    return lambda frame, box: fruit(frame, name, box)


def token(frame: Frame, name: str, box: Box) -> None:
    disc = box.shaped()
    frame.canvas.panel(disc, GOLD, INK, ROUND, max(1.5, disc.w / 60))
    frame.canvas.panel(disc.scaled(0.86), CREAM, radius=ROUND)
    fruit(frame, name, disc.scaled(0.7))


def token_figure(name: str) -> Figure:
    return lambda frame, box: token(frame, name, box)


def treats_figure(names: tuple[str, ...]) -> Figure:
    """One token, or a picnic's two."""

    def draw(frame: Frame, box: Box) -> None:
        if len(names) == 1:
            token(frame, names[0], box)
            return
        for name, place in zip(names, (0.31, 0.69), strict=True):
            token(frame, name, Box.around(box.at(place, place), box.w * 0.62))

    return draw


def liana_cells(count: int, area: Box) -> dict[int, Box]:
    """In rows of three, as on the full table."""
    rows = ceil(count / 3)
    return dict(enumerate(area.shaped(3 / rows).grid(rows, 3, 8)[:count], start=1))


def piece(frame: Frame, name: str, box: Box) -> None:
    if name.startswith(MONKEY):
        square = box.shaped()
        frame.canvas.picture("monkey", Box.around(square.at(0.4, 0.46), square.w * 0.92))
        token(frame, liking(name), Box.around(square.at(0.74, 0.72), square.w * 0.56))
    else:
        token(frame, _on_token(frame.sets, name), box)


def piece_name(sets: Sets, name: str) -> str:
    if name.startswith(MONKEY):
        return _("Monkey: {fruit}").format(fruit=fruit_word(liking(name)))
    return _("Token: {fruit}").format(fruit=fruit_word(_on_token(sets, name)))


def _on_token(sets: Sets, name: str) -> str:
    """A tag may be enrolled on a token of some earlier set."""
    return token_fruits(sets.contents(GAME)).get(name, name.removeprefix(TOKEN))
