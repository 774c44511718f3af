"""Teaching Durian: the picture guide, and a first match's tips.

No tip shows a fruit that could be taken for part of the game.
"""

from collections.abc import Iterator

from companion.art.colours import GOLD, INK
from companion.core.options import Options
from companion.core.words import _
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.rules.actions import LEFT, RIGHT
from companion.games.durian.rules.cards import Half, card_named
from companion.games.durian.rules.moods import CHANGING, TWISTS, Mood
from companion.games.durian.rules.options import MOOD, has_pads, is_boxed
from companion.games.durian.rules.phases import Phase
from companion.games.durian.rules.story import mood_rule
from companion.games.durian.screen import pieces
from companion.screen import ROUND, Box, Frame
from companion.screen.figures import THEN, Figure, Page, beside, winner
from companion.screen.presentation import Situation


def _card(name: str) -> Figure:
    return lambda frame, box: pieces.card(frame, card_named(name), box)


def order(fruit: str, amount: int) -> Figure:
    return lambda frame, box: pieces.half(frame, Half(fruit, amount), box.shaped(0.7).scaled(0.85))


def pad(side: int) -> Figure:
    def paint(frame: Frame, box: Box) -> None:
        disc = box.shaped().scaled(0.85)
        frame.canvas.panel(disc, GOLD, INK, ROUND)
        pieces.side_mark(frame, side, disc.scaled(0.45))

    return paint


def _ordering(drawn: Figure, pads: bool) -> Iterator[Page]:
    if not pads:
        words = _("Choose one half. That is a new order.")
        yield Page(words, (beside(drawn, "hand"), THEN, order("banana", 2)))
        return
    single, other = which_pad()
    yield Page(single, (drawn, THEN, pad(LEFT), THEN, order("grape", 1)))
    yield Page(other, (drawn, THEN, pad(RIGHT), THEN, order("banana", 2)))


def which_pad() -> tuple[str, str]:
    return (
        _("To order the single fruit, touch the card on the pad with the circle."),
        _("To order the other half, touch it on the pad with the square."),
    )


def the_stock() -> str:
    return _("Your cards are the shop's stock. You see them all, except your own.")


def how_to_win() -> str:
    return _("Seven points end the match, and the fewest points win.")


def flip_an_order() -> str:
    return _("If you draw a gorilla, flip an order to its other half.")


def gorilla_joins() -> str:
    return _("Then the gorilla joins the stock.")


def when_to_ring(options: Options) -> str:
    if is_boxed(options):
        return _("More orders than stock? On your turn, ring instead of drawing.")
    return _("More orders than stock? Ring for the manager!")


def rising_tokens() -> Page:
    words = _("Each token is worth one point more than the last.")
    return Page(words, ("angry-1", THEN, "angry-2", THEN, "angry-3"))


def _moods(options: Options) -> Iterator[Page]:
    choice = MOOD.of(options)
    if choice == CHANGING:
        words = _("The manager has another mood in each game.")
        yield Page(words, ("manager", THEN, *(mood.picture for mood in TWISTS)))
    elif (mood := Mood(choice)) in TWISTS:
        yield Page(mood_rule(mood), ("manager", THEN, mood.picture))


def pages(options: Options, simulated: bool) -> Iterator[Page]:
    drawn = _card("grape1-banana2")
    stock = (beside(drawn, "badge-toucan"), beside(_card("durian1-strawberry2"), "badge-frog"))
    yield Page(the_stock(), (*stock, beside("card-back", "badge-tiger")))
    if simulated:
        words = _("Hold down your seat to see the others' cards, while they look away.")
        yield Page(words, (beside("badge-tiger", "hand"), THEN, *stock))
    else:
        words = _("Tap your card face down on the reader, then stand it up facing the others.")
        yield Page(words, ("card-back", THEN, "reader", THEN, beside("badge-tiger", "card-back")))
    if simulated or has_pads(options):
        yield Page(_("On your turn, draw a card."), (beside("card-back", "hand"), THEN, drawn))
    else:
        words = _("On your turn, lay the top card face down on the reader.")
        yield Page(words, ("card-back", THEN, "reader", THEN, drawn))
    yield from _ordering(drawn, has_pads(options))
    yield Page(flip_an_order(), ("do-nothing", order("banana", 2), THEN, order("grape", 1)))
    yield Page(gorilla_joins(), (_card("do-nothing"), THEN, *stock, _card("do-nothing")))
    words = _("In the stock, one gorilla cancels bananas, and one cancels orders of three.")
    bananas, triple = beside(order("banana", 2), "cross"), beside(order("grape", 3), "cross")
    yield Page(words, ("no-bananas", bananas, "no-triples", triple))
    yield Page(when_to_ring(options), (beside("bell", "hand"), THEN, "manager"))
    words = _("Too many orders: whoever went last takes a token. If not, the ringer does.")
    yield Page(words, ("manager-angry", THEN, beside("badge-frog", "angry-1")))
    yield from _moods(options)
    yield rising_tokens()
    yield Page(how_to_win(), (beside("badge-frog", "angry-7"), THEN, winner))


def tips(options: Options, simulated: bool) -> list[str]:
    """Those that nearly every first match has, in their order."""
    drawing = [_how_to_look()] if simulated else []
    ordering = which_pad() if has_pads(options) else (_choose_a_half(),)
    later = flip_an_order(), gorilla_joins(), rising_tokens().words, how_to_win()
    return [the_stock(), *drawing, *ordering, when_to_ring(options), *later]


def _how_to_look() -> str:
    return _("Hold down your seat to see the others' cards, while they look away.")


def _choose_a_half() -> str:
    return _("Choose one half. That is a new order.")


def tip(situation: Situation[DurianBoard]) -> Page | None:
    """The first deal teaches the turn, the second the tokens, and any deal the gorillas."""
    match, game = situation.match, situation.match.board.game
    if match.phase is Phase.FLIP and game.held:
        # With no picture, as the orders to choose from need all the room.
        return Page(f"{flip_an_order()} {gorilla_joins()}", ())
    if len(game.checks) == 1 and match.phase is Phase.DRAW and not game.turns:
        words, figures = rising_tokens()
        return Page(f"{words} {how_to_win()}", figures)
    if game.checks:
        return None
    if match.phase is Phase.DEAL:
        return _the_stock(situation)
    if match.phase is Phase.DRAW and len(game.turns) >= len(game.holders):
        words = when_to_ring(match.options) if len(game.turns) == len(game.holders) else ""
        return Page(words, (beside("card-back", "hand"), beside("bell", "hand")))
    if match.phase is Phase.DRAW:
        return _drawing(situation)
    return _choosing_a_half(situation) if match.phase is Phase.SIDE else None


def _the_stock(situation: Situation[DurianBoard]) -> Page:
    cards = [beside("card-back", f"badge-{player.badge}") for player in situation.players[:2]]
    if situation.simulated:  # This deal is over too soon for a sentence.
        return Page("", (*cards,))
    return Page(the_stock(), ("card-back", THEN, "reader", THEN, *cards))


def _drawing(situation: Situation[DurianBoard]) -> Page:
    first, draw = not situation.match.board.game.turns, beside("card-back", "hand")
    if has_pads(situation.match.options):
        single, other = which_pad()
        pads = pad(LEFT), pad(RIGHT)
        return Page(f"{single} {other}" if first else "", (draw, THEN, *pads))
    if situation.simulated:
        return Page(f"{the_stock()} {_how_to_look()}" if first else "", (draw,))
    return Page("", (draw, THEN, "reader"))


def _choosing_a_half(situation: Situation[DurianBoard]) -> Page | None:
    game = situation.match.board.game
    if (held := game.held) is None:
        return None

    def card(frame: Frame, box: Box) -> None:
        pieces.card(frame, held, box)

    words = "" if game.orders else _choose_a_half()
    halves = (beside(order(*half), "hand") for half in held.halves)
    return Page(words, (card, THEN, *halves))
