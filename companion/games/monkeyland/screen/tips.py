"""What a first round teaches, and when. No tip shows a fruit: it could be taken for the treat."""

from companion.core.words import _
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.rules.options import has_one_reader
from companion.games.monkeyland.rules.state import Phase
from companion.games.monkeyland.screen.guide import how_to_jump, how_to_win, lifted_must_jump
from companion.screen.figures import THEN, Page, beside, over
from companion.screen.play import Play

_SEATED = over("liana", "monkey", (0.5, 0.5), 1)
# The last tokens, when it is time to say how the round is won.
_NEAR_THE_END = 1


def tip(play: Play[MonkeylandBoard]) -> Page | None:
    """Each rule is spoken when it first applies. After that the pictures go on alone."""
    match, board = play.match, play.match.board
    if match.winners or match.turn is None:
        return None
    if match.phase is Phase.SETUP:
        return Page(_("Every monkey hides its favourite fruit."), (_SEATED, _SEATED, "liana"))
    if board.eager:
        return Page(lifted_must_jump(), (beside("monkey-jump", "hand"), THEN, "liana"))
    # With no prompt, the monkey is still in the air and its fruit not yet on show.
    if play.prompt and (outcome := _outcome(play, f"badge-{play.players[match.turn].badge}")):
        return outcome
    if match.phase is Phase.TOKEN:
        return Page("", (beside("frond", "hand"), *(() if play.simulated else (THEN, "reader"))))
    words = ""
    if not board.game.moves and not play.players[match.turn].robot:
        words = how_to_jump(match.options, play.simulated)
    elif board.game.face_down == _NEAR_THE_END and not board.game.barred_liana:
        words = how_to_win(match.options)
    by_slot = has_one_reader(match.options) and not play.simulated
    landing = beside("liana", "reader") if by_slot else "liana"
    return Page(words, (beside(_SEATED, "hand"), THEN, landing))


def _outcome(play: Play[MonkeylandBoard], next_player: str) -> Page | None:
    """After the round's first hit, and after its first miss."""
    game, hits = play.match.board.game, sum(play.match.scores)
    if game.last_leap is None or (hits if game.last_leap.hit else game.moves - hits) > 1:
        return None
    if game.last_leap.hit:
        words = _("The same fruit? You win the token, and go again!")
        return Page(words, (beside("monkey-happy", "tick"), THEN, beside(next_player, "frond")))
    words = _("Another fruit? Remember it! Now it is the next player's turn.")
    return Page(words, (beside("monkey-puzzled", "cross"), THEN, next_player))
