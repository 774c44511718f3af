"""What a first match teaches, and when. No tip shows a fruit that is not face up on the table."""

from companion.core.words import _
from companion.games.durian.board_view import DurianBoard
from companion.games.durian.rules.actions import LEFT, RIGHT
from companion.games.durian.rules.options import has_pads
from companion.games.durian.rules.phases import Phase
from companion.games.durian.screen import guide, pieces
from companion.screen import Box, Frame
from companion.screen.figures import THEN, Page, beside
from companion.screen.play import Play


def tip(play: Play[DurianBoard]) -> Page | None:
    """The first deal teaches the turn, the second the tokens, and any deal the gorillas."""
    match, game = play.match, play.match.board.game
    if match.phase is Phase.FLIP and game.held:
        # With no picture, as the orders to choose from need all the room.
        return Page(f"{guide.flip_an_order()} {guide.gorilla_joins()}", ())
    if len(game.checks) == 1 and match.phase is Phase.DRAW and not game.turns:
        words, figures = guide.rising_tokens()
        return Page(f"{words} {guide.how_to_win()}", figures)
    if game.checks:
        return None
    if match.phase is Phase.DEAL:
        return _the_stock(play)
    if match.phase is Phase.DRAW and len(game.turns) >= len(game.holders):
        words = guide.when_to_ring(match.options) if len(game.turns) == len(game.holders) else ""
        return Page(words, (beside("card-back", "hand"), beside("bell", "hand")))
    if match.phase is Phase.DRAW:
        return _drawing(play)
    return _ordering(play) if match.phase is Phase.SIDE else None


def _the_stock(play: Play[DurianBoard]) -> Page:
    cards = [beside("card-back", f"badge-{player.badge}") for player in play.players[:2]]
    if play.simulated:  # This deal is over too soon for a sentence.
        return Page("", (*cards,))
    return Page(guide.the_stock(), ("card-back", THEN, "reader", THEN, *cards))


def _drawing(play: Play[DurianBoard]) -> Page:
    first, draw = not play.match.board.game.turns, beside("card-back", "hand")
    if has_pads(play.match.options):
        single, other = guide.which_pad()
        pads = guide.pad(LEFT), guide.pad(RIGHT)
        return Page(f"{single} {other}" if first else "", (draw, THEN, *pads))
    if play.simulated:
        words = _("Hold down your seat to see the others' cards, while they look away.")
        return Page(f"{guide.the_stock()} {words}" if first else "", (draw,))
    return Page("", (draw, THEN, "reader"))


def _ordering(play: Play[DurianBoard]) -> Page | None:
    game = play.match.board.game
    if (held := game.held) is None:
        return None

    def card(frame: Frame, box: Box) -> None:
        pieces.card(frame, held, box)

    words = "" if game.orders else _("Choose one half. That is a new order.")
    halves = (beside(guide.order(*half), "hand") for half in held.halves)
    return Page(words, (card, THEN, *halves))
