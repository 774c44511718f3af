"""The album over a long history: from the touch to the finished picture."""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame

from companion.journal.journal import Journal
from companion.screen.display import open_window
from companion.simulator.simulation import Simulation
from tests.bench.bench_journal import fill
from tests.bench.figures import Figure
from tests.screen.people import People

ROUNDS = 15


def milliseconds(people, name):
    began = perf_counter()
    people.mouse(pygame.MOUSEBUTTONDOWN, name)
    people.mouse(pygame.MOUSEBUTTONUP, name)
    people.wait(0)
    return (perf_counter() - began) * 1000


def measure(matches=5_000):
    with TemporaryDirectory() as folder:
        fill(Path(folder), matches)
        with closing(Simulation(Journal(Path(folder)))) as simulation:
            people = People(open_window((1280, 720), fullscreen=False), simulation=simulation)
            walk = ("album", f"review-{matches}", "done", "players", "back")
            rounds = [[milliseconds(people, name) for name in walk] for _ in range(ROUNDS)]
            opening, review, _done, players, _back = zip(*rounds, strict=True)
            people.click("album", "players", "player-0", "forget")
            forgetting = milliseconds(people, "confirm")
            assert people.link.view.album.notice is None
    label = f"Opening the album with {matches:,} matches, the first time"
    yield Figure(label, opening[0], "ms", at_most=100)
    yield Figure("  later, the median", median(opening[1:]), "ms", at_most=100)
    yield Figure("A past match's review", median(review), "ms")
    yield Figure("Every player's wins and bests", median(players), "ms", at_most=100)
    yield Figure("Forgetting a player who is in every match", forgetting, "ms")
