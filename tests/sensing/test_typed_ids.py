"""A connected reader at any speed, with stalls, and with people at the same keyboard."""

import random

import pytest

from companion.core.clock import MILLISECOND, SimulatedClock
from companion.sensing.typed_ids import Heard, TypedIds
from companion.sensing.uids import TYPED, typed_uid

DECIMAL, HEX, SHORT_HEX = "0012345678", "04B1A2C3D4E5F6", "B7A2C3D4"
ENROLLED = (DECIMAL, HEX, SHORT_HEX, "04 A1 B2 C3", "TAG-XYZ")
OK, STRAY, AGAIN, TAKEN = (
    Heard.PERSONS_KEY,
    Heard.STRAY_KEYS,
    Heard.UNCLEAR_ID,
    Heard.UNCLEAR_ENTER,
)


def heard(*script, gap_ms=8, enrolled=(), sends_enter=None, enrolling=False):
    """Texts are typed, and numbers are seconds of waiting. Gives the IDs and all other news."""
    clock, uids, news = SimulatedClock(), {*map(typed_uid, enrolled)}, []
    ids = TypedIds(clock, lambda: uids)
    ids.sends_enter = sends_enter

    def note(outcome):
        if isinstance(outcome, str):
            news.append(outcome.removeprefix(TYPED))
            if enrolling:
                uids.add(outcome)
        elif outcome is not Heard.NOTHING:
            news.append(outcome)

    def wait(ms):
        for step in [50] * (ms // 50) + [ms % 50]:
            clock.now += step * MILLISECOND
            note(ids.wait(clock.now))

    for part in (*script, 3):
        if isinstance(part, str):
            for character in part:
                note(ids.strike(character))
                wait(gap_ms)
        else:
            wait(round(part * 1000))
    return news


def tags(news):
    return [each for each in news if isinstance(each, str)]


@pytest.mark.parametrize("gap_ms", [0, 8, 56, 120, 400, 1500])
@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("text", ENROLLED)
def test_an_enrolled_id_is_one_scan_at_any_speed(text, ending, gap_ms):
    assert heard(text + ending, gap_ms=gap_ms, enrolled=ENROLLED) == [text]


@pytest.mark.parametrize("seconds", [0.1, 0.5, 1.9, 60])
@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("text", ENROLLED)
def test_no_stall_cuts_an_enrolled_id_or_presses_ok(text, ending, seconds):
    keys = text + ending
    for cut in range(1, len(keys)):
        news = heard(keys[:cut], seconds, keys[cut:], enrolled=ENROLLED)
        assert (tags(news), OK in news) == ([text], False), cut


@pytest.mark.parametrize("enrolled", [(), ("0099999999", "A0000001", "04000000000001")])
@pytest.mark.parametrize("sends_enter", [None, True])
@pytest.mark.parametrize("text", [DECIMAL, HEX, SHORT_HEX])
def test_a_new_id_that_stalls_is_whole_or_is_asked_for_again(text, sends_enter, enrolled):
    keys, table = text + "\n", {"sends_enter": sends_enter, "enrolled": enrolled}
    for cut in range(1, len(keys)):
        assert heard(keys[:cut], 1.5, keys[cut:], **table) == [text]
        news = heard(keys[:cut], 10, keys[cut:], **table)
        assert tags(news) == [text] or (not tags(news) and news[-1] is AGAIN), cut
        assert OK not in news


@pytest.mark.parametrize("text", [DECIMAL, HEX, "12345", "123,45678", "04 A1 B2 C3"])
@pytest.mark.parametrize("ending", ["\n", "\n\n"])
def test_the_first_id_may_have_any_form(text, ending):
    assert heard(text + ending, gap_ms=60) == [text]


@pytest.mark.parametrize("text", ["TAG-XYZ", "0001234567890", "12345"])
def test_an_id_of_a_strange_form_counts_when_it_comes_twice(text):
    assert heard(text + "\n", 1, text + "\n", enrolled=[DECIMAL]) == [AGAIN, text]


def test_a_reader_with_no_enter_enrols_and_is_soon_quick():
    texts = [f"00123456{number:02}" for number in range(4)]
    script = [texts[0], 2.1, texts[1], 2.1, texts[2], 0.4, texts[3], 0.4, "\n"]
    assert heard(*script, enrolling=True) == [*texts, OK]


@pytest.mark.parametrize("sends_enter", [None, True])
@pytest.mark.parametrize("text", [SHORT_HEX, "0001234567890"])
def test_with_no_enter_an_id_that_may_be_half_of_one_is_tapped_twice(text, sends_enter):
    following = text[:-1] + "7"
    news = heard(text, 3, text, 3, following, sends_enter=sends_enter, enrolling=True)
    assert news == [AGAIN, text, following]


def test_a_new_tag_that_rests_on_a_reader_with_no_enter_is_not_joined_to_itself():
    assert {*heard(*[DECIMAL, 0.5] * 6, enrolling=True)} == {DECIMAL}


@pytest.mark.parametrize("ending", ["\n", ""])
def test_an_id_that_begins_with_another_is_not_taken_for_it(ending):
    news = heard(HEX[:8], 1, HEX[8:] + ending, enrolled=[HEX[:8], HEX])
    assert news == [HEX]


@pytest.mark.parametrize("seconds", [0, 0.05, 1, 30])
@pytest.mark.parametrize("stray", ["B", "1", "MIA"])
def test_stray_keys_cost_an_enrolled_tag_nothing_and_a_new_one_a_second_tap(stray, seconds):
    scan = DECIMAL + "\n"
    assert tags(heard(stray, seconds, scan, enrolled=ENROLLED)) == [DECIMAL]
    assert heard(stray, seconds, scan, 1, scan)[-2:] == [AGAIN, DECIMAL]


@pytest.mark.parametrize("key", ["Q", "1", "\n"])
def test_a_key_in_the_middle_of_a_new_id_enrols_nothing(key):
    assert not tags(heard(f"00123{key}45678\n", enrolled=["0099999999"]))


@pytest.mark.parametrize(
    ("script", "news"),
    [
        (["\n", " ", "\n"], [OK, OK, OK]),
        ([DECIMAL + "\n", 0.3, "\n"], [DECIMAL, OK]),
        (["B", 0.5, "\n", 0.5, "\n"], [TAKEN, OK]),
        (["B", 3, "\n"], [STRAY, OK]),
        (["HELLO", 3, " "], [STRAY, OK]),
        (["B", *[0.8, " "] * 3], [STRAY, OK]),
        ([DECIMAL, 3, "\n", 1, "\n"], [DECIMAL, TAKEN, OK]),
    ],
)
def test_a_persons_ok_counts_or_they_are_told(script, news):
    assert heard(*script, enrolled=[DECIMAL]) == news


def test_a_slow_frame_is_no_pause():
    clock = SimulatedClock()
    ids = TypedIds(clock, frozenset)
    for character in DECIMAL:
        began = clock.now
        assert ids.strike(character) is Heard.NOTHING
        clock.now += 5_000 * MILLISECOND
        assert ids.wait(began) is Heard.NOTHING


@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("form", ["{:010}", "04{:012X}", "{:08X}"])
@pytest.mark.parametrize("seed", range(5))
def test_a_clumsy_enrolment_stores_only_whole_ids(seed, form, ending):
    chance = random.Random(seed)
    texts, script = [form.format(chance.getrandbits(32)) for _ in range(10)], []
    for text in texts:
        for stray in chance.sample("BUMI12", 2):
            cut, seconds = chance.randrange(1, len(text)), chance.choice([0, 0.3, 1.5, 6])
            stalled = [text[:cut], seconds, text[cut:]]
            script += [*chance.choice([[text], stalled, [stray, seconds, text]]), ending, 3]
        script += [text + ending, 3] * 2
    assert {*tags(heard(*script, gap_ms=chance.choice([2, 60]), enrolling=True))} == {*texts}


def test_a_tag_that_nothing_enrols_is_known_from_its_second_tap_on():
    """Any things may be monkeys. With no Enter, so short an ID is believed only if said twice."""
    assert heard(SHORT_HEX, 3, SHORT_HEX, 3, SHORT_HEX) == [AGAIN, SHORT_HEX, SHORT_HEX]
