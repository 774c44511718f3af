"""Durian in the print kit: its rules page, column by column, and its sheets."""

from companion.core.words import N_
from companion.games.durian.kit import sheets
from companion.games.durian.rules.story import MOOD_RULES
from companion.kit.game_kit import GameKit, Section

_RULES = (
    (
        Section(
            "durian",
            N_("The aim"),
            (
                N_(
                    "You work in a fruit shop, and can see all of the stock except your own share. "
                    "Order more than there is, and the manager gets angry."
                ),
            ),
        ),
        Section(
            "card-back",
            N_("Get ready"),
            (
                N_(
                    "Shuffle. As the screen names you, tap a card <b>face down</b> on the reader, "
                    "and stand it so that only the others see it."
                ),
                N_(
                    "These cards are the <b>inventory</b>, and both halves of each are stock. Two "
                    "players add a third card for a dummy, which both may see."
                ),
            ),
        ),
        Section("mood-changing", N_("If the manager is in a mood"), tuple(MOOD_RULES.values())),
    ),
    (
        Section(
            "tick",
            N_("Your turn"),
            (
                N_(
                    "Lay the top card face down on the reader. Press the circle to order its "
                    "single fruit, or the square for the other half. Add it to the column of "
                    "orders, with that half on the ✓ side. If time runs out, the single fruit is "
                    "ordered."
                ),
                N_("With <b>order pads</b>, look at the card, then touch it on one of them."),
            ),
        ),
        Section(
            "no-bananas",
            N_("Gorillas"),
            (
                N_(
                    "Draw one, and you must flip an order to its other half, if any has not been "
                    "flipped yet. Take the gorilla off the reader and tap that order. The gorilla "
                    "then joins the inventory."
                ),
                N_(
                    "There, <b>No Bananas</b> cancels banana orders, <b>No Triples</b> cancels "
                    "orders of three, and <b>Do Nothing</b> sleeps. None changes the stock."
                ),
            ),
        ),
    ),
    (
        Section(
            "bell",
            N_("The bell"),
            (
                N_(
                    "Too much ordered? Anyone may ring. Reveal the inventory and compare, fruit by "
                    "fruit. The pile's last card also sets off this check."
                ),
            ),
        ),
        Section(
            "manager-angry",
            N_("Who is in trouble?"),
            (
                N_(
                    "<b>Some fruit is short:</b> whoever last placed or flipped an order. If a "
                    "drawn card is still held, it has no effect, and its holder is blamed instead."
                ),
                N_("<b>There is enough of each:</b> whoever rang, or nobody if the pile ran out."),
                N_(
                    "That player takes the lowest angry token left, and scores its points. Press "
                    "OK and deal again. The next seat starts."
                ),
            ),
        ),
        Section(
            "crown",
            N_("The end"),
            (N_("When somebody has 7 points, the fewest points win. A tie is shared."),),
        ),
    ),
)

KIT = GameKit(
    stickers=N_("<b>Durian: {count}</b>, one a card."),
    tagline=N_("A game of nerve for 2 to 7 players: the standard rules"),
    hosts=("manager", "durian"),
    rules=_RULES,
    sheets=sheets.sheets,
)
