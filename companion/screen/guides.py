"""Each game's picture guide: a few pages, each a row of pictures and one thing to say."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from companion.core.words import _
from companion.games.durian.cards import Half, card_named
from companion.screen import pieces
from companion.screen.frame import Frame
from companion.screen.paint.box import Box

# A picture's name, or a function that paints.
Figure = str | Callable[[Frame, Box], None]
THEN = "then"


class Page(NamedTuple):
    words: str
    figures: tuple[Figure, ...]


def paint(frame: Frame, figure: Figure, box: Box) -> None:
    if isinstance(figure, str):
        frame.canvas.picture(figure, box)
    else:
        figure(frame, box)


def _over(ground: Figure, figure: Figure, at: tuple[float, float], size: float) -> Figure:
    def both(frame: Frame, box: Box) -> None:
        paint(frame, ground, box)
        paint(frame, figure, Box.around(box.at(*at), box.w * size))

    return both


def _with(figure: Figure, thing: Figure) -> Figure:
    return _over(figure, thing, (0.74, 0.78), 0.52)


def _token(fruit: str) -> Figure:
    return lambda frame, box: pieces.token(frame, fruit, box)


def _card(name: str) -> Figure:
    return lambda frame, box: pieces.card(frame, card_named(name), box)


def _order(fruit: str, amount: int) -> Figure:
    return lambda frame, box: pieces.half(frame, Half(fruit, amount), box.shaped(0.7).scaled(0.85))


def _winner(frame: Frame, box: Box) -> None:
    pieces.crowned(frame, "tiger", box.scaled(0.7).moved(0, box.h * 0.12))


def _monkeyland(options: Mapping[str, str], simulated: bool) -> Iterator[Page]:
    seated, treat = _over("liana", "monkey", (0.5, 0.5), 1), _token("banana")
    lifted = _with("monkey-jump", treat)
    yield Page(_("Every monkey hides its favourite fruit."), (seated, THEN, lifted))
    if not simulated:
        words = _("Mix the monkeys and seat them. One liana stays free.")
        yield Page(words, (seated, seated, "liana"))
    if options.get("tokens") == "tagged" and not simulated:
        words = _("Turn a token and tap it on the slot.")
        yield Page(words, ("frond", THEN, treat, THEN, "reader"))
    yield Page(_("Look at the treat. Which monkey likes it?"), (treat, "monkey-puzzled"))
    if simulated:
        words = _("Pick a monkey, and it jumps to the free liana.")
        yield Page(words, (_with(seated, "hand"), THEN, "liana"))
    elif options.get("readers") == "single":
        words = _("Show everyone its fruit, tap it on the slot, and put it on the free liana.")
        yield Page(words, (lifted, THEN, "reader", THEN, "liana"))
    else:
        words = _("Lift a monkey, show everyone its fruit, and put it on the free liana.")
        yield Page(words, (_with(seated, "hand"), THEN, lifted, THEN, "liana"))
    words = _("The same fruit? You win the token, and go again!")
    yield Page(words, (treat, _with("monkey-happy", treat), "tick"))
    words = _("Another fruit? Remember it! Now it is the next player's turn.")
    yield Page(words, (treat, _with("monkey-puzzled", _token("grape")), "cross"))
    heap = _with(_over(_token("mango"), treat, (0.28, 0.78), 0.52), _token("grape"))
    yield Page(_("Whoever has the most tokens wins."), (heap, THEN, _winner))


def _durian(options: Mapping[str, str], simulated: bool) -> Iterator[Page]:
    drawn = _card("grape1-banana2")
    stock = (_with(drawn, "badge-toucan"), _with(_card("durian1-strawberry2"), "badge-frog"))
    words = _("Your cards are the shop's stock. You see them all, except your own.")
    yield Page(words, (*stock, _with("card-back", "badge-tiger")))
    if simulated:
        words = _("Hold down your seat to see the others' cards, while they look away.")
        yield Page(words, (_with("badge-tiger", "hand"), THEN, *stock))
        yield Page(_("On your turn, draw a card."), (_with("card-back", "hand"), THEN, drawn))
    else:
        words = _("Tap your card face down on the slot, then stand it up facing the others.")
        yield Page(words, ("card-back", THEN, "reader", THEN, _with("badge-tiger", "card-back")))
        words = _("On your turn, lay the top card face down on the slot.")
        yield Page(words, ("card-back", THEN, "reader", THEN, drawn))
    words = _("Choose one half. That is a new order.")
    yield Page(words, (_with(drawn, "hand"), THEN, _order("banana", 2)))
    words = _("If you draw a gorilla, flip an order to its other half.")
    yield Page(words, ("do-nothing", _order("banana", 2), THEN, _order("grape", 1)))
    words = _("In the stock, one gorilla cancels bananas, and one cancels orders of three.")
    bananas, triple = _with(_order("banana", 2), "cross"), _with(_order("grape", 3), "cross")
    yield Page(words, ("no-bananas", bananas, "no-triples", triple))
    if options.get("rules") == "boxed":
        words = _("More orders than stock? On your turn, ring instead of drawing.")
    else:
        words = _("More orders than stock? Ring for the manager!")
    yield Page(words, (_with("bell", "hand"), THEN, "manager"))
    words = _("Too many orders: whoever went last takes a token. If not, the ringer does.")
    yield Page(words, ("manager-angry", THEN, _with("badge-frog", "angry-1")))
    words = _("Seven points end the match, and the fewest points win.")
    yield Page(words, (_with("badge-frog", "angry-7"), THEN, _winner))


GUIDES = {"monkeyland": _monkeyland, "durian": _durian}
