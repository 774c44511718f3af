"""The main job: `companion play --kiosk` on the real pin libraries and a KMS screen at once."""

import json
import re
import time
from itertools import groupby
from pathlib import Path

import pygame
import pytest

from companion.core.clock import SECOND
from companion.referee.inputs import DOUBLE_PRESS_WITHIN
from tests.rigs.kms.screen import Screen
from tests.rigs.pins.table import WITH_LIGHTS
from tests.support.light_chain import readers_with

FRAMES = Path(__file__).parents[3] / "build/frames"
FRUITS = ("banana", "coconut", "grape", "mango", "orange", "pineapple")
INVENTORY = ("banana1-strawberry2", "strawberry1-grape2", "no-triples")
DRAWS = ("grape1-strawberry3", "durian1-banana2")
PIECES = (*(f"monkey-{fruit}" for fruit in FRUITS), *INVENTORY, *DRAWS)
TAGS = {piece: f"04A1B2C3D4E5{n:02X}" for n, piece in enumerate(PIECES)}


class Kiosk:
    """Players, who know only what the screen shows and `companion history` tells."""

    def __init__(self, table):
        self.table, self.screen = table, Screen(table.folder / "screen")
        self._saved_at, self._match = None, None
        rows = [f"{piece},{uid}" for piece, uid in TAGS.items()]
        (table.folder / "tags.csv").write_text("\n".join(["piece,uid", *rows]))
        assert table.run("tags", "import", "tags.csv").returncode == 0
        table.env = self.screen.plugged_into(table.env)

    def switch_on(self):
        self.table.start("play", "--kiosk")
        self.table.wait_for("a picture", lambda: self.screen.lit > 0.9)

    @property
    def match(self):
        saved_at = (self.table.folder / "data/companion/companion.sqlite3").stat().st_mtime_ns
        if saved_at != self._saved_at:
            history = self.table.run("history", "1", "--json")
            if history.returncode == 0:
                self._saved_at, [self._match] = saved_at, json.loads(history.stdout)
        return self._match

    def choose(self, *buttons):
        for button in buttons:
            before = self.screen.pixels
            self.table.press(button)
            self._wait_for_other_than(before)
            time.sleep(DOUBLE_PRESS_WITHIN / SECOND)  # Or the next press would be a slip.

    def move(self, deed, *arguments):
        """Do something at the table, and give the referee's account of it."""
        told = len(self.table.wait_for("a match", lambda: self.match)["moves"])
        before = self.screen.pixels
        deed(*arguments)
        news = self.table.wait_for(f"word of {arguments}", lambda: self.match["moves"][told:])
        self._wait_for_other_than(before)
        return " ".join(news)

    def _wait_for_other_than(self, pixels):
        self.table.wait_for("the screen to answer", lambda: self.screen.pixels != pixels)

    def _is_still(self):
        before = self.screen.pixels
        self.table.wait_for_sweeps(10)
        return self.screen.pixels == before

    def tap(self, card):
        news = self.move(self.table.put, TAGS[card], "slot")
        self.table.lift(TAGS[card])
        return news

    def wait_for_fresh_frame(self):
        """While a turn's clock runs. The first to come may have been begun before now."""
        for _ in range(2):
            self._wait_for_other_than(self.screen.pixels)

    def keep_frame(self, name, at_rest=True):
        if at_rest:
            self.table.wait_for("the picture to come to rest", self._is_still)
        FRAMES.mkdir(parents=True, exist_ok=True)
        pygame.image.save(self.screen.picture, FRAMES / f"{name}.png")
        assert self.screen.lit > 0.9


@pytest.fixture
def kiosk(build_table):
    return Kiosk(build_table(WITH_LIGHTS, header=15))


def test_a_round_of_monkeyland(kiosk):
    table = kiosk.table
    seats = {fruit: liana for liana, fruit in enumerate(FRUITS, start=1)}
    for fruit, liana in seats.items():
        table.put(TAGS[f"monkey-{fruit}"], f"liana-{liana}")
    kiosk.switch_on()
    kiosk.keep_frame("menu")
    kiosk.choose("ok", "ok")
    kiosk.keep_frame("monkeyland-seating")
    news, free = kiosk.move(table.press, "ok"), 7
    assert "The round begins, with liana 7 free." in news
    table.wait_for_lights("white", "liana-7")
    # For each jump: which lights should be red, and which green.
    verdicts = []

    def jump(fruit):
        nonlocal free
        news = kiosk.move(table.put, TAGS[f"monkey-{fruit}"], f"liana-{free}")
        here = {f"liana-{free}"}
        verdicts.append((here, set()) if "misses" in news else (set(), {"slot", *here}))
        assert f"jumps from liana {seats[fruit]} to {free} and" in news
        seats[fruit], free = free, seats[fruit]
        return news

    treat, wins = re.search(r"The treat is (\w+)", news)[1], 0
    last = next(fruit for fruit in FRUITS if fruit != treat)
    assert "misses" in jump(last)
    while not kiosk.match["over"]:
        if treat == last:  # No monkey jumps twice running.
            last = next(fruit for fruit in FRUITS if fruit != treat)
            assert "misses" in jump(last)
        news, last, wins = jump(treat), treat, wins + 1
        assert f"wins the {treat}" in news
        treat = re.findall(r"The treat is (\w+)|$", news)[0]
        if wins == 5:
            kiosk.keep_frame("monkeyland-move")
    scores = kiosk.match["scores"]
    assert sum(scores.values()) == wins == 18
    assert kiosk.match["winners"] == [
        name for name in scores if scores[name] == max(scores.values())
    ]
    kiosk.keep_frame("monkeyland-verdict")
    table.wait_for("the rainbow", lambda: len(table.lights.lit) == 10)
    # On a busy machine, a verdict may be over before its frame is sent.
    in_play = [lit for lit in table.lights.frames if len(lit) < 10]
    pairs = ((readers_with("red", lit), readers_with("green", lit)) for lit in in_play)
    shown, due = [pair for pair, _ in groupby(filter(any, pairs))], iter(verdicts)
    assert shown and all(pair in due for pair in shown)


def test_a_round_of_durian(kiosk):
    table = kiosk.table
    kiosk.switch_on()
    kiosk.choose("right", "ok", "ok")
    table.wait_for_lights("white", "slot")
    for card in INVENTORY:
        assert "is dealt a card" in kiosk.tap(card)
    for card, order in zip(DRAWS, ("3 strawberries", "2 bananas"), strict=True):
        assert "draws" in kiosk.tap(card)
        kiosk.wait_for_fresh_frame()  # A button means what the screen last showed.
        assert f"orders {order}" in kiosk.move(table.press, "right")
    kiosk.keep_frame("durian-orders", at_rest=False)
    second = kiosk.match["players"][1]
    assert f"Not enough bananas, and {second} went last" in kiosk.move(table.press, "bell")
    assert list(kiosk.match["scores"].values()) == [0, 1]
    table.wait_for_lights("red", "slot", *(f"liana-{n}" for n in (1, 3, 5, 7, 9)))
    assert {"slot", "liana-7"} in [lit.keys() for lit in table.lights.frames]
    kiosk.keep_frame("durian-verdict")
    table.kill()
    assert table.lights.lit == {}
