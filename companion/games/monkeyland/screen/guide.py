"""Monkeyland's picture guide."""

from collections.abc import Iterator

from companion.core.options import Options
from companion.core.words import _
from companion.games.monkeyland.rules.options import has_one_reader, has_tagged_tokens, is_team_game
from companion.games.monkeyland.screen import pieces
from companion.screen.figures import THEN, Figure, Page, beside, over, winner


def _token(fruit: str) -> Figure:
    return lambda frame, box: pieces.token(frame, fruit, box)


def pages(options: Options, simulated: bool) -> Iterator[Page]:
    seated, treat = over("liana", "monkey", (0.5, 0.5), 1), _token("banana")
    lifted = beside("monkey-jump", treat)
    yield Page(_("Every monkey hides its favourite fruit."), (seated, THEN, lifted))
    if not simulated:
        words = _("Mix the monkeys and seat them. One liana stays free.")
        yield Page(words, (seated, seated, "liana"))
    if has_tagged_tokens(options) and not simulated:
        words = _("Turn a token and tap it on the slot.")
        yield Page(words, ("frond", THEN, treat, THEN, "reader"))
    yield Page(_("Look at the treat. Which monkey likes it?"), (treat, "monkey-puzzled"))
    if simulated:
        words = _("Pick a monkey, and it jumps to the free liana.")
        yield Page(words, (beside(seated, "hand"), THEN, "liana"))
    elif has_one_reader(options):
        words = _("Show everyone its fruit, tap it on the slot, and put it on the free liana.")
        yield Page(words, (lifted, THEN, "reader", THEN, "liana"))
    else:
        words = _("Lift a monkey, show everyone its fruit, and put it on the free liana.")
        yield Page(words, (beside(seated, "hand"), THEN, lifted, THEN, "liana"))
    words = _("Once you lift a monkey, it must jump. No peeking and putting back!")
    yield Page(words, (beside("monkey-jump", "hand"), THEN, beside("liana", "tick")))
    words = _("The same fruit? You win the token, and go again!")
    yield Page(words, (treat, beside("monkey-happy", treat), "tick"))
    words = _("Another fruit? Remember it! Now it is the next player's turn.")
    yield Page(words, (treat, beside("monkey-puzzled", _token("grape")), "cross"))
    heap = beside(over(_token("mango"), treat, (0.28, 0.78), 0.52), _token("grape"))
    if is_team_game(options):
        words = _("Feed all the monkeys together, in as few moves as you can.")
        yield Page(words, (heap, THEN, beside("badge-frog", "badge-tiger"), "crown"))
    else:
        yield Page(_("Whoever has the most tokens wins."), (heap, THEN, winner))
