"""A whole match between robots, straight on the rules."""

from random import Random
from typing import NamedTuple

from companion.classroom.cast import Cast
from companion.classroom.robots import ROBOTS, Recall
from companion.core.errors import CompanionError
from companion.core.game import Header
from companion.core.offers import Gesture

MOST_ACTIONS = 20_000


class Result(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    # In the game's own unit, such as moves.
    length: int
    recalls: tuple[Recall, ...] = ()


def play_out(header: Header, random: Random, cast: Cast | None = None) -> Result:
    game, state = ROBOTS[header.game], header.game.start(header)
    cast = cast or Cast()
    cast.next_match()
    robots = [cast.robot(header.game, player) for player in header.players]
    for _ in range(MOST_ACTIONS):
        if state.winners:
            return Result(
                state.scores, state.winners, game.length(state), tuple(game.recalls(state))
            )
        seat = state.on_turn
        if seat is not None and (offers := state.offers(seat)):
            offer = robots[seat].choose(game.view(state, seat), seat, offers, random)
        else:  # A chore, such as dealing.
            offer = state.offers()[0]
        state = state.apply(state.resolve(offer, random) if isinstance(offer, Gesture) else offer)
    raise CompanionError(
        f"A match had no winner after {MOST_ACTIONS:,} actions. With these pieces and these robots,"
        " nobody scores. Try a larger or more varied set, or fewer robots."
    )
