"""What the screen says in Durian, its sound effects, and what the table's buttons do."""

from functools import partial

import pygame

from companion.core.ballots import CloseVote
from companion.core.clock import SECOND
from companion.core.words import N_, _
from companion.games.durian.board_view import (
    DurianBoard,
    asks_about_held_card,
    prompt_without_cards,
)
from companion.games.durian.check_scene import Beat, CheckProgress, Step
from companion.games.durian.rules.actions import Ring
from companion.games.durian.rules.check import Check
from companion.games.durian.rules.phases import PLAYING, Phase
from companion.games.durian.rules.story import verdict
from companion.games.durian.rules.view import DurianView
from companion.games.durian.screen.odds import OddsScene
from companion.games.durian.screen.put_right import mend_durian
from companion.games.durian.screen.teaching import tip
from companion.referee.inputs import Pause, Press
from companion.referee.match_view import MatchView
from companion.screen import Open, Reaction
from companion.screen.presentation import (
    Animation,
    Cues,
    Presentation,
    Situation,
    party_animation,
    party_share,
)
from companion.screen.scenes.put_right import put_right
from companion.screen.widgets import Item
from companion.sensing.signals import Button
from companion.sound.effects import Effect, fruit_sound

SIDES = (Button.LEFT, Button.RIGHT)
# So soon after an order, left or right is that press again, and must not move the focus.
_REPEAT_WITHIN = SECOND
# In seconds: to take in the last verdict, before the winners are crowned.
_VERDICT_TIME = 4.5
_SOUNDS: dict[Step, Effect] = {
    Step.ARRIVAL: "stomp",
    Step.SUSPENSE: "drumroll",
    Step.SHRUG: "snore",
    Step.TWIST: "chatter",
}
_CLASS_QUESTIONS: dict[str, str] = {
    Phase.SIDE: N_("Hands up: which side shall we order?"),
    Phase.FLIP: N_("Hands up: which order shall we flip?"),
}


def animations(situation: Situation[DurianBoard]) -> dict[str, Animation]:
    return {"party": party_animation(_is_won(situation), _wait_for_party(situation))}


def present(situation: Situation[DurianBoard]) -> Presentation:
    match, check = situation.match, situation.match.board.game.check
    prompt = prompt_without_cards(match) if situation.simulated else match.prompt.text
    shown = Presentation(prompt, turn=match.turn)
    if is_in_doubt(situation):
        question = _("{name}, was this card already on the board?")
        name = situation.players[match.board.game.turn].name
        shown = shown._replace(prompt=question.format(name=name))
    elif situation.until_reveal:
        headline = _("The manager checks the stock…")
        shown = shown._replace(prompt="", headline=headline, skippable=True, changes_in=0)
    else:
        shown = _open_game(shown, situation, check)
    return shown._replace(cues=_cues(situation, shown))


def is_in_doubt(situation: Situation[DurianBoard]) -> bool:
    return asks_about_held_card(situation.match, situation.simulated)


def place_awaited(match: MatchView[DurianBoard]) -> int | None:
    """The place in the inventory whose card is to be dealt, or named, next."""
    game = match.board.game
    if match.phase is Phase.DEAL:
        return (*game.replacing, len(game.inventory))[0]
    return game.unscanned[0] if match.phase is Phase.INVENTORY else None


def peek(situation: Situation[DurianBoard]) -> tuple[int, DurianView] | None:
    """The seat that is being held down on the simulated table, and what it sees."""
    for seat in range(len(situation.players)) if situation.simulated else ():
        seen = situation.seat_view(seat) if situation.held == f"peek-{seat}" else None
        if seen and seen.records == situation.match.records and isinstance(seen.board, DurianBoard):
            return seat, seen.board.game
    return None


def _is_won(situation: Situation[DurianBoard]) -> bool:
    return situation.match.over and not (situation.until_reveal or is_in_doubt(situation))


def _wait_for_party(situation: Situation[DurianBoard]) -> float:
    return _VERDICT_TIME if situation.match.board.game.check else 0


def _open_game(
    shown: Presentation, situation: Situation[DurianBoard], check: Check | None
) -> Presentation:
    """Nothing is held back."""
    match = situation.match
    shown = shown._replace(buttons=_buttons(situation), changes_in=_repeat_ends_in(situation))
    if not match.roster.ended_early:
        shown = shown._replace(put_right=put_right(mend_durian))
    if match.over:
        party = party_share(situation.progress["party"], _wait_for_party(situation))
        shown = shown._replace(party=party, skippable=not party, prompt="")
    if check:
        shown = _verdict(shown, situation, check)
    elif not match.over:
        shown = _turn(shown, situation)
    if situation.at_menu:
        shown = shown._replace(prompt=_("Press OK for the pause menu."))
    if peeking := peek(situation):
        name = situation.players[peeking[0]].name
        shown = shown._replace(headline=_("Only {name} may look!").format(name=name))
    return shown


def _verdict(shown: Presentation, situation: Situation[DurianBoard], check: Check) -> Presentation:
    match = situation.match
    words = verdict(check, [player.name for player in situation.players])
    shown = shown._replace(verdict=words)
    if match.over and not shown.party:
        return shown._replace(headline=_("That ends the match…"))
    return shown._replace(offers_review=match.phase is not Phase.RINGER)


def _turn(shown: Presentation, situation: Situation[DurianBoard]) -> Presentation:
    match = situation.match
    if (place := place_awaited(match)) is not None:
        shown = shown._replace(turn=match.board.game.seat_at(place))
    if Ring() in match.offers:
        ring = Item("ring", _("Ring the bell"), "bell", Press(Button.BELL))
        shown = shown._replace(moves_from_pause=(ring,))
    if situation.view.coached:
        shown = shown._replace(tip=tip(situation))
    return _ask_the_class(shown, situation) if match.lesson else shown


def _ask_the_class(shown: Presentation, situation: Situation[DurianBoard]) -> Presentation:
    match, game = situation.match, situation.match.board.game
    seat, vote = match.roster.sole_viewer, situation.view.vote
    if seat is None or seat != match.turn or match.phase not in PLAYING or match.board.asked:
        return shown
    closing: Reaction = None
    if vote and vote.is_open:
        shown = shown._replace(prompt=_("Draw or ring? How likely is it that the stock is short?"))
        # The odds give the answer away, so they take the place of a vote that has not begun.
        closing = CloseVote()
        if vote.ballots:
            return shown
    elif question := _CLASS_QUESTIONS.get(match.phase):
        shown = shown._replace(prompt=_(question))
    if any(game.seat_at(place) != seat for place in game.unscanned):
        return shown
    scene = partial(OddsScene, game, seat, match.offers)
    odds = Item("odds", _("Odds"), "icon-eye", (closing, lambda: Open(scene())))
    # Paused, or the table's buttons would make the move behind the odds.
    moves = (*shown.moves_from_pause, odds._replace(reaction=(Pause(), odds.reaction)))
    return shown._replace(aside=odds._replace(keys=(pygame.K_o,)), moves_from_pause=moves)


def _buttons(situation: Situation[DurianBoard]) -> tuple[Button, ...]:
    match = situation.match
    if situation.at_menu:
        return SIDES
    if match.board.cursor is not None or match.board.asked:
        return (*SIDES, Button.OK)
    return SIDES if match.phase is Phase.SIDE or _repeat_ends_in(situation) else ()


def _repeat_ends_in(situation: Situation[DurianBoard]) -> int | None:
    match = situation.match
    just_ordered = match.phase is Phase.DRAW and match.board.game.turns and not match.rewound
    left = _REPEAT_WITHIN - match.turn_time.read(situation.now)
    return left if just_ordered and not match.paused and left > 0 else None


def _has_rung(match: MatchView[DurianBoard]) -> bool:
    return match.board.game.check is not None or match.phase is Phase.INVENTORY


def _cues(situation: Situation[DurianBoard], shown: Presentation) -> Cues:
    match, game = situation.match, situation.match.board.game
    rung = _has_rung(match)
    show = CheckProgress.of(match.board.scene, situation.until_reveal)
    beat = show.beat if shown.skippable else None
    step: Effect = "tap"
    if game.turns and game.orders and game.orders[-1].card == game.turns[-1].card and not game.held:
        step = fruit_sound(game.orders[-1].half.fruit)
    judged: Effect = "roar" if game.check and game.check.tally.exceeded else "verdict"
    return {
        "bell": (rung, "bell"),
        "step": (match.records, None if rung else step),
        "beat": (beat, beat and _sound_of(beat)),
        "verdict": (bool(shown.verdict), None if shown.party else judged),
    }


def _sound_of(beat: Beat) -> Effect | None:
    if beat.step is Step.ORDERS:
        return fruit_sound(beat.counting.fruits[0])
    return _SOUNDS.get(beat.step)
