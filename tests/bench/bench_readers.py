"""Our driver beside the stock ones, on the timed chip model. The times are simulated."""

from contextlib import closing
from functools import partial
from importlib import import_module
from itertools import cycle
from random import Random

from companion.core.clock import SimulatedClock, microseconds
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.portable.iso14443 import GUARD_US
from companion.portable.schedule import TAG_READS
from companion.referee.readers import liana_reader
from companion.sensing.signals import LIANAS, READERS, SLOT, Button
from companion.session.commands import Start
from companion.simulator.backends.spi import SimulatedPi
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import standing_in
from companion.simulator.simulation import Simulation, tag_of
from companion.simulator.world import World
from tests.bench.figures import Figure, percentile_95
from tests.support.chip_bench import MONKEYS, Bench, sweep_ms
from tests.support.soak import make_noisy

SWEEPS = 20


def look_with_mfrc522(driver):
    found = driver.MFRC522_Request(driver.PICC_REQIDL)[0] == driver.MI_OK
    return found and driver.MFRC522_Anticoll()[0] == driver.MI_OK


STOCK = {
    "mfrc522": ("mfrc522", "MFRC522", look_with_mfrc522),
    "pi-rc522": ("pirc522", "RFID", lambda driver: driver.read_id() is not None),
}


class Stock:
    """One driver a reader, each in turn, with every field left on as those libraries do."""

    def __init__(self, name, host_us):
        package, driver_class, self._look = STOCK[name]
        self.world, self.clock, self.random = World(), SimulatedClock(), Random(1)
        self._drivers, self._antennas = {}, {}
        self._turns = cycle(READERS)
        self._seats, self._free = dict(MONKEYS), LIANAS[-1]
        for reader, uid in MONKEYS.items():
            self.world.put(uid, reader)
        for reader in READERS:
            board = Board(self.world, self.clock, {reader: 8}, host_us=host_us)
            self._antennas[reader] = board.chips[reader].antenna
            with standing_in(board):
                self._drivers[reader] = getattr(import_module(package), driver_class)()
        self.clock.now += GUARD_US

    def poll(self):
        """The next reader's name if it sees a tag, or else None."""
        reader = next(self._turns)
        return reader if self._look(self._drivers[reader]) else None

    def landing(self):
        """Milliseconds to the first read of a jump like `Referee.landing`'s."""
        origin, place = self.random.choice(list(self._seats)), self._free
        uid = self._seats[place] = self._seats.pop(origin)
        self._free = origin
        self.world.lift(uid)
        self._antennas[origin].notice_tags(self.clock.now)
        down_at = self.clock.now + microseconds(0.5 + self.random.random() / 5)
        while self.clock.now < down_at:
            self.poll()
        self.world.put(uid, place)
        # The field is on, so the tag has had power since it landed, and not since its first poll.
        self._antennas[place].notice_tags(down_at)
        while self.poll() != place:
            pass
        delay = (self.clock.now - down_at) / 1000
        settled_at = self.clock.now + microseconds(0.3)
        while self.clock.now < settled_at:
            self.poll()
        return delay


def stock_figures(name, host_us, landings):
    stock = Stock(name, host_us)
    began = stock.clock.now
    seen = sum(bool(stock.poll()) for _ in range(SWEEPS * len(READERS)))
    yield Figure(f"  {name}: full sweep", (stock.clock.now - began) / SWEEPS / 1000, "ms")
    yield Figure(f"  {name}: resting tags seen", 100 * seen / SWEEPS / len(MONKEYS), "%")
    delay = percentile_95([stock.landing() for _ in range(landings)])
    yield Figure(f"  {name}: piece down to first read, 95th percentile", delay, "ms")


def first_read(bench, random):
    """As `Stock.landing`, with our driver and no reader expected."""
    seated = [liana for liana in LIANAS if bench.world.spots[liana].uids]
    (place,), (uid,) = set(LIANAS) - set(seated), bench.world.spots[random.choice(seated)].uids
    bench.world.lift(uid)
    bench.run(0.5 + random.random() / 5)
    bench.world.put(uid, place)
    down_at = bench.clock.now
    while not (reads := [poll.at for poll in bench.run(0.02) if poll.uid == uid]):
        pass
    bench.run(0.3)
    return (reads[0] - down_at) / 1000


class Referee:
    """A Monkeyland match on the Pi's driver, polled without a break."""

    def __init__(self, host_us, noisy, seed, monkeys=8):
        self.random = Random(seed)
        self.simulation = simulation = Simulation(
            via=partial(SimulatedPi, host_us=host_us), seed=seed
        )
        simulation.keep_polling = True
        simulation.disturb()
        self.close = simulation.close
        header = make_header(
            GAMES["monkeyland"], [Player("Ana")], {"monkeys": str(monkeys), "tokens": "screen"}
        )
        simulation.session.send(Start(header))
        for liana, fruit in enumerate(header.contents[:monkeys], start=1):
            simulation.world.put(tag_of(f"monkey-{fruit}"), liana_reader(liana))
        simulation.wait(microseconds(1))
        simulation.press(Button.OK)
        simulation.wait(microseconds(0.1))
        if noisy:
            make_noisy(simulation, self.random)
        self._published = []
        simulation.session.on_view(
            lambda view: self._published.append((simulation.clock.now, view))
        )

    def landing(self, expected):
        """Milliseconds to show a landing, and to judge it. If not `expected`, the slot is."""
        simulation, state = self.simulation, self.simulation.session.referee.state
        spared = (None, state.barred, f"monkey-{state.treat}")
        monkey = self.random.choice([m for m in state.seating if m not in spared])
        simulation.world.lift(tag_of(monkey))
        simulation.wait(microseconds(0.5 + self.random.random() / 5))
        if not expected:
            simulation.session._backend.expect(frozenset({SLOT}))
        self._published.clear()
        simulation.world.put(tag_of(monkey), liana_reader(state.free_liana))
        down_at = simulation.clock.now
        while simulation.session.referee.state.moves == state.moves:
            simulation.wait(microseconds(0.02))
        moved = (at for at, v in self._published if v.match.board.game.moves > state.moves)
        judged_at = next(moved)
        shown_at = next((at for at, v in self._published if v.match.board.landing), judged_at)
        simulation.wait(microseconds(0.3))
        return (shown_at - down_at) / 1000, (judged_at - down_at) / 1000


def our_figures(host_us, noisy, landings):
    target = (lambda ms: ms) if host_us == 14 and not noisy else (lambda ms: None)
    if not noisy:
        rig = partial(SimulatedPi, host_us=host_us)
        yield Figure("  ours: full sweep", sweep_ms(rig), "ms", at_most=target(100))
        resting = [poll.uid for poll in Bench(rig).run(3) if poll.reader in MONKEYS]
        share = 100 * sum(map(bool, resting)) / len(resting)
        yield Figure("  ours: resting tags seen", share, "%", at_least=100)
        bench, random = Bench(rig), Random(1)
        delay = percentile_95([first_read(bench, random) for _ in range(landings // 3)])
        yield Figure("  ours: piece down to first read, 95th percentile", delay, "ms")
    for expected, place, limits in ((True, "expected", (50, 300)), (False, "another", (100, 300))):
        with closing(Referee(host_us, noisy, seed=1)) as referee:
            delays = zip(*[referee.landing(expected) for _ in range(landings)], strict=True)
        for step, times, limit in zip(("shown", "judged"), delays, limits, strict=True):
            label = f"  ours: piece down to {step}, {place} reader, 95th percentile"
            yield Figure(label, percentile_95(times), "ms", at_most=target(limit))


def few_monkeys_figures(landings):
    """The more readers are empty, the less time each of them can have."""
    for expected, place, limit in ((True, "expected", 50), (False, "another", 100)):
        with closing(Referee(14, False, seed=1, monkeys=4)) as referee:
            shown = [referee.landing(expected)[0] for _ in range(landings)]
        label = f"  ours: piece down to shown, {place} reader, 95th percentile"
        yield Figure(label, percentile_95(shown), "ms", at_most=limit)


def second_read(expected, only, places, landings):
    """On a bare table, the 95th percentile of the milliseconds until a landing is confirmed."""
    bench, random, uid = Bench(SimulatedPi, tags={}), Random(1), MONKEYS[LIANAS[0]]
    bench.backend.expect(frozenset(expected), only)
    delays = []
    for _ in range(landings):
        bench.run(0.5 + random.random() / 5)
        bench.world.put(uid, random.choice(places))
        down_at = bench.clock.now
        reads = [poll.at for poll in bench.run(0.35) if poll.uid == uid]
        delays.append((reads[TAG_READS - 1] - down_at) / 1000)
        bench.world.lift(uid)
    return percentile_95(delays)


def bare_table_figures(landings):
    """Ten empty readers share the radio's time."""
    for what, expected, only, limits in (
        ("one reader expected", [SLOT], False, (50, 100)),
        *((f"seating {n} monkeys", LIANAS[:n], False, (100, 100)) for n in (4, 6, 8)),
        ("Durian", [SLOT], True, (50, None)),
        ("Durian with pads", [SLOT, LIANAS[6], LIANAS[8]], True, (50, None)),
    ):
        others = [reader for reader in READERS if reader not in expected]
        kinds = zip((expected, others), ("an expected", "another"), limits, strict=True)
        for places, place, limit in kinds:
            delay = second_read(expected, only, places, landings)
            yield Figure(f"  {what}: {place} reader", delay, "ms", at_most=limit)


def measure(landings=300):
    for host_us in (14, 150):
        yield Figure("Clean reads, with this much host time a transfer", host_us, "µs")
        yield from our_figures(host_us, False, landings)
        for name in STOCK:
            yield from stock_figures(name, host_us, landings // 3)
    yield Figure("Clean reads, with only four monkeys", 14, "µs")
    yield from few_monkeys_figures(landings)
    yield Figure("Clean reads, on a bare table: to the second read, 95th percentile", 14, "µs")
    yield from bare_table_figures(landings)
    yield Figure("20% missed, 2% garbled and ghost reads", 14, "µs")
    yield from our_figures(14, True, landings)
