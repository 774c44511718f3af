"""The screen: drawing, answering, resting, starting, and its memory."""

import resource
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from multiprocessing import get_context
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

import pygame

from companion.cli.tables import open_table
from companion.core.clock import SECOND
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.devices.table_file import TableFile
from companion.games.durian.rules.cards import DECK, GORILLAS
from companion.journal.journal import Journal
from companion.referee.inputs import Pause, Press
from companion.screen.app import PAUSE_BETWEEN_STEPS, App, Machine, Opening
from companion.screen.display import open_window
from companion.sensing.signals import Button
from companion.session.commands import Remember, Start
from companion.simulator.autoplay import Host, demo_header
from companion.sound.speaker import Speaker
from tests.bench.figures import Figure, percentile_95
from tests.screen.people import Ears, People

NAMES = ["Maximiliane", "Александра", "Κωνσταντίνος", "Bartholomew", "Wolfgang", "Zoë", "Anastasia"]
SIZE, LARGEST = (1280, 720), (1920, 1080)
REST = 5
# The real `companion play`, cut off as soon as it has drawn its first frame.
TO_FIRST_FRAME = """
import os, sys, companion.screen.app as app
app.App.step = lambda self, wait: os._exit(0)
from companion.cli import main
main(["play", "--data", sys.argv[1]])
"""


def seconds(task):
    began = perf_counter()
    task()
    return perf_counter() - began


def fullest_check(window, rotation=0, speaker=None):
    """Seven players and 23 orders, just as the bell has rung."""
    people = People(window, "durian", players=NAMES, real=True, speaker=speaker)
    people.link.send(Remember("rotation", rotation))
    for card in (*GORILLAS[:2], *DECK[:5]):
        people.tap(card)
    for card in DECK[5:28]:
        people.tap(card)
        people.press("left" if card.startswith("strawberry") else "right")
    people.simulation.press(Button.BELL)
    people.simulation.wait(SECOND // 10)
    return people


def drawing(window, rotation=0):
    people, screen = fullest_check(window, rotation), window.get_surface()
    picture, spare = screen.copy(), screen.copy()
    frames, blits, repaints = [], [], []
    while not frames or people.app.frame.skippable:
        people.simulation.wait(SECOND // 60)
        frames.append(seconds(people.app.step))
        blits.append(seconds(lambda: spare.blit(picture)))
    for _ in frames:
        pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        repaints.append(seconds(people.app.step))
    blit, frame, repaint = median(blits), percentile_95(frames), percentile_95(repaints)
    yield Figure(f"A frame of the fullest check, p95 of {len(frames)}", frame * 1000, "ms", 4)
    yield Figure("  against a bare full-screen blit", frame / blit, "×", 8)
    yield Figure("  the slowest, which renders new pictures", max(frames) * 1000, "ms")
    yield Figure("Its verdict with every pixel repainted, p95", repaint * 1000, "ms", 4)
    yield Figure("  against a bare full-screen blit", repaint / blit, "×")


def turned():
    """On a screen that is upright by nature."""
    window = open_window(SIZE[::-1], fullscreen=False)
    for figure in drawing(window, 90):
        yield replace(figure, label=f"Turned by 90°: {figure.label.strip()}")
    window.destroy()


def turn(app):
    app.step(wait=True)
    sleep(PAUSE_BETWEEN_STEPS)


def live(window):
    """In real time, with the session in its own thread."""
    with open_table(TableFile(), Journal(), Sets()) as session, closing(Speaker()) as speaker:
        speaker.say, speaker.expect = Ears().say, Ears().expect
        session.send(
            Start(make_header(GAMES["durian"], [*map(Player, NAMES[:3])], {"rules": "boxed"}))
        )
        published, delays = [], []
        session.on_view(lambda view: published.append(perf_counter()))
        app = App(session, Sets(), window, speaker, Opening("match"), Machine())
        settled = perf_counter() + 3
        while perf_counter() < settled:
            turn(app)

        still, began, used, redrawn = app.frame, perf_counter(), process_time(), 0
        while perf_counter() < began + REST:
            turn(app)
            still, redrawn = app.frame, redrawn + (app.frame is not still)
        share = (process_time() - used) / (perf_counter() - began)
        yield Figure(f"Frames drawn in {REST} s of a still scene", redrawn, at_most=0)
        yield Figure("  share of a core, all threads", 100 * share, "%", 5)

        for pausing in [True, False] * 50:
            threading.Timer(0.02, session.send, [Pause() if pausing else Press(Button.OK)]).start()
            while app.frame.view.match.paused != pausing:
                turn(app)
            delays.append(perf_counter() - published[-1])
        yield Figure(
            "Published view to changed frame, p95, at 60 Hz", percentile_95(delays) * 60, "frame", 2
        )


def peak_memory():
    """In MB, over a whole match of each game at the largest size."""
    window = open_window(LARGEST, fullscreen=False)
    with closing(Speaker()):
        for game in ("monkeyland", "durian"):
            people = People(window, opening=Opening("match"))
            Host(people.simulation)
            people.link.send(Start(demo_header(GAMES[game], 1)))
            people.wait(0)
            while not people.match.winners or people.app.frame.stale_at:
                people.wait(0.1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def measure():
    # First, because a new process begins with its parent's peak.
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        memory = fresh.submit(peak_memory).result()
    window = open_window(SIZE, fullscreen=False)
    yield from drawing(window)
    yield from live(window)
    yield from turned()
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-c", TO_FIRST_FRAME, folder]
        starts = [seconds(lambda: subprocess.run(command, check=True)) for _ in range(7)]
    yield Figure("Start to first frame", median(starts), "s", 1)
    yield Figure("Peak memory at 1920×1080", memory, "MB", 150)
