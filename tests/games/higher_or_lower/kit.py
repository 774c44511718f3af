"""The rules page and the cards, to print."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.sets import Sets
from companion.kit.game_kit import GameKit, Section
from companion.kit.pen import Pen
from companion.kit.sheet import Grid, Sheet
from companion.kit.sizes import CARD_HEIGHT, CARD_WIDTH

from .rules import DECK, number_on

# Each card is folded round its sticker, so a cell holds a face and a back.
_GRID = Grid(2, 1, CARD_WIDTH, 2 * CARD_HEIGHT)


def sheets(sets: Sets) -> Iterator[Sheet]:
    hint = "Cut out each card, fold it, and glue it shut with a sticker inside."
    for start in range(0, len(DECK), _GRID.columns):
        cards = DECK[start : start + _GRID.columns]
        yield Sheet("Higher or Lower cards", hint, partial(_draw, cards))


def _draw(cards: Sequence[str], pen: Pen) -> None:
    _GRID.mark_cuts(pen, folded=True)
    for card in _GRID.place(pen, cards):
        pen.text(f"{number_on(card)}.", 40, (0, -CARD_HEIGHT / 2))  # The dot tells 6 from 9.
        pen.art("card-back", CARD_WIDTH - 10, (0, CARD_HEIGHT / 2), turn=180)


KIT = GameKit(
    stickers="<b>Higher or Lower: {count}.</b> One for each card.",
    tagline="A guessing game for 1 to 4 players",
    hosts=("up-and-down", "monkey-puzzled"),
    rules=(
        [Section("reader", "Begin", ["Shuffle. Tap the top card on the slot, and turn it up."])],
        [Section("up-and-down", "Guess", ["Tap the next card. Left is lower, right is higher."])],
        [Section("crown", "Win", ["A right guess wins a point. Play until the pile is gone."])],
    ),
    sheets=sheets,
)
