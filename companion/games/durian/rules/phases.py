"""What a game of Durian can be waiting for."""

from enum import StrEnum

from companion.core.errors import IllegalAction
from companion.core.words import N_, _


class Phase(StrEnum):
    DEAL = "deal"
    DRAW = "draw"
    SIDE = "side"
    FLIP = "flip"
    INVENTORY = "inventory"
    RINGER = "ringer"
    NEXT_GAME = "next-game"
    OVER = "nothing"


PLAYING = (Phase.DRAW, Phase.SIDE, Phase.FLIP)
VERDICT = (Phase.NEXT_GAME, Phase.OVER)
CHECKING = (Phase.INVENTORY, Phase.RINGER, *VERDICT)

_WHAT_COMES_FIRST = {
    Phase.DEAL: N_("Finish the deal first."),
    Phase.DRAW: N_("Draw a card first."),
    Phase.SIDE: N_("Choose a side of the drawn card first."),
    Phase.FLIP: N_("Choose an order for the gorilla to flip first."),
    Phase.INVENTORY: N_("First enter the card that could not be scanned."),
    Phase.RINGER: N_("First say who rang."),
    Phase.NEXT_GAME: N_("This game is over. Press OK for the next deal."),
    Phase.OVER: N_("The match is over. Press OK for a new one."),
}


def not_now(phase: Phase) -> IllegalAction:
    return IllegalAction(_(_WHAT_COMES_FIRST[phase]))
