"""Higher or Lower: a small whole game. Copy this folder to begin your own.

`register` puts it in the registry. The other parts are found by their files' names:
`referee.py` holds REFEREE, `screen.py` holds SCREEN, and so on. Pictures go in `art`.
The robots, the review and the kit may be left out.
"""

from companion.core.game import Game
from companion.core.words import N_

from .rules import CARDS, DECK, Guess, HigherOrLower, Lay

GAME = Game(
    package=__name__,
    name="higher-or-lower",
    title=N_("Higher or Lower"),
    cover=("up-and-down", "card-back", "star"),
    player_counts=range(1, 5),
    contents=DECK,
    actions=(Lay, Guess),
    start=HigherOrLower.start,
    owns=lambda piece: piece in DECK,
    options=(CARDS,),
    needs_tag=lambda piece, options: piece in DECK[: CARDS.of(options)],
)
