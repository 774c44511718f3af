"""What the screen says in Monkeyland, and its sound effects."""

from companion.core.offers import TurnOver
from companion.core.words import _, ngettext
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.games.monkeyland.prompts import advice, ready_on_screen, token_request
from companion.games.monkeyland.rules.options import has_tagged_tokens, is_team_game
from companion.games.monkeyland.rules.position import Leap, Phase
from companion.games.monkeyland.screen.pieces import treats_figure
from companion.games.monkeyland.screen.put_right import mend
from companion.games.monkeyland.screen.teaching import lesson, tip
from companion.screen.presentation import (
    Animation,
    Cues,
    Presentation,
    Situation,
    party_animation,
    party_share,
)
from companion.screen.scenes.put_right import put_right
from companion.sound.effects import Effect, fruit_sound

# The share of a leap that is spent in the air.
FLIGHT = 0.55
# In seconds: to see the last fruit, before the winners are crowned.
_LAST_MOVE_TIME = 2


def animations(situation: Situation[MonkeylandBoard]) -> dict[str, Animation]:
    match = situation.match
    return {
        "party": party_animation(match.over, _LAST_MOVE_TIME),
        "leap": Animation(match.board.game.moves, 0.8),
        "won": Animation(match.scores, 1.5),
    }


def present(situation: Situation[MonkeylandBoard]) -> Presentation:
    match = situation.match
    party = party_share(situation.progress["party"], _LAST_MOVE_TIME) if match.over else 0
    shown = Presentation("", cues=_cues(situation, party), turn=match.turn, party=party)
    if not match.over:
        shown = shown._replace(prompt=_prompt(situation), put_right=put_right(mend))
    elif party:
        headline = _team_result(situation) if is_team_game(match.options) else ""
        return shown._replace(headline=headline)
    else:
        shown = shown._replace(skippable=True)
    shown = _latest_move(shown, situation)
    if match.phase is Phase.SETUP and (page := lesson(match.board.game.terms)):
        return shown._replace(tip=page._replace(figures=()))  # The board has its pictures.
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
    return () if board.repair or is_in_flight(situation) else board.game.lianas_to_try


def is_treat_lingering(situation: Situation[MonkeylandBoard]) -> bool:
    """One that has just been won stays a moment, beside its monkey's fruit."""
    game, leap = situation.match.board.game, situation.match.board.game.last_leap
    is_replaced = game.treat and has_tagged_tokens(situation.match.options)
    return bool(situation.progress["won"] < 1 and leap and leap.hit and not is_replaced)


def is_in_flight(situation: Situation[MonkeylandBoard]) -> bool:
    return leap_on_show(situation) is not None and situation.progress["leap"] < FLIGHT


def _prompt(situation: Situation[MonkeylandBoard]) -> str:
    match, prompt = situation.match, situation.match.prompt.text
    # The referee's prompts are about real pieces, and the simulated table has none.
    if situation.simulated and match.phase is Phase.SETUP:
        return ready_on_screen()
    if situation.simulated and TurnOver() in match.offers and match.turn is not None:
        return token_request(situation.players[match.turn].name, simulated=True)
    return f"{prompt} {advice(match.board.game)}" if lit_lianas(situation) else prompt


def _latest_move(shown: Presentation, situation: Situation[MonkeylandBoard]) -> Presentation:
    board, leap = situation.match.board, situation.match.board.game.last_leap
    if board.repair or situation.match.phase is Phase.SETUP:
        return shown
    if leap and board.shown_fruit and is_treat_lingering(situation):
        praise = _("Well done, {name}!").format(name=situation.players[leap.seat].name)
        shown = shown._replace(headline=praise, prompt="")
    elif board.game.treat:
        shown = shown._replace(wanted=treats_figure(board.game.treats))
    return shown._replace(headline=_("Hop!"), prompt="") if is_in_flight(situation) else shown


def _team_result(situation: Situation[MonkeylandBoard]) -> str:
    moves, best = situation.match.board.game.moves, situation.view.moves_to_beat
    words = ngettext("Together, in {count} move!", "Together, in {count} moves!", moves)
    if situation.match.roster.ended_early:
        words = _("Well played, everybody!")
    elif not situation.match.winners:
        words = _("The crocodile was quicker this time. Shall we try again?")
    elif situation.match.board.game.terms.crocodile:
        words = _("All the monkeys are fed, and the crocodile swims home!")
    elif best and moves < best:
        words += " " + _("That is a new best!")
    elif best:
        words += " " + _("Your best is {best}.")
    return words.format(count=moves, best=best)


def _cues(situation: Situation[MonkeylandBoard], party: float) -> Cues:
    match, board, game = situation.match, situation.match.board, situation.match.board.game
    leap = None if board.repair or party else game.last_leap
    landed = situation.progress["leap"] >= FLIGHT and game.moves
    fruit = fruit_sound(board.shown_fruit) if leap and board.shown_fruit else None
    return {
        "step": (match.records - game.moves, "tap"),
        "take-off": (game.moves, "chatter" if leap and not landed else None),
        "landing": (landed, leap and _outcome(leap, game.slips_left)),
        "fruit": (landed, fruit),
        "nap": (situation.progress["won"] == 1 and game.asleep, "snore"),
        "storm": (match.phase is Phase.STORM and landed, "storm"),
    }


def _outcome(leap: Leap, slips_left: int | None) -> Effect:
    if leap.hit:
        return "hit"
    if leap.slip and slips_left is not None:
        return "step" if slips_left else "snap"
    return "miss"
