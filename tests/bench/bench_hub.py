"""The hub's firmware on an emulated RP2040, in emulated time. `./setup.sh rigs` sets that up."""

from importlib.util import find_spec
from itertools import pairwise, zip_longest
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from companion.core.clock import SECOND
from companion.devices.flashing import lay_out
from companion.lights.lighting import SHORTEST_SHOW
from companion.portable.schedule import TAG_READS
from companion.sensing.signals import LIANAS, SLOT
from tests.bench.figures import Figure
from tests.support.chip_bench import MONKEYS
from tests.support.lit_hub import LitHub, round_of_durian, round_of_monkeyland

TAP_SECONDS = 0.15
FREE_LIANA = LIANAS[-1]


def set_table():
    from tests.rigs.pico.board import Board
    from tests.rigs.pico.table import Table

    board = Board()
    with TemporaryDirectory() as folder:
        lay_out(Path(folder))
        board.copy(folder)
    board.read_until(b"hello")
    # After 18 minutes its times outgrow MicroPython's small integers, and it is a little slower.
    for _ in range(4):
        board.skip(300)
        board.run(0.02)
    table = Table(board)
    table.connect()
    return table


def sweeps_in(polls):
    starts = [poll.at for poll in polls if poll.reader == SLOT]
    return [(later - earlier) / 1000 for earlier, later in pairwise(starts)]


def sweep_figures(table):
    from tests.rigs.pico.table import WITH_LIGHTS

    sweeps = sweeps_in(table.run(2))
    yield Figure(f"Full sweep, the mean of {len(sweeps)}", mean(sweeps), "ms", at_most=120)
    yield Figure("  the slowest", max(sweeps), "ms")
    table.change_host(WITH_LIGHTS)
    table.connect()
    table.run(0.2)
    polls, random = [], Random(0)
    for _ in range(20):
        table.link.colours = random.randbytes(3 * len(table.chips))
        polls += table.run(SHORTEST_SHOW / SECOND)
    slower = 100 * (mean(sweeps_in(polls)) / mean(sweeps) - 1)
    yield Figure(
        "  slower by, with ten lights that change as often as they may", slower, "%", at_most=3
    )


def light_figures(table):
    """Each round fails if a light is wrong."""
    table.lights.frames.clear()
    lit = LitHub(table, table, table.link, table.lights)
    round_of_monkeyland(lit)
    round_of_durian(lit)
    lit.wait(0.05)
    asked = [frame for _at, frame in lit.asked]
    yield Figure("Frames of lights in a round of each game", len(asked))
    wrong = sum(one != other for one, other in zip_longest(asked, table.lights.frames))
    yield Figure("  decoded from the pins as something else", wrong, at_most=0)


def tap(table, reader, random):
    """Milliseconds from a new tag's landing to its confirming read, or None if it had none."""
    uid, landed = "04" + random.randbytes(6).hex().upper(), table.now
    table.world.put(uid, reader)
    polls = table.run(TAP_SECONDS)
    table.world.lift(uid)
    # Long enough for its absence to be confirmed, so that each tap finds the table at rest.
    polls += table.run(0.35 + random.random() / 5)
    reads = [poll.at for poll in polls if poll.uid == uid]
    return (reads[TAG_READS - 1] - landed) / 1000 if len(reads) >= TAG_READS else None


def tap_figures(table, taps, places):
    random = Random(0)
    table.link.expect(frozenset({SLOT}))
    table.run(0.05)
    for reader, place, share in places:
        delays = [delay for _ in range(taps) if (delay := tap(table, reader, random))]
        label = f"Taps of 150 ms confirmed on {place}, of {taps}"
        yield Figure(label, len(delays), at_least=share * taps)
        if delays:
            yield Figure("  the slowest of those, from landing to second read", max(delays), "ms")


def measure(taps=20):
    if not find_spec("rp2040py"):
        print("  Not measured. Run `./setup.sh bench hub`.")
        return
    table = set_table()
    yield from sweep_figures(table)
    places = [(SLOT, "the expected reader", 1), (FREE_LIANA, "another reader", 0.95)]
    yield from tap_figures(table, taps, places)
    for uid in MONKEYS.values():
        table.world.lift(uid)
    table.run(1.5)
    yield from tap_figures(table, taps, [(FREE_LIANA, "another reader of an empty table", 0.95)])
    yield from light_figures(table)
    yield Figure("Most fields on at once", table.most_fields_on, at_most=1)
