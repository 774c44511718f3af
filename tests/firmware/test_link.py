"""The firmware and the host, with a cable between them that misbehaves."""

from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

from companion.core.clock import SECOND, SimulatedClock
from companion.devices.hub_link import HubLink, Ledger, setup_fields
from companion.devices.table_file import TableFile
from companion.portable.hub_lines import Line
from companion.sensing.signals import READERS, Button, Poll, WiredPress
from companion.simulator.backends.hub import SimulatedHub
from companion.simulator.backends.pico import Pico
from companion.simulator.chip.board import Board
from companion.simulator.world import World
from tests.support.chip_bench import MONKEYS, Bench

TABLE = TableFile("hub", {"slot": 17}, {Button.BELL: 20})


@pytest.fixture
def bench():
    bench = Bench(SimulatedHub)
    bench.run(0.3)
    return bench


def cut(data):
    return b""


def bad_cable(random):
    def carry(data):
        cut_short = data[: random.randrange(len(data) + 1)]
        return random.choice([data, data, data * 2, b"", cut_short, random.randbytes(9) + data])

    return carry


def press(bench, button):
    pressed = WiredPress(bench.clock.now, button)
    bench.backend.set_contact(button, True)
    bench.clock.now += 1_000
    bench.backend.set_contact(button, False)
    return pressed


def fields_on(bench):
    return [reader for reader, chip in bench.backend.board.chips.items() if chip.antenna.on]


def state(text):
    return Line(f"JC1 B007 1 state {text}")


def test_presses_are_neither_lost_nor_doubled_and_keep_their_times(bench):
    random, made = Random(1), []
    bench.backend.cable = bad_cable(random)
    for _ in range(80):
        made.append(press(bench, random.choice([Button.LEFT, Button.RIGHT, Button.OK])))
        bench.run(0.071)
    bench.run(0.5)
    assert bench.presses == made


def test_a_storm_of_edges_is_one_press_and_spoils_no_other(bench):
    for _ in range(100):
        press(bench, Button.OK)
    bench.run(0.1)
    press(bench, Button.OK)
    bench.run(0.05)
    assert len(bench.presses) == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_host_never_counts_a_longer_run_than_there_was(seed):
    def runs(cable):
        """For each poll's time, its answer and how many alike it ends."""
        bench = Bench(SimulatedHub, ("slot",), {"slot": "DEADBEEF"})
        bench.world.spots["slot"].miss_rate = 0.7
        bench.run(0.1)
        bench.backend.cable = cable
        bench.run(3)
        alike = groupby(bench.signals, key=lambda poll: poll.status)
        return {poll.at: (status, n) for status, run in alike for n, poll in enumerate(run, 1)}

    truth, heard = runs(bytes), runs(bad_cable(Random(seed)))
    assert 50 < len(heard) < len(truth)
    assert all(truth[at][0] == status and n <= truth[at][1] for at, (status, n) in heard.items())


@pytest.mark.parametrize(
    ("later", "answers"),
    [
        ("5,5,900,empty", []),
        ("8,8,900,empty", ["empty"] * 3),
        ("8,2,900,empty", ["garbled", "empty", "empty"]),
        ("8,1,900,DEADBEEF", ["tag"]),
        ("900,900,900,empty", ["empty"] * 14),
        ("6,1,900,novelty,and,more novelty=1", ["garbled"]),
    ],
)
def test_lost_lines_are_made_good_only_as_far_as_the_hub_vouches(later, answers):
    ledger = Ledger(TABLE)
    ledger.news(state("now=500 poll=slot,5,5,500,empty"), 500)
    assert [
        poll.status for poll in ledger.news(state(f"now=900 poll=slot,{later}"), 900)
    ] == answers


def test_stamps_follow_a_slow_hubs_clock_and_ignore_a_late_line():
    ledger = Ledger(TABLE)
    for second in range(1000):
        ledger.news(state(f"now={second * 999_900}"), second * SECOND)
    (rung,) = ledger.news(state("now=999900000 press=1,bell,999900000"), 1002 * SECOND)
    assert rung.at == pytest.approx(1000 * SECOND, abs=500)


def test_with_the_cable_out_readers_fault_fields_rest_and_presses_wait(bench):
    bench.backend.cable = cut
    bench.run(1.1)
    bench.world.lift(MONKEYS["liana-1"])
    assert {poll[1:3] for poll in bench.run(2.5)} == {(reader, "fault") for reader in READERS}
    assert fields_on(bench) == []
    rung = press(bench, Button.BELL)
    bench.run(1)
    bench.backend.cable, back_at = bytes, bench.clock.now
    polls = [poll for poll in bench.run(0.6) if poll.status != "fault"]
    assert min(poll.at for poll in polls) > back_at
    assert {poll.reader for poll in polls if poll.uid} == set(MONKEYS) - {"liana-1"}
    assert bench.presses == [rung]


def test_a_hub_that_cannot_hear_the_host_is_a_fault_too(bench):
    bench.backend.cable = lambda data: b"" if b" want " in data else data
    bench.run(3.1)
    assert {poll.status for poll in bench.run(0.5)} == {"fault"}


@pytest.mark.parametrize("only", [False, True])
def test_the_hub_is_told_whether_the_other_empty_readers_matter(bench, only):
    bench.backend.expect(frozenset({"slot"}), only)
    bench.run(0.1)
    polled = [poll.reader for poll in bench.run(2)]
    assert (polled.count("liana-9") > 2 * polled.count("liana-1")) != only


def test_after_a_reboot_the_hub_is_set_up_and_told_everything_again(bench):
    bench.backend.expect(frozenset({"slot"}))
    made = [press(bench, Button.OK)]
    bench.run(0.1)
    bench.backend.reboot()
    bench.run(0.3)
    made.append(press(bench, Button.OK))
    polls = bench.run(0.4)
    assert {poll.reader: poll.uid for poll in polls if poll.uid} == MONKEYS
    assert [poll.reader for poll in polls].count("slot") > len(polls) / 3
    assert bench.presses == made


def test_closing_switches_the_field_off_at_once_and_ends_the_reports(bench):
    assert fields_on(bench)
    bench.backend.close()
    assert fields_on(bench) == []
    assert bench.run(0.5) == []


def test_a_restart_in_mid_poll_switches_the_field_off_with_no_host(bench):
    bench.backend.cable = cut
    assert fields_on(bench)
    bench.backend.reboot()
    assert fields_on(bench) == []


class Desk:
    """One Pico, and whichever hosts come to it."""

    def __init__(self):
        self.clock = SimulatedClock()
        self.board, self.files = Board(World(), self.clock, {"slot": 5}), {}
        self.boot()

    def boot(self):
        self.pico = Pico(self.board, self.clock, self.files)

    def serve(self, table):
        signals = []
        link, end = HubLink(table, self.clock, signals.append), self.clock.now + SECOND // 2
        while self.clock.now < end:
            sent, wait = self.pico.step(link.outgoing())
            link.receive(sent)
            self.clock.now += wait
        return link, signals


def test_a_new_host_brings_its_own_pins_and_gets_no_old_press():
    desk = Desk()
    assert {poll.status for poll in desk.serve(TABLE)[1]} == {"fault"}
    desk.pico.pins[20].ground(True)
    _, signals = desk.serve(TableFile("hub", {"slot": 5}, TABLE.button_pins))
    assert {(type(signal), signal.status) for signal in signals} == {(Poll, "empty")}


@pytest.mark.parametrize("kept", ["", "gain=33 bus=0,1", "gain=33 reader=slot,0,5", "\xff  ="])
def test_a_damaged_record_of_the_wiring_is_replaced(kept):
    desk = Desk()
    desk.files["last_setup.txt"] = kept
    desk.boot()
    assert desk.serve(TABLE)[0].live
    assert desk.files["last_setup.txt"] == " ".join(setup_fields(TABLE))


def test_the_reset_pin_is_pulsed_once_and_left_high():
    desk, levels = Desk(), []
    drive = desk.board.drive
    desk.board.drive = lambda pin, high: levels.append(high) if pin == 9 else drive(pin, high)
    _, signals = desk.serve(TableFile("hub", {"slot": 5}, reset_pin=9))
    assert levels == [True, False, True]
    assert {poll.status for poll in signals} == {"empty"}


def test_setup_gives_the_wiring_and_a_reset_pin_only_if_there_is_one():
    wiring = ["gain=33", "bus=0,1000000,18,19,16", "reader=slot,0,17", "button=bell,20"]
    assert setup_fields(TABLE) == wiring
    assert set(setup_fields(replace(TABLE, reset_pin=9))) == {*wiring, "reset=9"}


def test_a_host_that_stops_reading_holds_the_hub_up_only_once():
    desk = Desk()
    desk.serve(TableFile("hub", {"slot": 5}))
    desk.pico.usb.host_reads, stalls = False, 0
    for _ in range(100):
        began = desk.clock.now
        _, wait = desk.pico.step(b"")
        stalls += desk.clock.now - began > SECOND // 10
        desk.clock.now += wait
    assert stalls == 1


def test_pins_that_the_board_lacks_are_refused():
    link, _ = Desk().serve(TableFile("hub", {"slot": 40}))
    assert not link.live
    assert "cannot use the pins" in link.obstacle
