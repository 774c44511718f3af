"""What a game of Durian can be waiting for."""

from enum import StrEnum

from companion.core.words import N_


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

WHAT_COMES_FIRST = {
    Phase.DEAL: N_("Finish the deal first."),
    Phase.DRAW: N_("Draw a card first."),
    Phase.SIDE: N_("Wait! {name} must choose a side first."),
    Phase.FLIP: N_("Wait! {name} must flip an order first."),
    Phase.INVENTORY: N_("First enter the card that could not be scanned."),
    Phase.RINGER: N_("First say who rang."),
    Phase.NEXT_GAME: N_("This game is over."),
    Phase.OVER: N_("The match is over."),
}
