"""A session with lights in front of any hub, in that hub's own time, and a round of each game."""

from companion.core.clock import microseconds
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.devices.table_file import TableFile
from companion.journal.journal import Journal
from companion.lights.lighting import Lighting
from companion.referee.inputs import Press
from companion.sensing.signals import LIANAS, READERS, SLOT, Button
from companion.session.commands import Start
from companion.session.session import Session
from companion.simulator.backends.hub import SELECT_PINS
from companion.simulator.simulation import tag_of
from tests.support.tables import INVENTORY, SIX

_STEP_SECONDS = 0.01


class LitHub:
    """It is the session's back end. `hub` has a `world`, its `signals`, and a way to `run`."""

    readers = READERS

    def __init__(self, hub, clock, link, chain):
        self.hub, self.clock, self.link, self.chain = hub, clock, link, chain
        tags = {tag_of(piece): piece for piece in Sets().all_pieces}
        self.session = Session(self, Journal(), clock, TableFile("hub", SELECT_PINS), tags)
        Lighting(self.session, self)
        # Each frame that the session asked for, and when.
        self.asked = []

    @property
    def needs_firmware(self):
        return self.link.needs_firmware

    def start(self, report):
        self._report = report

    def expect(self, readers, only=False):
        self.link.expect(readers, only)

    def examine(self, on):
        self.link.examining = on

    def light(self, colours_at):
        self._colours_at = colours_at

    def step(self):
        if (colours := self._colours_at(self.clock.now)) != self.link.colours:
            self.link.colours = colours
            rgb = (tuple(colours[at : at + 3]) for at in range(0, len(colours), 3))
            lit = {name: each for name, each in zip(READERS, rgb, strict=True) if any(each)}
            self.asked.append((self.clock.now, lit))
        self.hub.signals.clear()
        self.hub.run(_STEP_SECONDS)
        for signal in self.hub.signals:
            self._report(signal)
        self.session.advance(self.clock.now)

    def until(self, condition, seconds=3):
        deadline = self.clock.now + microseconds(seconds)
        while not condition():
            assert self.clock.now < deadline, f"it never happened: {self.chain.lit}"
            self.step()

    def wait(self, seconds):
        end = self.clock.now + microseconds(seconds)
        self.until(lambda: self.clock.now >= end, seconds + 1)

    def sees(self, colour, *readers):
        self.until(lambda: self.chain.showing(colour) == {*readers})

    def begin(self, game, names, **options):
        for spot in self.hub.world.spots.values():
            spot.clear()
        self.until(lambda: not any(state.resting for state in self.session.sensor.states.values()))
        players = [Player(name) for name in names]
        self.session.send(Start(make_header(GAMES[game], players, options, seed=1)))
        self.step()

    def put(self, piece, reader):
        self.hub.world.put(tag_of(piece), reader)
        self.until(lambda: self.session.sensor.piece_on(reader) == piece)

    def press(self, button):
        self.until(lambda: self.clock.now > self.session.referee.deaf_until)
        self.session.send(Press(button))
        self.step()


def round_of_monkeyland(table):
    """One miss, and then only hits, as far as the rule against two jumps in a row allows."""
    table.begin("monkeyland", ["Ana"], monkeys="4", tokens="screen", **{"tokens-per-fruit": "1"})
    for fruit, liana in zip(SIX[:4], LIANAS, strict=False):
        table.hub.world.put(tag_of(f"monkey-{fruit}"), liana)
    table.until(lambda: len(table.session.view.match.board.occupied) == 4)
    table.press(Button.OK)
    while not (state := table.session.referee.state).over:
        free, right = LIANAS[state.free_liana - 1], f"monkey-{state.treat}"
        table.sees("white", free)
        if state.moves and right != state.barred:
            table.put(right, free)
            table.sees("green", free, SLOT)
        else:
            table.put(next(m for m in state.seating if m not in (None, right, state.barred)), free)
            table.sees("red", free)


def round_of_durian(table):
    """The first order is more than the stock."""
    table.begin("durian", ["Ana", "Bo", "Cy"], orders="pads")
    table.sees("white", SLOT)
    for card in INVENTORY:
        table.put(card, SLOT)
        table.hub.world.lift(tag_of(card))
    table.until(lambda: table.chain.lit.keys() == {"liana-7", "liana-9"})
    table.put("strawberry1-durian3", "liana-9")
    table.until(lambda: table.session.referee.state.orders)
    table.press(Button.BELL)
    for count in range(1, len(LIANAS) + 1):
        table.until(lambda count=count: len(table.chain.lit) == 1 + count)
    table.sees("red", SLOT, *LIANAS[::2])
