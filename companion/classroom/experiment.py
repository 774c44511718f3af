"""Many matches between robots. Each has its own seed, so any number of cores gives one result."""

import os
import signal
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import sqrt
from multiprocessing import get_context
from multiprocessing.pool import Pool
from random import Random
from typing import NamedTuple

from companion.classroom.cast import Cast
from companion.classroom.robots import ROBOTS, Recall, is_file
from companion.core.errors import CompanionError
from companion.core.game import Header
from companion.core.offers import Gesture

MOST_ACTIONS = 20_000
_BATCH = 100
_Z_95 = 1.959964


class Result(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    # In the game's own unit, such as moves.
    length: int
    recalls: tuple[Recall, ...] = ()
    # All played on one side, so each winner has the whole win.
    together: bool = False

    def share_of(self, seat: int) -> float:
        """Of the win."""
        if seat not in self.winners:
            return 0.0
        return 1.0 if self.together else 1 / len(self.winners)


def play_out(header: Header, random: Random, cast: Cast | None = None) -> Result:
    game, state = ROBOTS[header.game], header.game.start(header)
    cast = cast or Cast()
    cast.next_match()
    robots = [cast.robot(header.game, player) for player in header.players]
    for _ in range(MOST_ACTIONS):
        if state.over:
            together = header.game.team_score(header.options, state) is not None
            recalls = tuple(game.recalls(state))
            return Result(state.scores, state.winners, game.length(state), recalls, together)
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


class Trial(NamedTuple):
    number: int
    # For each seat, which of the header's players sat there.
    seating: tuple[int, ...]
    result: Result


def run_trials(header: Header, matches: int, cast: Cast | None = None) -> Iterator[Trial]:
    """The players move one seat along for each match, and are mixed anew after each full circle.

    Neighbours matter: it can pay to sit before a robot that is slow to ring.
    """
    trial = partial(play_trial, header, cast or Cast())
    # A pupil's robot may remember earlier matches, so it plays them all, in order.
    in_order = any(is_file(player.robot) for player in header.players)
    if in_order or matches <= _BATCH or os.cpu_count() == 1:
        yield from map(trial, range(matches))
        return
    with workers() as pool:
        yield from pool.imap(trial, range(matches), _BATCH)


def workers(count: int | None = None) -> Pool:
    """Not forked, as the progress bar has a thread. Ctrl-C is for the parent, which ends them."""
    return get_context("spawn").Pool(count, signal.signal, (signal.SIGINT, signal.SIG_IGN))


def play_trial(header: Header, cast: Cast, number: int) -> Trial:
    count, random = len(header.players), Random(f"{header.seed}/{number}")
    circle = Random(f"{header.seed}/circle/{number // count}").sample(range(count), count)
    seating = tuple(circle[(seat + number) % count] for seat in range(count))
    players = tuple(header.players[player] for player in seating)
    seated = replace(header, players=players, seed=random.getrandbits(32))
    return Trial(number + 1, seating, play_out(seated, random, cast))


class Share(NamedTuple):
    """A share of some tries, with Wilson's 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, successes: float, tries: int) -> "Share":
        """Split ties vary less than whole wins, so with them the interval errs on the wide side."""
        share, slack = successes / tries, _Z_95**2 / tries
        spread = _Z_95 * sqrt((share * (1 - share) + slack / 4) / tries)
        low, high = ((share + slack / 2 + side * spread) / (1 + slack) for side in (-1, 1))
        return cls(share, max(0.0, low), min(1.0, high))


class Standings:
    """Running totals for each player, in memory that does not grow."""

    def __init__(self, players: int) -> None:
        self.matches = 0
        self._wins = [0.0] * players
        self._points = [0] * players
        self._tries: Counter[tuple[int, int]] = Counter()
        self._hits: Counter[tuple[int, int]] = Counter()

    def add(self, trial: Trial) -> None:
        _, seating, result = trial
        self.matches += 1
        for seat, player in enumerate(seating):
            self._points[player] += result.scores[seat]
            self._wins[player] += result.share_of(seat)
        for seat, moves_ago, hit in result.recalls:
            self._tries[seating[seat], moves_ago] += 1
            self._hits[seating[seat], moves_ago] += hit

    def win_rate(self, player: int) -> Share:
        return Share.of(self._wins[player], self.matches)

    def mean_score(self, player: int) -> float:
        return self._points[player] / self.matches

    def recall(self, player: int) -> list[tuple[int, int, Share]]:
        """For each number of moves ago: the tries, and the share that hit."""
        return [
            (moves_ago, tries, Share.of(self._hits[player, moves_ago], tries))
            for (whose, moves_ago), tries in sorted(self._tries.items())
            if whose == player
        ]
