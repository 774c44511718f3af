"""What a family does, from a new reader that types to their first move, in front of the screen."""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.core.game import face_of
from companion.games.durian.rules.cards import DECK
from companion.screen.display import open_window
from companion.sensing.signals import SLOT
from companion.simulator.simulation import Simulation
from tests.screen.people import SMALLEST, People
from tests.screen.test_plug_ins import typed
from tests.support.usb import WindowFinder


class Family(People):
    def __init__(self, counts, window, **how):
        super().__init__(window, **how)
        self._counts = counts

    def click(self, *names):
        self._counts["touches"] += len(names)
        super().click(*names)

    def scan(self, number):
        self._counts["taps"] += 1
        typed(self, f"{48_261_930 + number:010}\n")


def connected(counts):
    """The window opens again once the reader is connected, as it does here."""
    window = open_window(SMALLEST, fullscreen=False)
    with TemporaryDirectory() as folder:
        finder = WindowFinder(Path(folder) / "table.toml")
        family = Family(counts, window, finder=finder)
        family.scan(0)
        family.click("use-reader")
    assert finder.connected
    table = Simulation(readers=(SLOT,), enrolled=False, wiring="spi")
    return Family(counts, window, real=True, simulation=table, slot_types=True, finder=finder)


def before_the_first_jump():
    family = connected(counts := Counter())
    family.click("play", "play")
    for cup in range(6):
        family.scan(cup)
    family.click("ok")
    spent = Counter(counts)
    family.wait(3)
    family.scan(2)
    assert len(family.game.leaps) == 1
    return spent


def before_the_first_order():
    """Two players and the dummy, with no card enrolled."""
    family = connected(counts := Counter())
    family.click("back", "durian", "play")
    fruit_cards = [number for number, card in enumerate(DECK) if card[-1].isdigit()]
    for card in Random(1).sample(fruit_cards, 4):
        family.scan(card)
        if family.match.unknown_tag:
            family.click(face_of(DECK[card]))
    family.click("right")
    assert len(family.game.orders) == 1
    return counts
