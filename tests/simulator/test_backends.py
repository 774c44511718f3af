"""One contract for the mock readers, and for the Pi driver and the hub on the chip model."""

import sys
from collections import Counter
from itertools import pairwise

import pytest

from companion.portable.debounce import QUIET_US
from companion.portable.schedule import EMPTY_READS
from companion.sensing.signals import READERS, Button, ChipTest, ContactTest, Poll, WiredPress
from companion.simulator.backends.hub import SimulatedHub
from companion.simulator.backends.mock import MockBackend
from companion.simulator.backends.spi import SimulatedPi
from tests.support.chip_bench import EXPECTATIONS, MONKEYS, Bench, landing_ms, sweep_ms

STICKER = "04A1B2C3D4E5F6"


@pytest.fixture(params=[MockBackend, SimulatedPi, SimulatedHub])
def make_rig(request):
    return request.param


@pytest.fixture
def bench(make_rig):
    bench = Bench(make_rig)
    bench.run(0.3)
    yield bench
    bench.backend.close()


def test_every_reader_answers_soon_after_the_start(make_rig):
    bench = Bench(make_rig)
    bench.backend.expect(frozenset({"slot", "liana-9"}))
    answers = {(poll.reader, poll.uid or poll.status) for poll in bench.run(0.3)}
    assert answers == {(reader, MONKEYS.get(reader, "empty")) for reader in READERS}


@pytest.mark.parametrize("uid", ["DEADBEEF", STICKER, "04112233445566778899"])
def test_a_lone_reader_sees_a_resting_tags_whole_uid_on_every_poll(make_rig, uid):
    assert set(Bench(make_rig, ("slot",), {"slot": uid}).answers("slot", 0.3)) == {uid}


@pytest.mark.parametrize("other", ["DEADBEEF", STICKER, "0419EEB27571FF"])
def test_two_tags_are_several_wherever_their_uids_part(bench, other):
    bench.world.put(other, "liana-1")
    assert set(bench.answers("liana-1", 0.4)[1:]) == {"several"}


def test_noise_comes_at_the_rates_that_the_world_sets(make_rig):
    bench = Bench(make_rig, ("slot",), {"slot": STICKER})
    bench.world.spots["slot"].miss_rate = 0.2
    bench.world.spots["slot"].garble_rate = 0.25
    answers = bench.answers("slot", 5)
    shares = {answer: count / len(answers) for answer, count in Counter(answers).items()}
    assert shares == pytest.approx({STICKER: 0.6, "empty": 0.2, "garbled": 0.2}, abs=0.06)


def test_a_ghost_is_heard_once_and_checked_at_once(bench):
    bench.world.spots["liana-2"].ghosts.append(STICKER)
    polls = [(poll.reader, poll.uid) for poll in bench.run(0.3)]
    assert polls.count(("liana-2", STICKER)) == 1
    assert polls[polls.index(("liana-2", STICKER)) + 1] == ("liana-2", MONKEYS["liana-2"])


def test_a_reader_overhears_its_neighbour(bench):
    bench.world.spots["liana-9"].overhears = "liana-8"
    assert set(bench.answers("liana-9", 0.4)[1:]) == {MONKEYS["liana-8"]}


def test_an_absence_is_confirmed_before_sensing_needs_it(bench):
    bench.backend.expect(frozenset({"liana-9"}))
    bench.world.lift(MONKEYS["liana-3"])
    empties = [poll.at for poll in bench.run(0.6) if poll[1:3] == ("liana-3", "empty")]
    assert empties[EMPTY_READS - 1] - empties[0] < 400_000


def test_an_unplugged_reader_is_a_fault_and_returns_by_itself(bench):
    spot = bench.world.spots["liana-4"]
    spot.unplug()
    polls = bench.run(1.5)
    assert set([poll.status for poll in polls if poll.reader == "liana-4"][1:]) == {"fault"}
    assert max(after.at - before.at for before, after in pairwise(polls)) < 12_000
    spot.plug()
    answers = bench.answers("liana-4", 0.4)
    assert set(answers) <= {"fault", MONKEYS["liana-4"]}
    assert answers[-2:] == [MONKEYS["liana-4"]] * 2


def test_a_brown_out_at_any_moment_costs_one_poll_and_is_never_empty(make_rig):
    bench = Bench(make_rig, ("slot",), {"slot": STICKER})
    bench.run(0.1)
    for phase in range(40):
        bench.world.spots["slot"].brown_out()
        answers = bench.answers("slot", 0.07 + phase / 2500)
        assert [answer for answer in answers if answer != STICKER] == ["fault"]


def test_a_caller_may_skip_time_between_any_two_steps(bench):
    bench.signals.clear()
    for _ in range(200):
        bench.clock.now += 60_000_000
        bench.backend.step()
    assert {poll.reader: poll.uid for poll in bench.signals if poll.uid} == MONKEYS
    assert {poll.status for poll in bench.signals if poll.reader in MONKEYS} == {"tag"}


def test_examining_sweeps_plainly_and_tests_each_chip_before_its_poll(bench):
    bench.world.spots["liana-4"].unplug()
    bench.backend.expect(frozenset({"slot"}))
    bench.backend.examine(True)
    bench.run(0.05)
    bench.signals.clear()
    bench.world.lift(MONKEYS["liana-1"])
    polls = bench.run(0.4)
    turns = [READERS.index(poll.reader) for poll in polls]
    assert {(after - before) % len(READERS) for before, after in pairwise(turns)} == {1}
    of_readers = [signal for signal in bench.signals if not isinstance(signal, ContactTest)]
    pairs = [pair for pair in pairwise(of_readers) if isinstance(pair[1], Poll)]
    assert {(test.reader, poll.reader, test.version, test.reads_back) for test, poll in pairs} == {
        (name, name, *((0, False) if name == "liana-4" else (0x92, True))) for name in READERS
    }


def test_when_examining_ends_the_expected_reader_is_favoured_again(bench):
    bench.backend.expect(frozenset({"slot"}))
    for on in (True, False):
        bench.backend.examine(on)
        bench.run(0.05)
    bench.signals.clear()
    looks = Counter(poll.reader for poll in bench.run(0.4))
    assert looks["slot"] > 4 * looks["liana-1"] > 0
    assert not any(isinstance(signal, ChipTest) for signal in bench.signals)


def test_a_full_sweep_takes_under_100_ms(make_rig):
    assert sweep_ms(make_rig) <= 100


@pytest.mark.slow
@pytest.mark.parametrize(("where", "limit"), list(zip(EXPECTATIONS, (50, 50, 100), strict=True)))
def test_a_landing_is_confirmed_in_time(make_rig, where, limit):
    jumps = 300 if make_rig is MockBackend else 12
    assert landing_ms(make_rig, EXPECTATIONS[where], jumps) <= limit


def test_mock_polls_take_as_long_as_the_drivers():
    def durations(make_rig):
        bench = Bench(make_rig, tags={**MONKEYS, "slot": "DEADBEEF", "liana-9": "04" * 10})
        bench.world.put(STICKER, "liana-1")
        bench.world.lift(MONKEYS["liana-2"])
        bench.world.spots["liana-3"].garble_rate = 1
        bench.world.spots["liana-4"].unplug()
        polls = bench.run(0.4)[len(READERS) :]
        return {after.reader: after.at - before.at for before, after in pairwise(polls)}

    assert durations(MockBackend) == pytest.approx(durations(SimulatedPi), rel=0.01)


def chatter(bench, button, gaps_us):
    """Close the contact, then flip it after each gap."""
    bench.backend.set_contact(button, True)
    for index, gap in enumerate(gaps_us):
        bench.clock.now += gap
        bench.backend.set_contact(button, index % 2 == 1)
    bench.run(0.02)


def test_bounce_on_closing_and_on_opening_is_one_press_at_its_first_edge(bench):
    first_edge = bench.clock.now
    chatter(bench, Button.OK, [200, 900, 300, 2_000, 2_000_000, 500, 300, 4_000, 100])
    assert bench.presses == [WiredPress(first_edge, Button.OK)]


def test_a_struck_bell_rings_once(bench):
    chatter(bench, Button.BELL, [300, 90_000, 200, 120_000, 100, 200_000, 50])
    assert len(bench.presses) == 1


@pytest.mark.parametrize("button", Button)
@pytest.mark.parametrize(("early_us", "count"), [(0, 2), (1, 1)])
def test_a_second_press_counts_after_the_quiet_time(bench, button, early_us, count):
    chatter(bench, button, [1_000, QUIET_US[button] - early_us, 1_000])
    assert [press.button for press in bench.presses] == [button] * count


def test_a_closed_rig_hears_no_button(bench):
    bench.backend.close()
    bench.backend.set_contact(Button.BELL, True)
    assert bench.presses == []


@pytest.mark.parametrize("make_rig", [SimulatedPi, SimulatedHub])
def test_rigs_live_side_by_side_and_leave_no_stand_in_behind(make_rig):
    uids = ("DEADBEEF", STICKER)
    benches = [Bench(make_rig, ("slot",), {"slot": uid}) for uid in uids]
    assert [set(bench.answers("slot", 0.2)) for bench in benches] == [{uid} for uid in uids]
    assert not {"spidev", "RPi", "RPi.GPIO", "mfrc522", "machine", "hub"} & set(sys.modules)
