"""`companion mock`, typed at through a pipe."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
PROGRAMS = Path(__file__).parent / "programs"
READ = "from mfrc522 import SimpleMFRC522\nprint(repr(SimpleMFRC522().read()[1][:3]))"


@pytest.fixture
def mock(tmp_path):
    def mock(source, typed="", *flags):
        (tmp_path / "mine.py").write_text(source)
        command = [sys.executable, "-m", "companion", "mock", "--data", tmp_path, *flags, "mine.py"]
        return subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True)

    return mock


def test_tags_remember_until_they_are_wiped(mock):
    mock((PROGRAMS / "write_once.py").read_text(), "Ana\n/1\n")
    assert mock(READ, "/956397650380\n").stdout == "'Ana'\n"
    assert mock(READ, "/1\n", "--wipe").stdout == repr("\0" * 3) + "\n"
    assert mock(READ, "/text 1 Cy\n/wipe\n/text 2 Bo\n/2\n").stdout == "'Bo '\n"


def test_a_thread_that_outlives_the_script_still_has_the_reader(mock):
    source = f"import threading\nthreading.Timer(0.1, exec, [{READ!r}, {{}}]).start()"
    assert mock(source, "/text 1 Ana\n/1\n").stdout == "'Ana'\n"


def test_it_shows_the_display_and_the_servo_but_not_the_drivers_pin(mock):
    source = """import RPi.GPIO as GPIO, mfrc522, RPLCD.i2c, time
GPIO.setmode(GPIO.BCM)
GPIO.setup(27, GPIO.IN, GPIO.PUD_UP)
GPIO.setup(18, GPIO.OUT)
chip = mfrc522.MFRC522(device=1)
while chip.MFRC522_Request(chip.PICC_REQIDL)[0] != chip.MI_OK: pass
RPLCD.i2c.CharLCD("PCF8574", 0x27).write_string(f"Switch: {GPIO.input(27)}")
GPIO.PWM(18, 50).start(7.5)"""
    said = mock(source, "/hold 27\n/ce1 1\n").stderr
    assert "[LCD |Switch: 0       |]" in said and "a second reader, on CE1" in said
    assert "[GPIO 18 is on for 7.5% at 50 Hz: a servo's pulse of 1.5 ms]" in said
    assert "GPIO 15" not in said


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("import Adafruit_DHT", "hardware that the mock does not have"),
        ("import sys; sys.modules['mfrc522'] = None; import mfrc522", "install --no-deps mfrc522"),
    ],
)
def test_a_missing_module_gets_a_plain_message(mock, source, advice):
    done = mock(source)
    assert (done.returncode, advice in done.stderr, "Traceback" in done.stderr) == (2, True, False)
