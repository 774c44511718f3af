"""What `rc522.run` promises, whatever the program."""

import signal
import sys
import threading
import time

import pytest
from gpiozero import LED

from companion.testing import CompanionError

CARD = "DEADBE01"
imported_light = LED(5)


@pytest.fixture
def run(rc522, tmp_path):
    def run(source, typed=""):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return rc522.run(tmp_path / "mine.py", typed)

    return run


@pytest.mark.parametrize(
    "wait",
    [
        "time.sleep(100)",
        "threading.Event().wait(100)",
        "threading.Timer(100, int).start(); threading.enumerate()[-1].join()",
        "asyncio.run(asyncio.sleep(100))",
        "gpiozero.Button(27).wait_for_press()",
        "while time.monotonic() - began < 99.5: pass",
    ],
)
def test_every_way_to_wait_is_on_the_programs_clock(rc522, run, wait):
    rc522.press(27, after=100)
    source = "import asyncio, gpiozero, threading, time\nbegan = time.monotonic()\n"
    assert float(run(f"{source}{wait}\nprint(time.monotonic() - began)")) == pytest.approx(
        100, 0.02
    )


def test_ctrl_c_comes_when_patience_has_passed_since_the_last_event(rc522, run):
    rc522.patience = 7
    rc522.place(CARD, after=20)
    source = (
        "import time\nt = time.time()\ntry: time.sleep(99)\nfinally: print(round(time.time() - t))"
    )
    assert run(source) == "27\n"


@pytest.mark.slow
def test_a_loop_that_does_nothing_is_stopped_in_real_time(rc522, run):
    rc522.patience = 0.1
    assert run("try:\n    while True:\n        pass\nfinally: print('end')") == "end\n"


def test_another_process_gets_its_real_time(run):
    child = [sys.executable, "-c", "import time; time.sleep(0.1)"]
    assert run(f"import subprocess\nprint(subprocess.call({child}, timeout=60))") == "0\n"


def test_a_question_that_nobody_answers_waits_for_ctrl_c(run):
    assert run("while True: print(input('? ').upper())", "zoë\nb\n") == "? ZOË\n? B\n? "


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("1 / 0", ZeroDivisionError),
        ("print 'old'", SyntaxError),
        ("raise SystemExit(3)", SystemExit),
        ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", ZeroDivisionError),
        ("import time\ntry: time.sleep(9)\nfinally: 1 / 0", ZeroDivisionError),
    ],
)
def test_its_own_exception_reaches_the_test(run, source, error):
    with pytest.raises(error):
        run(source)


def test_a_program_that_swallows_ctrl_c_is_ended_and_named(run):
    with pytest.raises(CompanionError, match="does not stop at Ctrl"):
        run("import time\nwhile True:\n    try: time.sleep(1)\n    except: pass")


def test_nothing_stays_patched_or_running(run):
    def state():
        process = sys.stdin, sys.argv, sys.path, sys.modules["__main__"], sys.gettrace()
        return process, time.sleep, threading.Lock, signal.getsignal(signal.SIGINT)

    before, threads = state(), {*threading.enumerate()}
    run("import gpiozero, signal\nlight = gpiozero.LED(17)\nlight.blink()\nsignal.signal(2, print)")
    assert state() == before and {*threading.enumerate()} <= threads


@pytest.mark.parametrize("again", range(2))
def test_each_run_starts_afresh_and_leaves_its_lights_for_the_test(rc522, run, tmp_path, again):
    imported_light.on()
    assert rc522.led(5)
    (tmp_path / "wiring.py").write_text("import gpiozero\nlight = gpiozero.LED(5)\nprint('wired')")
    for mode in ("BCM", "BOARD"):
        source = f"import RPi.GPIO as G, wiring\nG.setmode(G.{mode})\nwiring.light.toggle()"
        assert (run(source), rc522.led(5)) == ("wired\n", True)


def test_a_tag_on_the_wrong_reader_is_not_met_with_silence(rc522, run):
    rc522.place(CARD)
    with pytest.raises(CompanionError, match="reader=1"):
        run("import mfrc522\nmfrc522.MFRC522(device=1)")


def test_a_missing_program_and_other_hardware_are_named(rc522, run):
    with pytest.raises(CompanionError, match="no program"):
        rc522.run("nowhere.py")
    with pytest.raises(ImportError, match="hardware that the mock does not have"):
        run("import board")


def test_the_later_spi_py_and_lgpio_reach_both_readers(rc522, run):
    rc522.unplug(reader=1)
    source = """import spi, lgpio
for device in [spi.openSPI(device=f"/dev/spidev0.{n}") for n in (0, 1)]:
    print(spi.transfer(device, (0xEE, 0))[1])
    spi.closeSPI(device)
print(lgpio.spi_xfer(lgpio.spi_open(0, 0, 1000000), [0xEE, 0])[1][1])"""
    assert run(source).split() == ["146", "0", "146"]


def test_lgpio_calls_back_and_drives_a_servo(rc522, run):
    rc522.press(27, after=1)
    source = """import lgpio as g, signal
g.gpio_claim_alert(0, 27, g.FALLING_EDGE, g.SET_PULL_UP)
g.callback(0, 27, g.FALLING_EDGE, lambda chip, pin, level, at: g.tx_servo(0, 18, 1500 + level))
signal.pause()"""
    run(source)
    assert (rc522.servo(18), rc522.pwm(18)) == ([1.5], [(50, 7.5)])


def test_the_display_scrolls_goes_dark_and_answers_only_at_its_addresses(rc522):
    from RPLCD.i2c import CharLCD

    lcd = CharLCD("PCF8574", 0x3F, cols=16, rows=2, charmap="A00")
    lcd.create_char(0, [31] * 8)
    lcd.write_string("It is 21°C \x00")
    lcd.cursor_pos = (1, 4)
    lcd.write_string("Tür")
    assert rc522.lcd() == "It is 21°C □\n    Tür"
    lcd.shift_display(-3)
    assert rc522.lcd() == "is 21°C □\n Tür"
    lcd.display_enabled = False
    assert rc522.lcd() == ""
    with pytest.raises(OSError, match="0x27"):
        CharLCD("PCF8574", 0x20)
