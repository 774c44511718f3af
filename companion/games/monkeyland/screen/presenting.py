"""What the screen says in Monkeyland, and what is heard."""

from companion.core.offers import TurnOver
from companion.core.words import _, ngettext
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.rules.options import has_tagged_tokens, is_team_game
from companion.games.monkeyland.rules.pieces import any_token
from companion.games.monkeyland.rules.state import Leap, Phase
from companion.games.monkeyland.screen.pieces import fruit_figure
from companion.games.monkeyland.screen.teaching import tip
from companion.screen.presentation import (
    Animation,
    Cues,
    Presentation,
    Situation,
    party_animation,
    party_share,
)
from companion.screen.scenes.put_right import Mending, put_right
from companion.sound.effects import Effect

# The share of a leap that is spent in the air.
FLIGHT = 0.55
# In seconds: to see the last fruit, before the winners are crowned.
_LAST_MOVE_TIME = 2


def animations(situation: Situation[MonkeylandBoard]) -> dict[str, Animation]:
    match = situation.match
    return {
        "party": party_animation(bool(match.winners), _LAST_MOVE_TIME),
        "leap": Animation(match.board.game.moves, 0.8),
        "won": Animation(match.scores, 1.5),
    }


def present(situation: Situation[MonkeylandBoard]) -> Presentation:
    match = situation.match
    party = party_share(situation.progress["party"], _LAST_MOVE_TIME) if match.winners else 0
    shown = Presentation("", cues=_cues(situation, party), turn=match.turn, party=party)
    if not match.winners:
        shown = shown._replace(prompt=_prompt(situation), put_right=put_right(_mend))
    elif party:
        headline = _team_result(situation) if is_team_game(match.options) else ""
        return shown._replace(headline=headline)
    else:
        shown = shown._replace(skippable=True)
    shown = _latest_move(shown, situation)
    if situation.view.coached:
        shown = shown._replace(tip=tip(situation, settled=bool(shown.prompt)))
    return shown


def leap_on_show(situation: Situation[MonkeylandBoard]) -> Leap | None:
    """The latest, while its monkey is in the air or shows its fruit."""
    board = situation.match.board
    is_news = board.shown_fruit or situation.progress["leap"] < 1
    return board.game.last_leap if is_news and not board.repair else None


def lit_lianas(situation: Situation[MonkeylandBoard]) -> tuple[int, ...]:
    board = situation.match.board
    return () if board.repair or _is_in_flight(situation) else board.game.lianas_to_try


def is_treat_lingering(situation: Situation[MonkeylandBoard]) -> bool:
    """One that has just been won stays a moment, beside its monkey's fruit."""
    game, leap = situation.match.board.game, situation.match.board.game.last_leap
    is_replaced = game.treat and has_tagged_tokens(situation.match.options)
    return bool(situation.progress["won"] < 1 and leap and leap.hit and not is_replaced)


def _is_in_flight(situation: Situation[MonkeylandBoard]) -> bool:
    return leap_on_show(situation) is not None and situation.progress["leap"] < FLIGHT


def _prompt(situation: Situation[MonkeylandBoard]) -> str:
    match, prompt = situation.match, situation.match.prompt.text
    # The referee's prompts are about real pieces, and the simulated table has none.
    if situation.simulated and match.phase is Phase.SETUP:
        return _("The monkeys are ready. Press Start!")
    if situation.simulated and TurnOver() in match.offers and match.turn is not None:
        return _("{name}, turn a token.").format(name=situation.players[match.turn].name)
    if match.phase is not Phase.MOVE or not (lit := lit_lianas(situation)):
        return prompt
    if match.board.game.trying_the_unseen:
        return prompt + " " + _("Nobody has seen it yet. Try a lit one.")
    advice = _("Try liana {one}, {two} or {three}.")
    return prompt + " " + advice.format(one=lit[0], two=lit[1], three=lit[2])


def _latest_move(shown: Presentation, situation: Situation[MonkeylandBoard]) -> Presentation:
    board, leap = situation.match.board, situation.match.board.game.last_leap
    if board.repair or situation.match.phase is Phase.SETUP:
        return shown
    if leap and board.shown_fruit and is_treat_lingering(situation):
        praise = _("Well done, {name}!").format(name=situation.players[leap.seat].name)
        shown = shown._replace(headline=praise, prompt="")
    elif board.game.treat:
        shown = shown._replace(wanted=fruit_figure(board.game.treat))
    return shown._replace(headline=_("Hop!"), prompt="") if _is_in_flight(situation) else shown


def _team_result(situation: Situation[MonkeylandBoard]) -> str:
    moves, best = situation.match.board.game.moves, situation.view.moves_to_beat
    words = ngettext("Together, in {count} move!", "Together, in {count} moves!", moves)
    if situation.match.roster.ended_early:
        words = _("Well played, everybody!")
    elif best and moves < best:
        words += " " + _("That is a new best!")
    elif best:
        words += " " + _("Your best is {best}.")
    return words.format(count=moves, best=best)


def _cues(situation: Situation[MonkeylandBoard], party: float) -> Cues:
    match, game = situation.match, situation.match.board.game
    sound: Effect | None = None
    if game.last_leap and not (match.board.repair or party):
        sound = "hit" if game.last_leap.hit else "miss"
    return {
        "step": (match.records - game.moves, "tap"),
        "landing": (situation.progress["leap"] >= FLIGHT and game.moves, sound),
    }


def _mend(mending: Mending[MonkeylandBoard]) -> None:
    """What can be put right: whose turn it is, and a lost token."""
    match = mending.match
    mending.hint = _("Whose turn is it? Touch that player.")
    mending.offer_turn(match.roster.present, match.turn)
    if has_tagged_tokens(match.options):
        fruits = match.board.game.fruits_in_play or mending.frame.sets.contents(match.game)
        mending.offer_retiring(_("Lost token"), map(any_token, fruits))
