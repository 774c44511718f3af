"""What only the chip model can show about the driver."""

import json
import os
import re
import shutil
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from subprocess import PIPE, Popen
from types import SimpleNamespace

import pytest

import companion
from companion.core.clock import SimulatedClock, microseconds
from companion.devices.spi_readers import SpiReaders
from companion.devices.table_file import TableFile
from companion.portable import registers as reg
from companion.portable.polling import poll_forever
from companion.portable.reader import Reader
from companion.portable.schedule import Schedule
from companion.simulator.backends.spi import SimulatedPi
from companion.simulator.chip.board import Board
from companion.simulator.chip.mfrc522 import Chip
from companion.simulator.chip.stand_ins import BoardPins, standing_in
from companion.simulator.world import World
from tests.support.chip_bench import MONKEYS, Bench

STICKER = "04A1B2C3D4E5F6"
MICROPYTHON = os.environ.get("MICROPYTHON") or shutil.which("micropython")


def fields_on(board):
    return sum(chip.antenna.on for chip in board.chips.values())


def test_one_field_is_on_at_a_time_and_none_after_closing():
    bench = Bench(SimulatedPi)
    bench.world.spots["liana-2"].garble_rate = 0.5
    counts = set()
    for _ in range(300):
        bench.run(0.001)
        counts.add(fields_on(bench.backend.board))
    assert max(counts) == fields_on(bench.backend.board) == 1
    bench.backend.close()
    assert fields_on(bench.backend.board) == 0


@pytest.mark.parametrize(
    ("register", "value"),
    [
        (reg.STATUS_2, reg.CRYPTO_ON),
        (reg.TX_ASK, 0),
        (reg.TX_MODE, reg.HARDWARE_CRC),
        (reg.RX_MODE, reg.HARDWARE_CRC),
        (reg.ERROR, reg.OVERHEATED),
    ],
)
def test_a_deaf_chip_is_a_fault_and_is_set_up_again(register, value):
    bench = Bench(SimulatedPi)
    bench.run(0.2)
    bench.backend.board.chips["liana-8"].registers[register] = value
    assert bench.answers("liana-8", 0.2)[:2] == ["fault", MONKEYS["liana-8"]]


def test_a_bus_stuck_high_is_a_fault():
    bench = Bench(SimulatedPi)
    bench.run(0.2)
    bench.backend.board.transfer = lambda bus, frame, speed_hz: [0xFF] * len(frame)
    assert {poll.status for poll in bench.run(0.3)[1:]} == {"fault"}


def test_a_tag_lifted_in_mid_poll_is_never_misread():
    answers = set()
    for phase in range(20):
        bench = Bench(SimulatedPi, ("slot",), {"slot": STICKER})
        bench.run(0.07 + phase / 1000)
        bench.world.lift(STICKER)
        answers.update(bench.answers("slot", 0.03))
    assert answers == {STICKER, "garbled", "empty"}


def test_a_slow_host_still_sees_every_tag():
    polls = Bench(partial(SimulatedPi, host_us=150)).run(0.5)
    assert {(poll.reader, poll.uid) for poll in polls if poll.status != "empty"} == {
        *MONKEYS.items()
    }


@pytest.mark.parametrize(
    ("select_pins", "second_bus"),
    [
        ({"slot": 8, "liana-1": 7}, ()),
        ({"slot": 5, "liana-1": 6}, ()),
        ({"slot": 5, "liana-1": 6}, ("liana-1",)),
    ],
)
def test_each_way_of_selecting_a_reader(select_pins, second_bus):
    world = World()
    world.put(STICKER, "liana-1")
    clock = SimulatedClock()
    board = Board(world, clock, select_pins, second_bus)
    board.chips["liana-1"].version = 0x12  # a clone
    table = TableFile("spi", select_pins, gain_db=43, second_bus=frozenset(second_bus))
    with standing_in(board), closing(SpiReaders(table, BoardPins(board))) as spi:
        assert sweep(spi, clock) == ["empty", STICKER]
        assert board.chips["slot"].registers[reg.RF_CONFIG] >> 4 == 6
        world.spots["slot"].unplug()
        checks = [(reader.version(), reader.reads_back()) for reader in spi.readers.values()]
        assert checks == [(0, False), (0x12, True)]
        assert sweep(spi, clock) == ["fault", STICKER]


def sweep(spi, clock):
    answers = []
    polling = poll_forever(spi.readers, Schedule([*spi.readers]), lambda _, a: answers.append(a))
    while len(answers) < len(spi.readers):
        wait = next(polling)
        clock.now += wait
    return answers


class Wired:
    """Two readers that share a reset line, which starts low. Each has a tag."""

    def __init__(self):
        self.world, self.clock = World(), SimulatedClock()
        self.tags = {"slot": STICKER, "liana-1": "DEADBEEF"}
        self.chips = {name: Chip(self.world, name) for name in self.tags}
        self.frames, self.pulses, self.answers = [], [], {name: [] for name in self.tags}
        for name, uid in self.tags.items():
            self.world.put(uid, name)
            self.chips[name].set_reset(False)
        self._polling = poll_forever(
            {name: Reader(self._port(chip), 33) for name, chip in self.chips.items()},
            Schedule([*self.tags]),
            lambda name, answer: self.answers[name].append(answer),
            set_reset=self._set_reset,
        )

    def run(self, seconds):
        end = self.clock.now + microseconds(seconds)
        while self.clock.now < end:
            self.clock.now += next(self._polling)

    def _port(self, chip):
        def transfer(frame):
            self.frames.append(frame)
            return chip.transfer(frame, self.clock.now) or bytes(len(frame))

        return SimpleNamespace(transfer=transfer, send=lambda frames: [*map(transfer, frames)])

    def _set_reset(self, high):
        if not high:
            self.pulses.append(self.clock.now)
        for chip in self.chips.values():
            chip.set_reset(high)


def test_each_exchange_begins_with_idle_and_ends_by_clearing_the_start_bit():
    wired = Wired()
    wired.world.lift("DEADBEEF")
    wired.run(0.3)
    letters = {b"\x02\x00": "I", b"\x02\x0c": "T", b"\x1a\x80": "S", b"\x1a\x87": "S"}
    letters |= {b"\x1a\x00": "C", b"\x88\x8c\x94\x98\x00": "o"}
    steps = "".join(letters.get(frame, "") for frame in wired.frames)
    assert re.fullmatch("(ITSo+C){20,}(ITSo*)?", steps)


def test_one_pulse_at_the_start_wakes_readers_that_were_held_in_reset():
    wired = Wired()
    wired.run(3)
    assert wired.pulses == [0]
    assert {name: {*seen} for name, seen in wired.answers.items()} == {
        name: {uid} for name, uid in wired.tags.items()
    }


def test_a_pulse_revives_a_chip_that_spi_cannot_reach():
    wired = Wired()
    wired.run(2)
    wired.chips["slot"].set_reset(False)
    wired.run(0.3)
    assert wired.answers["slot"].count("fault") == 4
    assert wired.answers["slot"][-1] == STICKER
    assert set(wired.answers["liana-1"]) == {"DEADBEEF"}


def test_a_dead_reader_is_pulsed_ever_more_rarely_and_never_faults_the_other():
    wired = Wired()
    wired.world.spots["slot"].unplug()
    wired.run(15)
    gaps = [later - earlier for earlier, later in pairwise(wired.pulses)]
    assert len(gaps) == 4
    assert all(later > 1.8 * earlier for earlier, later in pairwise(gaps))
    assert set(wired.answers["liana-1"]) == {"DEADBEEF"}


ON_MICROPYTHON = """
import json
from portable.debounce import Debouncer
from portable.polling import poll_forever
from portable.reader import Reader
from portable.schedule import Schedule

class Port:
    def send(self, frames):
        for frame in frames:
            self.transfer(frame)
    def transfer(self, frame):
        print(json.dumps(["spi", list(frame)]))
        return bytes(json.loads(sys.stdin.readline()))

bell = Debouncer("bell")
assert (bell.edge(True, 5), bell.look(1_000)) == (None, 5)
schedule = Schedule(["slot"])
schedule.expect({"slot"})
report = lambda reader, answer: print(json.dumps(["answer", answer]))
for wait in poll_forever({"slot": Reader(Port(), 33)}, schedule, report):
    print(json.dumps(["wait", wait]))
"""


@pytest.mark.skipif(not MICROPYTHON, reason="micropython is not on the PATH")
def test_the_portable_code_reads_a_tag_under_micropython():
    world, clock, answers = World(), SimulatedClock(), []
    world.put(STICKER, "slot")
    board = Board(world, clock, {"slot": 5})
    board.drive(5, False)
    program = f"import sys; sys.path.append({str(Path(companion.__file__).parent)!r})"
    command = [MICROPYTHON, "-X", "heapsize=190K", "-c", program + ON_MICROPYTHON]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as child:
        try:
            while len(answers) < 3:
                kind, value = json.loads(child.stdout.readline())
                if kind == "spi":
                    print(board.transfer(0, value, 1_000_000), file=child.stdin, flush=True)
                elif kind == "wait":
                    clock.now += value
                else:
                    answers.append(value)
        finally:
            child.kill()
    assert answers == [STICKER] * 3
