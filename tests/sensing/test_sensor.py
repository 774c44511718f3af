import pytest

from companion.core.clock import MILLISECOND
from companion.sensing.events import Arrived, Crowded, HealthChanged, Left
from companion.sensing.reader_state import Health
from companion.sensing.sensor import Sensor
from companion.sensing.signals import Poll, Scan, Status

A, B = "liana-1", "liana-2"
ANSWERS = {".": Status.EMPTY, "?": Status.GARBLED, "2": Status.SEVERAL, "!": Status.FAULT}


class Bench:
    """Feeds one poll for each character: a letter is a tag."""

    def __init__(self):
        self.sensor = Sensor([A, B], {"x": "monkey-x", "y": "monkey-y"})
        self.now = 0

    def feed(self, reader, answers, gap_ms=40):
        events = []
        for answer in answers:
            self.now += gap_ms * MILLISECOND
            status = ANSWERS.get(answer, Status.TAG)
            uid = answer if status is Status.TAG else None
            events += self.sensor.feed(Poll(self.now, reader, status, uid))
        return events


def resting(reader=A):
    bench = Bench()
    assert bench.feed(reader, "xx") == [Arrived(reader, "x", "monkey-x")]
    return bench


def test_an_arrival_needs_two_reads_in_a_row_or_three_close_together():
    assert Bench().feed(A, "x.x" + "." * 20 + "x?yx.") == []
    assert Bench().feed(A, "x.x..x") == [Arrived(A, "x", "monkey-x")]


@pytest.mark.parametrize("answers", ["x.x.....x", "x..x..x", "x" + "." * 19 + "x.......x"])
def test_a_weak_tag_arrives_though_it_was_given_up_between_its_reads(answers):
    assert Bench().feed(A, answers) == [Arrived(A, "x", "monkey-x")]


def test_brushes_with_a_liana_do_not_add_up_to_a_landing():
    bench = Bench()
    bench.sensor.perches = frozenset({A})
    assert bench.feed(A, "xxx....." * 3) == []


def test_a_resting_tag_counts_once_through_misses():
    assert resting().feed(A, "xx" + "." * 13 + "xxxx?.y.xx") == []


def test_leaving_needs_both_the_reads_and_the_time():
    quick = resting()
    assert quick.feed(A, "." * 39, gap_ms=10) == []
    assert quick.feed(A, ".", gap_ms=10) == [Left(A)]
    slow = resting()
    assert slow.feed(A, "." * 13, gap_ms=500) == []
    assert slow.feed(A, ".") == [Left(A)]


def test_garbled_reads_and_faults_are_not_empty_ones():
    bench = resting()
    assert bench.feed(A, ("." * 13 + "?") * 5 + "!" * 50) == [HealthChanged(A)]
    assert bench.sensor.piece_on(A) == "monkey-x"


def test_a_reader_is_back_only_once_it_knows_what_lies_on_it():
    bench = resting()
    bench.feed(A, "!!" + "." * 13)
    assert bench.sensor.readers_that_are(Health.DOWN) == (A,)
    assert bench.feed(A, ".") == [Left(A), HealthChanged(A)]


def test_another_piece_ends_the_stay_at_once():
    assert resting().feed(A, "yy") == [Left(A), Arrived(A, "y", "monkey-y")]


def test_a_stack_is_reported_once_and_changes_nothing():
    assert resting().feed(A, "2" * 30 + "xx") == [Crowded(A), HealthChanged(A)]


def test_a_tag_has_not_moved_while_its_own_reader_sees_it():
    bench = resting()
    bench.sensor.perches = frozenset({A, B})
    assert bench.feed(B, "xxxx") + bench.feed(A, "." * 14, gap_ms=1) == []
    assert bench.feed(B, "x") == [Left(A), Arrived(B, "x", "monkey-x")]


def test_a_quick_touch_elsewhere_counts_once_its_old_reader_has_given_the_tag_up():
    bench = resting()
    assert bench.feed(B, "xx..") + bench.feed(A, "." * 13) == []
    assert bench.feed(A, ".") == [Left(A), Arrived(B, "x", "monkey-x")]


def test_a_quick_touch_elsewhere_was_an_echo_if_the_old_reader_hears_the_tag_again():
    bench = resting()
    assert bench.feed(B, "xx..") + bench.feed(A, "...x" + "." * 14) == [Left(A)]


@pytest.mark.parametrize(("seconds", "taps"), [(0.5, 1), (1, 1), (2, 1), (2.5, 6)])
def test_a_reader_that_types_may_send_a_resting_tag_again_whatever_is_pressed(seconds, taps):
    bench, arrivals = Bench(), 0
    for _ in range(6):
        events = [e for poll in Scan(bench.now, A, "x").polls for e in bench.sensor.feed(poll)]
        arrivals += Arrived(A, "x", "monkey-x") in events
        bench.sensor.note_input(bench.now)
        bench.feed(A, "." * int(seconds * 20), gap_ms=50)
    assert arrivals == taps


def test_a_reader_that_overhears_does_not_get_the_tag_when_it_is_put_back():
    bench = resting()
    for _ in range(5):
        bench.feed(B, "xx")
        bench.feed(A, "x")
    assert bench.sensor.overhearing == {B: A}
    bench.feed(A, "." * 14)
    bench.feed(B, "..")
    assert bench.feed(B, "xxxxx") + bench.feed(A, "..xx") == [Arrived(A, "x", "monkey-x")]
    for _ in range(14):
        bench.feed(A, "x")
        bench.feed(B, ".")
    assert bench.sensor.overhearing == {}


def test_a_stray_answer_does_not_restart_an_absence_that_is_already_shown():
    bench = resting()
    assert bench.feed(A, "." * 14 + "y?", gap_ms=10) == []
    assert bench.feed(B, "xx") == [Left(A), Arrived(B, "x", "monkey-x")]


@pytest.mark.parametrize(
    ("answers", "sees"), [("?" * 11, True), ("?" * 12, False), ("!", True), ("!!", False)]
)
def test_a_reader_that_garbles_or_is_down_cannot_see(answers, sees):
    bench = resting()
    bench.feed(A, answers)
    assert bench.sensor.can_see(A) is sees


def overheard_and_lifted():
    """B is known to overhear A, and both are now empty."""
    bench = resting()
    for _ in range(5):
        bench.feed(B, "xx")
        bench.feed(A, "x")
    assert bench.feed(A, "." * 14) + bench.feed(B, "..") == [Left(A)]
    return bench


def test_an_overheard_reader_gets_eight_polls_to_claim_a_new_tag():
    bench = overheard_and_lifted()
    assert bench.feed(B, "yy") + bench.feed(A, "." * 7) + bench.feed(B, "y") == []
    assert bench.feed(A, ".") + bench.feed(B, "y") == [Arrived(B, "y", "monkey-y")]


@pytest.mark.parametrize("trouble", "!?2")
def test_an_overheard_reader_in_trouble_cannot_rule_a_tag_out(trouble):
    bench = overheard_and_lifted()
    assert bench.feed(B, "yy") == []
    bench.feed(A, trouble * 20)
    assert bench.feed(B, "yyyy") == []
    bench.feed(A, "." * 14)
    assert bench.feed(B, "y") == [Arrived(B, "y", "monkey-y")]


def test_each_new_tag_waits_for_the_overheard_reader_afresh():
    bench = overheard_and_lifted()
    assert bench.feed(B, "yy") + bench.feed(A, "." * 8) + bench.feed(B, "zz") == []


def test_a_known_echo_leaves_nothing_in_doubt():
    bench = overheard_and_lifted()
    bench.feed(A, "xx")
    assert bench.feed(B, "xxx") == []
    assert bench.sensor.steady_since(0)
