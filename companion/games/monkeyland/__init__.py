"""Monkeyland: remember which monkey likes which fruit."""

from companion.core.game import Game, Ladder, SetFlag
from companion.core.options import Way
from companion.core.words import N_
from companion.games.monkeyland.rules.actions import ACTIONS
from companion.games.monkeyland.rules.adventure import LEVELS
from companion.games.monkeyland.rules.options import (
    ADVENTURE,
    ANY_THINGS,
    AUTO,
    FITTED,
    FORGIVE,
    MONKEYS,
    PER_FRUIT,
    SLIPS,
    TASTES,
    TEAM,
    TOKENS,
    needs_tag,
)
from companion.games.monkeyland.rules.pieces import FRUITS, MONKEY, TOKEN, all_pieces
from companion.games.monkeyland.rules.state import Monkeyland, settled, team_score

GAME = Game(
    package=__name__,
    name="monkeyland",
    title=N_("Monkeyland"),
    cover=("monkey-jump", "banana", "pineapple", "watermelon", "mango"),
    player_counts=range(1, 9),
    contents=FRUITS,
    actions=ACTIONS,
    start=Monkeyland.start,
    owns=lambda piece: piece.startswith((MONKEY, TOKEN)),
    options=(MONKEYS, TOKENS, FORGIVE, FITTED, PER_FRUIT, TASTES, TEAM, SLIPS, ADVENTURE),
    ways=(
        Way("classic", N_("Classic"), "monkey-jump", {}),
        Way("crocodile", N_("Crocodile"), "crocodile", {SLIPS.key: AUTO}),
        Way("adventure", N_("Adventure"), "map", {ADVENTURE.key: "1"}),
    ),
    pieces=all_pieces,
    needs_tag=needs_tag,
    untagged=ANY_THINGS,
    who_starts=N_("Who is the most fidgety?"),
    set_flag=SetFlag("fruits", "Your own Monkeyland fruits."),
    help=N_("Who gets help? On their turn, lights show where to look."),
    team_score=team_score,
    settled=settled,
    ladder=Ladder(ADVENTURE.key, {str(n): level.sticker for n, level in LEVELS.items()}),
)
