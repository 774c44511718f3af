"""Why a card is safe or not: the orders beside the stock, with that card as our own."""

from collections.abc import Sequence

from companion.art.colours import BLUSH, CREAM, GOLD, INK, LIME, SAND, WOOD
from companion.core.words import _
from companion.games.durian.rules.cards import Card
from companion.games.durian.rules.check import Order, Tally
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.odds import Outlook
from companion.games.durian.screen import pieces
from companion.screen import Box, Frame, Text

# Over a cancelled order, so that its cross stands out.
_FADING = CREAM + "B0"


def draw_sums(
    frame: Frame, known: Outlook, orders: Sequence[Order], own: Card | None, area: Box
) -> None:
    tally = known.tally(orders, own)
    frame.canvas.plaque(area)
    cards, area = area.inset(10).cut_top(112, 4)
    _stock_cards(frame, known.cards, own, tally.mood, cards)
    captions, area = area.cut_top(32, 2)
    _fruits, ordered, stock, _mark = _columns(captions)
    frame.canvas.text(_("Orders"), ordered, Text.SMALL, WOOD)
    frame.canvas.text(_("Stock"), stock, Text.SMALL, WOOD)
    for fruits, row in zip(tally.mood.groups, area.rows(len(tally.mood.groups), 4), strict=True):
        _row(frame, fruits, tally, orders, _sum(fruits, known, own, tally), row, bool(own))


def _sum(fruits: Sequence[str], known: Outlook, own: Card | None, tally: Tally) -> str:
    """What we can see, what our card adds, and what the mood does."""

    def held_by(*cards: Card) -> int:
        return sum(amount for card in cards for fruit, amount in card.halves if fruit in fruits)

    seen, extra = held_by(*known.cards), tally.mood.extra
    if own is None:
        return f"{seen} + ?{_signed(extra)}"
    # Where there is none of a fruit, none can spoil.
    _ordered, total = tally.totals(fruits)
    return f"{seen} + {held_by(own)}{_signed(total - seen - held_by(own))} = {total}"


def _signed(change: int) -> str:
    sign = "+" if change > 0 else "\N{MINUS SIGN}"
    return f" {sign} {abs(change)}" if change else ""


def _stock_cards(
    frame: Frame, cards: Sequence[Card], own: Card | None, mood: Mood, area: Box
) -> None:
    ours, area = area.cut_right(170, 8)
    frame.canvas.panel(ours, GOLD, radius=14)
    caption, card = ours.inset(6, 4).cut_bottom(30)
    pieces.card(frame, own, card)
    frame.canvas.text(_("Our card?") if own else _("Pick a card"), caption, Text.SMALL)
    if mood is not Mood.CALM:
        picture, area = area.cut_left(76, 4)
        frame.canvas.picture(mood.picture, picture)
    for seen, tile in zip(cards, area.tiles(len(cards), pieces.CARD, 6, 84), strict=True):
        pieces.card(frame, seen, tile)


def _columns(row: Box) -> tuple[Box, Box, Box, Box]:
    fruits, rest = row.inset(4, 0).cut_left(50, 4)
    mark, rest = rest.cut_right(38, 2)
    stock, ordered = rest.cut_right(196, 10)
    return fruits, ordered, stock, mark


def _row(
    frame: Frame,
    fruits: Sequence[str],
    tally: Tally,
    orders: Sequence[Order],
    stock: str,
    row: Box,
    judged: bool,
) -> None:
    canvas, short = frame.canvas, fruits[0] in tally.exceeded
    canvas.panel(row, (BLUSH if short else LIME) if judged else SAND, radius=12)
    icons, ordered, words, mark = _columns(row.inset(0, 3))
    for fruit, icon in zip(fruits, icons.rows(len(fruits)), strict=True):
        canvas.picture(fruit, icon)
    total, room = ordered.cut_right(46, 2)
    canvas.panel(total.shaped(), CREAM, INK, 10, 2)
    canvas.text(str(tally.totals(fruits)[0]), total.shaped().inset(2), Text.LABEL)
    placed = zip(orders, tally.cancelled_by, strict=True)
    own = [(order.half, gorilla) for order, gorilla in placed if order.half.fruit in fruits]
    for (half, gorilla), tile in zip(own, room.tiles(len(own), 0.7, 2), strict=True):
        pieces.half(frame, half, tile)
        if gorilla:
            canvas.panel(tile, _FADING, radius=4)
            canvas.picture("cross", tile)
    canvas.text(stock, words, Text.NOTE)
    if judged:
        canvas.picture("cross" if short else "tick", mark)
