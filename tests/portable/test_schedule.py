from collections import Counter
from itertools import chain, cycle, pairwise, repeat
from random import Random

import pytest

from companion.portable.schedule import (
    EMPTY_READS,
    FAULT_READS,
    SEVERAL_READS,
    TAG_READS,
    Schedule,
)
from companion.sensing.signals import READERS


def order(schedule, count, **answers):
    """The readers polled, where each is empty unless it has an iterator of answers."""
    polled = []
    for _ in range(count):
        polled.append(reader := schedule.next_reader())
        schedule.record(reader, next(answers[reader]) if reader in answers else "empty")
    return polled


def longest_wait(polled):
    waits = []
    for reader in READERS:
        turns = [-1, *(turn for turn, name in enumerate(polled) if name == reader), len(polled)]
        waits += [after - before for before, after in pairwise(turns)]
    return max(waits)


def test_a_settled_table_is_swept_in_order():
    assert order(Schedule(READERS), 30) == list(READERS) * 3


@pytest.mark.parametrize("count", range(1, len(READERS)))
def test_expected_readers_are_favoured_and_nobody_starves(count):
    schedule, expected = Schedule(READERS), Random(count).sample(READERS, count)
    schedule.expect(expected)
    polled = order(schedule, 1000)
    turns = Counter(polled)
    assert {reader for reader, _ in turns.most_common(count)} == set(expected)
    assert longest_wait(polled) <= 3 * len(READERS)


@pytest.mark.parametrize("monkeys", range(9))
def test_empty_readers_are_looked_at_more_often_than_those_with_a_tag(monkeys):
    schedule, taken, empty = Schedule(READERS), READERS[1 : 1 + monkeys], READERS[1 + monkeys :]
    schedule.expect({"slot"})
    turns = Counter(order(schedule, 1000, **dict.fromkeys(taken, repeat("AB"))))
    fewest = min(turns[reader] for reader in empty)
    assert fewest >= 1000 / 14
    assert all(1000 / 40 <= turns[reader] <= fewest / 2 for reader in taken)


@pytest.mark.parametrize("monkeys", range(3, 9))
def test_seating_monkeys_leaves_the_other_readers_time(monkeys):
    schedule = Schedule(READERS)
    schedule.expect(READERS[1 : 1 + monkeys])
    assert longest_wait(order(schedule, 1000)) <= 1.5 * len(READERS)


def test_a_game_of_taps_spends_no_extra_time_on_empty_lianas():
    schedule = Schedule(READERS)
    schedule.expect({"slot"}, only=True)
    polled = order(schedule, 1000)
    assert polled.count("slot") >= len(polled) / 2
    assert longest_wait(polled) <= 3 * len(READERS)


def test_ever_changing_expectations_starve_nobody():
    schedule, random, polled = Schedule(READERS), Random(0), []
    for _ in range(2000):
        schedule.expect(random.sample(READERS, random.randint(0, 2)))
        polled += order(schedule, random.randint(1, 5))
    assert longest_wait(polled) <= 6 * len(READERS)


def test_a_lone_expected_reader_is_polled():
    schedule = Schedule(["slot"])
    schedule.expect({"slot", "liana-1"})
    assert order(schedule, 3) == ["slot"] * 3


@pytest.mark.parametrize(
    ("answer", "reads"),
    [("DEADBEEF", TAG_READS), ("fault", FAULT_READS), ("several", SEVERAL_READS)],
)
def test_a_change_is_polled_again_until_it_is_confirmed(answer, reads):
    polled = order(Schedule(READERS), 20, slot=chain(["empty"], repeat(answer)))
    assert polled[10 : 11 + reads] == ["slot"] * reads + ["liana-1"]


def test_a_missed_read_is_dismissed_by_the_next():
    polled = order(Schedule(READERS), 20, slot=chain(["AB", "empty"], repeat("AB")))
    assert polled[10:13] == ["slot", "slot", "liana-1"]


def test_confirming_an_absence_leaves_room_for_the_other_readers():
    polled = order(Schedule(READERS), 100, slot=chain(["AB"], repeat("empty")))
    assert polled[10 : 10 + 2 * EMPTY_READS].count("slot") >= EMPTY_READS
    assert set(polled[10 : 10 + 2 * EMPTY_READS]) == set(READERS)
    assert polled[-30:].count("slot") == 3


@pytest.mark.parametrize(
    ("answers", "most"),
    [(["garbled"], 0.11), (["AB", "CD"], 0.11), (["garbled", "AB"], 0.11), (["AB", "empty"], 0.3)],
)
def test_a_bad_reader_does_not_hog_the_schedule(answers, most):
    polled = order(Schedule(READERS), 1000, slot=chain(["empty"], cycle(answers)))
    assert polled.count("slot") <= most * len(polled)


@pytest.mark.parametrize(("then", "looks_again"), [("04A1B2C3", True), ("empty", False)])
def test_one_miss_does_not_dismiss_a_new_tag(then, looks_again):
    schedule = Schedule(["a", "b", "c"])
    schedule.record("c", "empty")
    for answer in ("04A1B2C3", "empty"):
        schedule.record("c", answer)
        assert schedule.next_reader() == "c"
    schedule.record("c", then)
    assert (schedule.next_reader() == "c") == looks_again
