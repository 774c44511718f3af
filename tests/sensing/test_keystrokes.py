import pytest

from companion.core.clock import MILLISECOND, SimulatedClock
from companion.sensing.keystrokes import Keystrokes, Typed


def sifted(keys, gap_ms, look_every_ms=10, stall=range(0)):
    """What comes of these keys: UIDs in brackets, and the keys that were let through."""
    clock = SimulatedClock()
    keystrokes = Keystrokes(clock, lambda key: None if key == "←" else key)
    waiting, told = [(100 + n * gap_ms, key) for n, key in enumerate(keys)], ""
    for ms in range(0, waiting[-1][0] + 2_000, look_every_ms):
        if ms not in stall:
            clock.now = ms * MILLISECOND
            due, waiting = [k for at, k in waiting if at <= ms], [w for w in waiting if w[0] > ms]
            for item in keystrokes.sift(due.copy):
                told += f"[{item.uid}]{''.join(item.others)}" if isinstance(item, Typed) else item
    return told


@pytest.mark.parametrize("gap_ms", [0, 2, 16, 35])
@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("0012345678\n", "[typed:0012345678]"),
        ("0012345678\n\n", "[typed:0012345678]"),
        ("0012345678", "[typed:0012345678]"),
        ("04A1B2C3D4E5F6\n", "[04A1B2C3D4E5F6]"),
        ("08123456\n", "[typed:08123456]"),
        ("04 A1 B2 C3\n", "[typed:04 A1 B2 C3]"),
        ("123,45678\n", "[typed:123,45678]"),
        ("TAG-XYZ\n", "[typed:TAG-XYZ]"),
        ("1234\n5678\n", "[typed:1234][typed:5678]"),
        ("00123←45678\n", "[typed:0012345678]←"),
    ],
)
def test_any_id_is_a_scan_and_none_of_its_keys_gets_through(keys, told, gap_ms):
    assert sifted(keys, gap_ms) == told


@pytest.mark.parametrize("gap_ms", [55, 70, 120, 400])
@pytest.mark.parametrize("keys", ["0012345678\n", "ALEXANDRA\n", "ANA MARIA←\n\n", "M"])
def test_a_persons_keys_all_get_through_in_order(keys, gap_ms):
    assert sifted(keys, gap_ms) == keys


def test_a_slow_frame_does_not_cut_an_id_in_two():
    assert sifted("0012345678\n", 8, stall=range(130, 900)) == "[typed:0012345678]"


def test_a_name_that_piles_up_during_a_slow_frame_is_no_scan():
    assert sifted("ALEXANDRA\n", 90, stall=range(50, 1_500)) == "ALEXANDRA\n"


@pytest.mark.parametrize("key", ["\n", " ", "←"])
def test_a_key_that_cannot_begin_an_id_is_not_delayed(key):
    keystrokes = Keystrokes(SimulatedClock(), lambda key: None if key == "←" else key)
    assert keystrokes.sift(lambda: [key]) == [key]
