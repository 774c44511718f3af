"""A home with one reader, where the family can also play on the screen."""

from companion.cli.tables import simulated_table
from companion.core.clock import MILLISECOND
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.journal.journal import Journal
from companion.sensing.signals import SLOT, Scan
from companion.session.commands import (
    Remember,
    Start,
)
from companion.session.tables import Table, Tables
from companion.session.view import ON_SCREEN
from companion.simulator.simulation import Simulation, tag_of
from tests.support.tables import INVENTORY


class Home:
    def __init__(self, folder, has_reader=True):
        self.journal = Journal(folder)
        self.screen = simulated_table(self.journal, Sets(), in_real_time=False)
        self.real = Simulation(self.journal, readers=(SLOT,), wiring="spi")
        screen, real = (Table(each.session, each.advance) for each in (self.screen, self.real))
        self.tables = Tables(screen, real if has_reader else None)
        self.tables.session.reopen_latest()

    @property
    def view(self):
        return self.tables.view

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.tables.advance(self.screen.clock.now)
            self.real.wait(100 * MILLISECOND)
            self.screen.wait(100 * MILLISECOND)

    def send(self, *commands):
        for command in commands:
            self.tables.send(command)
            self.wait(0.2)

    def tap(self, *cards):
        for card in cards:
            self.tables.report(Scan(self.real.clock.now, SLOT, tag_of(card)))
            self.wait(0.5)

    def play_durian(self, on_screen):
        header = make_header(GAMES["durian"], [*map(Player, ("Ana", "Bo", "Cy"))], seed=7)
        self.send(Remember(ON_SCREEN, on_screen), Start(header))
        if on_screen:
            self.wait(4)
        else:
            self.tap(*INVENTORY)
        assert (self.view.simulated, self.view.match.phase) == (on_screen, "draw")
