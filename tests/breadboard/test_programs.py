"""Whole programs in the styles of the public tutorials. The benchmark `programs` times these."""

from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
CARD, OTHER, STICKER = "DEADBE01", "DEADBE02", "04A1B2C3D4E5F6"


def tap(rc522, uid, at, **details):
    rc522.place(uid, after=at, **details)
    rc522.remove(after=at + 0.4)


def test_write_once(rc522):
    rc522.place(CARD, after=4)
    assert rc522.run(PROGRAMS / "write_once.py", "Ana\n") == "What shall it say? Stored.\n"
    assert rc522.memory(CARD)[128:132] == b"Ana "


def test_read_for_ever(rc522):
    rc522.place(CARD)
    rc522.run(PROGRAMS / "write_once.py", input="Bo")
    *reads, last = rc522.run(PROGRAMS / "read_for_ever.py").splitlines()
    assert ({*reads}, last) == ({"956397650380 Bo"}, "Tidied.")


def test_signal_handler(rc522):
    tap(rc522, CARD, 1, text="Cy")
    *reads, last = rc522.run(PROGRAMS / "signal_handler.py").splitlines()
    assert ({*reads}, last) == ({"Cy"}, "The loop has ended.")


def test_servo_lock(rc522):
    tap(rc522, 956397650380, 1)
    tap(rc522, OTHER, 10)
    rc522.run(PROGRAMS / "servo_lock.py")
    assert (rc522.servo(18), rc522.pwm(21)) == ([1, 2, 1], [(440, 50)])


def test_time_clock(rc522):
    tap(rc522, CARD, 1, text="Ana")
    tap(rc522, CARD, 1 + 8 * 3600)
    assert rc522.run(PROGRAMS / "time_clock.py") == "[('Ana', 8.0)]\n"
    asking = "Show your card"
    assert rc522.screens() == [asking, "Hello, Ana", asking, "Goodbye, Ana\n8.0 hours", asking]
    assert rc522.lcd() == asking


def test_interrupt(rc522):
    tap(rc522, CARD, 2)
    tap(rc522, STICKER, 60)
    assert rc522.run(PROGRAMS / "interrupt.py").split() == [CARD, STICKER.lstrip("0")]


def test_spi_py(rc522):
    rc522.place(CARD, after=1)
    assert {*rc522.run(PROGRAMS / "spi_py.py").split()} == {"deadbe01"}


def test_pi_5_alarm(rc522):
    rc522.press(27, after=600)
    rc522.place(CARD, after=620)
    assert rc522.run(PROGRAMS / "pi_5_alarm.py") == "Disarmed by 956397650380\n"
    assert (rc522.flashes(17), rc522.led(17)) == (1, False)


def test_jukebox(rc522):
    tap(rc522, CARD, 1, text="Jungle drums")
    rc522.press(27, after=5)
    assert rc522.run(PROGRAMS / "jukebox.py") == "Playing Jungle drums\n"
    assert (rc522.flashes(17), rc522.servo(18)) == (3, [1, 2, 1])


def test_two_gates(rc522):
    tap(rc522, CARD, 2)
    tap(rc522, CARD, 9, reader=1)
    lines = rc522.run(PROGRAMS / "two_gates.py").splitlines()
    assert lines == ["deadbe01 in after 2 s", "deadbe01 out after 9 s"]
