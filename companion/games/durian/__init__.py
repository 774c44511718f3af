"""Durian: place orders against a stock that you can see all of, except your own share."""

from companion.core.game import Game, SetFlag
from companion.core.options import Way
from companion.core.words import N_
from companion.games.durian.rules.actions import ACTIONS
from companion.games.durian.rules.cards import DECK, check_deck, is_card
from companion.games.durian.rules.moods import CHANGING
from companion.games.durian.rules.options import MOOD, ORDERS, RULES, is_boxed
from companion.games.durian.rules.state import Durian

GAME = Game(
    package=__name__,
    name="durian",
    title=N_("Durian"),
    cover=("manager", "durian", "bell", "strawberry", "grape"),
    player_counts=range(2, 8),
    contents=DECK,
    actions=ACTIONS,
    start=Durian.start,
    owns=is_card,
    options=(RULES, ORDERS, MOOD),
    ways=(
        Way("classic", N_("Classic"), "manager-calm", {}),
        Way("moods", N_("Moods"), "mood-changing", {MOOD.key: CHANGING}),
    ),
    check_contents=check_deck,
    default_turn_seconds=lambda options: None if is_boxed(options) else 120,
    fewest_wins=True,
    class_opponents=("beginner", "odds"),
    set_flag=SetFlag("deck", "Your own Durian deck."),
)
