"""A rig on a simulated clock."""

from random import Random
from statistics import quantiles

from companion.core.clock import SimulatedClock, microseconds
from companion.portable.schedule import TAG_READS
from companion.sensing.signals import LIANAS, READERS, Poll, WiredPress
from companion.simulator.world import World

MONKEYS = {liana: f"0419EEB27571{number:02X}" for number, liana in enumerate(LIANAS[:8])}


class Bench:
    def __init__(self, make_rig, readers=READERS, tags=MONKEYS):
        self.world = World(seed=1)
        self.clock = SimulatedClock()
        self.signals = []
        for reader, uid in tags.items():
            self.world.put(uid, reader)
        self.backend = make_rig(self.world, self.clock, readers)
        self.backend.start(self.signals.append)
        self._due = 0

    def run(self, seconds):
        """Let time pass, and return the polls that ended meanwhile."""
        first, end = len(self.signals), self.clock.now + microseconds(seconds)
        while self._due <= end:
            self.clock.now = max(self.clock.now, self._due)
            wait = self.backend.step()
            self._due = self.clock.now + wait
        self.clock.now = max(self.clock.now, end)
        return [signal for signal in self.signals[first:] if isinstance(signal, Poll)]

    def answers(self, reader, seconds):
        return [poll.uid or poll.status for poll in self.run(seconds) if poll.reader == reader]

    @property
    def presses(self):
        return [signal for signal in self.signals if isinstance(signal, WiredPress)]


def sweep_ms(make_rig):
    bench = Bench(make_rig)
    bench.run(0.3)
    polls = bench.run(0.3)
    return (polls[len(READERS)].at - polls[0].at) / 1000


def landing_ms(make_rig, expected, jumps):
    """From a monkey's landing to its confirming read, at the 95th percentile."""
    bench, random, seats = Bench(make_rig), Random(2), dict(MONKEYS)
    free, delays = LIANAS[-1], []
    bench.run(0.3)
    for _ in range(jumps):
        bench.backend.expect(frozenset(expected(free)))
        origin = random.choice(list(seats))
        uid = seats[free] = seats.pop(origin)
        bench.world.lift(uid)
        bench.run(0.5 + random.random() / 5)
        bench.world.put(uid, free)
        landed, reads = bench.clock.now, []
        while len(reads) < TAG_READS:
            reads += [poll.at for poll in bench.run(0.05) if poll.uid == uid]
        delays.append((reads[TAG_READS - 1] - landed) / 1000)
        free = origin
    return quantiles(delays, n=20, method="inclusive")[-1]


EXPECTATIONS = {
    "the expected reader": lambda free: {free},
    "one of two expected readers": lambda free: {free, "slot"},
    "another reader": lambda free: {"slot"},
}
