"""Monkeyland in the print kit: its rules page, column by column, and its sheets."""

from companion.core.words import N_
from companion.games.monkeyland.kit import sheets
from companion.kit.game_kit import GameKit, Section

_RULES = (
    (
        Section(
            "crown",
            N_("The aim"),
            (
                N_(
                    "The monkeys look alike, but each hides its favourite fruit under its base. "
                    "Remember who likes what, and win the most tokens."
                ),
            ),
        ),
        Section(
            "liana",
            N_("Get ready"),
            (
                N_("Choose 4 to 8 monkeys. Lay out one liana more than that, counting from 1."),
                N_("Mix the monkeys without peeking, and seat them. One liana stays free."),
                N_("Press OK. With real tokens, the screen shows which ones to mix, face down."),
                N_(
                    "With no readers under the lianas, tap the monkeys on the reader in liana "
                    "order, and later tap each on its way to a jump."
                ),
            ),
        ),
    ),
    (
        Section(
            "monkey-jump",
            N_("Your turn"),
            (
                N_(
                    "One token is face up: the <b>treat</b>. The screen turns it, or, if yours "
                    "have stickers, you turn one and tap it on the reader."
                ),
                N_(
                    "Lift the monkey that you think likes the treat, show everybody its fruit, and "
                    "land it on the free liana."
                ),
            ),
        ),
        Section(
            "tick", N_("It is the treat"), (N_("Take the token. A new one is turned. Go again!"),)
        ),
        Section(
            "cross",
            N_("It is another fruit"),
            (
                N_(
                    "The treat stays, and the player on your left has a go, with any monkey but "
                    "the one that just missed."
                ),
            ),
        ),
    ),
    (
        Section(
            "monkey-happy",
            N_("The end"),
            (
                N_(
                    "When no token is left, count yours. The most tokens win, and a tie is shared. "
                    "Press OK to play again."
                ),
            ),
        ),
        Section(
            "monkey-puzzled",
            N_("Oops!"),
            (
                N_("A monkey that is lifted and put back has not jumped."),
                N_("If one lands in the wrong place, arrows on the screen lead it home."),
                N_("The undo button takes back the last move."),
            ),
        ),
    ),
)

KIT = GameKit(
    stickers=N_("<b>Monkeyland: {count}</b>, one a piece. The screen can turn the tokens for you."),
    tagline=N_("A memory game for 1 to 8 players, from five years old"),
    hosts=("monkey-jump", "pineapple"),
    rules=_RULES,
    sheets=sheets.sheets,
    tokens=sheets.token_sheets,
    warnings=sheets.warnings,
)
