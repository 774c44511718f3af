"""What can be put right in Monkeyland: whose turn it is, and a lost token."""

from companion.core.words import _
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.rules.options import has_tagged_tokens
from companion.games.monkeyland.rules.pieces import any_token
from companion.screen.scenes.put_right import Mending


def mend_monkeyland(mending: Mending[MonkeylandBoard]) -> None:
    match = mending.match
    mending.hint = _("Whose turn is it? Touch that player.")
    mending.offer_turn(match.roster.present, match.turn)
    if has_tagged_tokens(match.options):
        fruits = match.board.game.fruits_in_play or mending.frame.sets.contents(match.game)
        mending.offer_retiring(_("Lost token"), map(any_token, fruits))
