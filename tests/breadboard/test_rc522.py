"""Programs in the style of the stock libraries' tutorials, on the `rc522` fixture."""

import subprocess
import sys

import pytest
import RPi.GPIO as GPIO
import spidev
from gpiozero import LED, PWMLED, Button
from mfrc522 import MFRC522, SimpleMFRC522
from pirc522 import RFID

from companion.testing import CompanionError

CARD, STICKER = "DEADBE01", "04A1B2C3D4E5F6"
FACTORY, SECRET = [0xFF] * 6, [1, 2, 3, 4, 5, 6]


def selected(reader):
    """Twice, as a tag that is still awake misses one request."""
    assert not (reader.request()[0] and reader.request()[0])
    error, uid = reader.anticoll()
    assert not error and not reader.select_tag(uid)
    return uid


def test_text_is_written_and_stays_on_its_own_tag(rc522):
    reader = SimpleMFRC522()
    rc522.place(CARD)
    assert reader.write("hello") == (0xDEADBE01CC, "hello")
    rc522.remove()
    rc522.place("DEADBE02")
    assert reader.read()[1] == "\0" * 48
    rc522.remove()
    rc522.place(CARD)
    assert reader.read()[1] == "hello".ljust(48)
    assert rc522.memory(CARD)[128:134] == b"hello "


def test_the_very_first_poll_sees_a_tag_and_the_next_does_not(rc522):
    rc522.place(CARD)
    reader = SimpleMFRC522()
    assert [bool(reader.read_id_no_block()) for _ in range(4)] == [True, False, True, False]


@pytest.mark.parametrize(("key", "opens"), [(SECRET, True), (FACTORY, False)])
def test_only_the_right_key_opens_a_sector(rc522, key, opens):
    rc522.place(CARD, key=bytes(SECRET))
    reader = MFRC522()
    reader.MFRC522_Request(reader.PICC_REQIDL)
    _, uid = reader.MFRC522_Anticoll()
    assert reader.MFRC522_SelectTag(uid) == 8
    assert (reader.MFRC522_Auth(reader.PICC_AUTHENT1A, 8, key, uid) == reader.MI_OK) == opens
    assert reader.MFRC522_Read(8) == ([0] * 16 if opens else None)


def test_a_key_that_is_written_replaces_the_old_one_in_that_sector_alone(rc522):
    rc522.place(CARD)
    reader = RFID()
    assert not reader.card_auth(reader.auth_a, 7, FACTORY, uid := selected(reader))
    assert not reader.write(7, [*SECRET, 0xFF, 7, 0x80, 0x69, *FACTORY])
    assert reader.read(7)[1][:6] == [0] * 6
    assert not reader.card_auth(reader.auth_a, 8, FACTORY, uid)
    assert reader.card_auth(reader.auth_a, 4, FACTORY, uid)
    assert not reader.card_auth(reader.auth_a, 4, SECRET, selected(reader))
    assert not reader.card_auth(reader.auth_b, 4, FACTORY, uid)


@pytest.mark.parametrize("block", [0, 4])
def test_the_first_block_and_other_sectors_cannot_be_written(rc522, block):
    rc522.place(CARD)
    before, reader = bytes(rc522.memory(CARD)), RFID()
    assert not reader.card_auth(reader.auth_a, 1, FACTORY, selected(reader))
    assert reader.write(block, [7] * 16)
    assert rc522.memory(CARD) == before


def test_a_tag_that_left_has_forgotten_the_key_and_the_cipher_makes_the_reader_deaf(rc522):
    rc522.place(CARD)
    reader = RFID()
    reader.card_auth(reader.auth_a, 8, FACTORY, selected(reader))
    rc522.remove()
    rc522.place(CARD)
    assert reader.read(8)[0] and reader.request()[0]
    reader.stop_crypto()
    selected(reader)
    assert reader.read(8)[0]


def test_the_interrupt_ends_a_wait_and_a_sticker_has_pages(rc522):
    reader = RFID()
    rc522.place(STICKER, after=0.05)
    reader.wait_for_tag()
    assert reader.read_id(as_number=True) == int(STICKER, 16)

    def send(*frame):
        return reader.card_write(reader.mode_transrec, [*frame, *reader.calculate_crc(frame)])

    send(0x95, 0x70, 0xC3, 0xD4, 0xE5, 0xF6, 0x04)
    assert send(0xA2, 5, 1, 2, 3, 4) == (False, [0x0A], 4)
    assert reader.read(4) == (False, [0] * 4 + [1, 2, 3, 4] + [0] * 8)
    assert bytes(reader.read(0)[1][:9]).hex() == "04a1b29fc3d4e5f604"
    assert send(0xA2, 0, 1, 2, 3, 4) == (False, [0x00], 4)


@pytest.mark.parametrize(("uid", "bad_page", "bad_crc"), [(STICKER, 0, 1), (CARD, 4, 5)])
def test_a_bad_page_or_crc_is_refused_with_the_tags_own_code(rc522, uid, bad_page, bad_crc):
    reader = RFID()
    rc522.place(uid)
    for frame, code in [
        ([0x30, 45, *reader.calculate_crc([0x30, 45])], bad_page),
        ([0x30, 4, 0, 0], bad_crc),
    ]:
        selected(reader)
        if uid == STICKER:
            reader.read(0)
        assert reader.card_write(reader.mode_transrec, frame) == (False, [code], 4)


def test_a_stock_driver_reads_and_writes_a_sticker_once_it_has_read_page_0(rc522):
    reader = RFID()
    rc522.place(STICKER)
    selected(reader)
    assert reader.read(4)[0]
    selected(reader)
    assert not reader.read(0)[0] and not reader.write(4, range(1, 17))
    assert reader.read(4) == (False, [1, 2, 3, 4] + [0] * 12)
    assert reader.write(0, range(16))


def test_a_driver_of_ones_own_has_all_of_spidev(rc522):
    with spidev.SpiDev() as spi:
        spi.open(0, 0)
        spi.max_speed_hz, spi.bits_per_word, spi.no_cs = 1_000_000, 8, False
        spi.writebytes([0x58, 0x42])  # The timer's reload value.
        assert spi.xfer3([0xD8, 0], 500_000)[1] == 0x42
        spi.lsbfirst = True
        assert spi.xfer2([0xD8, 0]) == spi.readbytes(2) == [0, 0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda rc522: rc522.remove(), "no tag"),
        (lambda rc522: rc522.place("0BADCAFE"), "collide"),
        (lambda rc522: rc522.miss(100), "missed"),
        (lambda rc522: rc522.garble(100), "garbled"),
        (lambda rc522: rc522.unplug(), "unplugged"),
        (lambda rc522: rc522.brown_out(), "lost its settings"),
    ],
)
def test_a_read_that_would_never_end_fails_with_its_cause(rc522, fault, cause):
    reader, rc522.patience = SimpleMFRC522(), 0
    rc522.place(CARD)
    fault(rc522)
    with pytest.raises(CompanionError, match=cause):
        reader.read()


def test_a_program_that_swallows_errors_is_stopped_too(rc522):
    reader, rc522.patience = SimpleMFRC522(), 0
    with pytest.raises(SystemExit, match="no tag"):
        while True:
            try:
                reader.read()
            except Exception:
                continue


def test_a_ghost_is_heard_once(rc522):
    reader = SimpleMFRC522()
    rc522.ghost(CARD)
    assert [reader.read_id_no_block(), reader.read_id_no_block()] == [0xDEADBE01CC, None]


@pytest.mark.parametrize("again", range(2))
def test_gpiozero_has_buttons_and_lights_that_are_free_in_the_next_test(rc522, again):
    button, light, dimmed = Button(27), LED(17), PWMLED(18)
    button.when_pressed, button.when_released, dimmed.value = light.on, light.off, 0.3
    rc522.press(27)
    assert rc522.led("BOARD11") and rc522.led(18)
    rc522.release(27)
    assert (rc522.led(17), rc522.flashes(17)) == (False, 1)


@pytest.mark.parametrize(("pull", "edge", "level"), [("UP", "FALLING", 0), ("DOWN", "RISING", 1)])
def test_rpi_gpio_sees_a_button_wired_either_way(rc522, pull, edge, level):
    GPIO.setwarnings(False)
    GPIO.setmode(GPIO.BOARD if level else GPIO.BCM)
    button, light = (13, 11) if level else (27, 17)
    GPIO.setup(button, GPIO.IN, pull_up_down=getattr(GPIO, f"PUD_{pull}"))
    GPIO.setup([light], GPIO.OUT, initial=GPIO.LOW)
    GPIO.add_event_detect(button, getattr(GPIO, edge), lambda _: GPIO.output(light, GPIO.HIGH))
    assert (GPIO.input(button), rc522.led(17)) == (1 - level, False)
    rc522.press(27)
    assert (GPIO.input(button), rc522.led(17)) == (level, True)
    assert [GPIO.event_detected(button) for _ in range(2)] == [True, False]
    GPIO.cleanup(light)
    assert not rc522.led(17)
    rc522.patience = 0
    with pytest.raises(CompanionError, match="nothing presses"):
        GPIO.wait_for_edge(button, GPIO.BOTH)


@pytest.mark.parametrize("again", range(2))
def test_an_output_starts_dark_whatever_the_pin_was_before(rc522, again):
    GPIO.setmode(GPIO.BCM)
    GPIO.setup(17, GPIO.IN, GPIO.PUD_UP)
    GPIO.setup([17, 27], GPIO.OUT)
    assert not rc522.led(17) and not rc522.led(27)
    GPIO.output([17, 27], GPIO.HIGH)
    GPIO.cleanup()
    assert (rc522.flashes(17), rc522.flashes(27), rc522.led(17)) == (1, 1, False)


def test_rpi_gpio_has_its_rarer_names(rc522):
    exec("from RPi.GPIO import *\nsetmode(BCM)\nsetup(17, OUT)\nsetup(27, IN)", {})
    assert [*map(GPIO.gpio_function, (17, 27))] == [GPIO.OUT, GPIO.IN]
    assert GPIO.RPI_INFO["P1_REVISION"] == 3
    GPIO.add_event_detect(gpio=27, edge=GPIO.BOTH)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda rc522: rc522.place(956397650381), "the number that SimpleMFRC522 prints"),
        (lambda rc522: rc522.place(CARD, reader=2), "1 for CE1"),
        (lambda rc522: rc522.place([1, 2, 3, 4]), "written in hex"),
        (lambda rc522: rc522.place("typed:1"), "written in hex"),
        (lambda rc522: rc522.place("DEAD"), "not a UID"),
        (lambda rc522: rc522.place("00" * 10), "4 or 7 bytes"),
        (lambda rc522: rc522.place(CARD, key=b"short"), "6 bytes"),
        (lambda rc522: rc522.place(CARD, text="x" * 49), "48 ASCII"),
        (lambda rc522: rc522.place(STICKER, text="x"), "4-byte"),
        (lambda rc522: rc522.remove(after=-1), "seconds"),
        (lambda rc522: rc522.press(99), "no free pin"),
        (lambda rc522: rc522.led(8), "no free pin"),
    ],
)
def test_a_slip_is_named(rc522, slip, cause):
    with pytest.raises(CompanionError, match=cause):
        slip(rc522)


APP = """
import RPi.GPIO as GPIO
from mfrc522 import SimpleMFRC522
GPIO.setmode(GPIO.BCM)
GPIO.setup(17, GPIO.OUT)
reader = SimpleMFRC522()
def main():
    try:
        GPIO.output(17, reader.read()[1].strip() == "yes")
    finally:
        GPIO.cleanup()
"""
TWO_TESTS = """
import pytest
@pytest.mark.parametrize("again", range(2))
def test_it(rc522, again):
    {}
    assert not any(rc522.memory("DEADBE01")[128:176])
    rc522.place("DEADBE01", text="yes")
    app.main()
    assert rc522.flashes(17) == 1
    rc522.brown_out()
"""
UNTOUCHED = """
import sys, gpiozero
def test_nothing_is_left():
    assert not {"RPi", "RPi.GPIO", "spidev", "mfrc522", "lock.app"} & {*sys.modules}
    assert gpiozero.Device.pin_factory is None
    assert not [finder for finder in sys.meta_path if "companion.sim" in repr(finder)]
"""


@pytest.mark.slow
def test_a_program_that_sets_up_as_it_is_imported_works_from_anywhere(tmp_path):
    (tmp_path / "lock").mkdir()
    files = {
        "lock/__init__.py": "",
        "lock/app.py": APP,
        "test_a_top.py": "from lock import app" + TWO_TESTS.format(""),
        "test_b_inside.py": TWO_TESTS.format("from lock import app"),
        "test_c_top.py": "import lock.app as app" + TWO_TESTS.format(""),
        "test_d_other.py": UNTOUCHED,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "-p", "no:xdist"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "7 passed" in done.stdout, done.stdout


def test_the_command_takes_tags_and_the_scripts_own_input_from_one_keyboard(tmp_path):
    (tmp_path / "mine.py").write_text(
        f"{APP}\nimport sys\nreader.write(input())\nmain()\nprint(sys.argv[1:])\n1 / 0"
    )
    command = [sys.executable, "-m", "companion", "mock", tmp_path / "mine.py", "--loud"]
    done = subprocess.run(command, input="/oops\nyes\n/1\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "['--loud']\n")
    assert "'oops' is not a UID" in done.stderr.rpartition("Ctrl-C stops")[2]
    assert "[GPIO 17 is on]" in done.stderr
    assert "ZeroDivisionError" in done.stderr and "runpy" not in done.stderr
