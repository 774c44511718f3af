"""The real child process, with stand-in libraries, and each way in which it cannot start."""

import errno
import os
import signal
import subprocess
import sys
from queue import Queue

import pytest
from gpiozero import LED, Device

from companion.core.clock import MonotonicClock, SimulatedClock
from companion.core.errors import CompanionError
from companion.devices import gpio, pi
from companion.devices.buttons import Buttons
from companion.devices.pi import PiBackend
from companion.devices.spi_readers import SpiReaders
from companion.devices.table_file import TableFile
from companion.sensing.signals import Button, Poll, WiredPress
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, SpiDev, standing_in
from companion.simulator.world import World
from tests.devices.pretend_pi import SELECT_PINS, STICKER, become_a_pi

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX"),
]

TABLE = TableFile("spi", SELECT_PINS, {Button.BELL: 17})
PATIENCE = 30


@pytest.fixture(autouse=True)
def mock_pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)


@pytest.fixture
def child_pid(tmp_path, monkeypatch):
    become_a_pi(tmp_path, monkeypatch)
    return lambda: int((tmp_path / "pid").read_text())


@pytest.fixture
def running(child_pid):
    backend, queue = PiBackend(TABLE), Queue()
    backend.start(queue.put)
    yield backend, (queue.get(timeout=PATIENCE) for _ in range(3000))
    backend.close()


def favours(reader, signals):
    """Whether `reader` comes to have every second poll."""
    return any(
        [next(signals).reader for _ in range(12)].count(reader) == 6 for _ in range(PATIENCE)
    )


def test_polls_and_presses_arrive_until_it_is_closed(running, child_pid):
    backend, signals = running
    polls = [next(signals) for _ in range(6)]
    assert [poll.uid or poll.status for poll in polls] == ["empty", STICKER, "empty"] * 2
    before = MonotonicClock().now
    Device.pin_factory.pin(17).drive_low()
    press = next(signal for signal in signals if not isinstance(signal, Poll))
    assert press.button is Button.BELL
    assert polls[-1].at <= before <= press.at <= MonotonicClock().now
    backend.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child_pid(), 0)
    assert not LED(17).closed


@pytest.mark.parametrize("blow", ["SIGKILL", "SIGSTOP"])
def test_a_dead_or_hung_child_is_replaced_with_faults_meanwhile(
    running, child_pid, monkeypatch, blow
):
    monkeypatch.setattr(pi, "_SILENCE_LIMIT", 1.0)
    monkeypatch.setattr(pi, "_EXIT_LIMIT", 0.1)
    backend, signals = running
    backend.expect(frozenset({"slot"}))
    assert favours("slot", signals)
    first = child_pid()
    os.kill(first, getattr(signal, blow))
    faults = (poll.reader for poll in signals if poll.status == "fault")
    assert [next(faults) for _ in SELECT_PINS] == list(SELECT_PINS)
    assert any(poll.uid == STICKER for poll in signals)
    assert child_pid() != first
    assert favours("slot", signals)


def test_the_child_dies_with_its_parent(child_pid):
    program = (
        "import os\n"
        "from companion.devices.pi import PiBackend, TableFile\n"
        "PiBackend(TableFile('spi', {'slot': 5})).start(lambda poll: None)\n"
        "os.kill(os.getpid(), 9)\n"
    )
    # The child shares these pipes, so they close only once it has gone too.
    parent = subprocess.run(
        [sys.executable, "-c", program],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (parent.returncode, parent.stderr) == (-9, b"")


def test_the_childs_reason_for_not_starting_reaches_the_caller(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['spidev'] = None")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CompanionError, match="apt install python3-spidev"):
        PiBackend(TABLE).start(print)


@pytest.fixture
def board():
    board = Board(World(), SimulatedClock(), SELECT_PINS)
    with standing_in(board):
        yield board


@pytest.mark.parametrize(
    ("module", "advice"),
    [("mfrc522", "pip install --no-deps mfrc522"), ("RPi.GPIO", "apt install python3-rpi-lgpio")],
)
def test_a_missing_library_is_named(board, module, advice):
    sys.modules[module] = None
    with pytest.raises(CompanionError, match=advice):
        SpiReaders(TABLE)


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (errno.ENOENT, "SPI is turned off.*raspi-config"),
        (errno.EACCES, r"No permission to use /dev/spidev0.0.*adduser \$USER spi"),
        (errno.EBUSY, "Close any other program"),
    ],
)
def test_a_bus_that_will_not_open_is_explained(board, monkeypatch, code, advice):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(SpiDev, "open", refuse)
    with pytest.raises(CompanionError, match=advice):
        SpiReaders(TABLE)


@pytest.mark.parametrize(("model", "said"), [(b"Raspberry Pi 5\0", False), (b"Laptop\0", True)])
def test_pins_that_will_not_open_say_if_this_is_no_pi(board, monkeypatch, tmp_path, model, said):
    monkeypatch.setattr(gpio, "MODEL_FILE", tmp_path / "model")
    gpio.MODEL_FILE.write_bytes(model)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "nonesuch")
    with pytest.raises(CompanionError, match=r"GPIO pins cannot be opened.*nonesuch") as caught:
        SpiReaders(TABLE)
    assert ("not a Raspberry Pi" in str(caught.value)) is said


def test_a_busy_pin_is_named_and_the_others_are_let_go(board):
    pins = BoardPins(board)
    with LED(12, pin_factory=pins), pytest.raises(CompanionError, match=r"GPIO 12.*liana-2.*busy"):
        SpiReaders(TABLE, pins)
    assert board.transfers == 0
    assert list(SpiReaders(TABLE, pins).readers) == list(SELECT_PINS)


def test_a_pi_5s_gpiochip_is_found_by_its_driver(tmp_path, monkeypatch):
    monkeypatch.setattr(gpio, "GPIO_CHIPS", tmp_path)
    for number, driver in [(0, "brcmstb-gpio"), (15, "pinctrl-rp1")]:
        chip = tmp_path / f"device-{number}" / f"gpiochip{number}"
        chip.mkdir(parents=True)
        (chip.parent / "driver").symlink_to(tmp_path / driver)
        (tmp_path / chip.name).symlink_to(chip)
    assert gpio.pi_5_gpio_chip() == 15


def test_late_callbacks_and_missed_levels_still_give_one_press(board):
    pins, presses = BoardPins(board), []
    late_clock = SimulatedClock()
    buttons = Buttons({Button.OK: 4}, late_clock, presses.append, pins)
    # The contact has opened again before the first edge's level is read: that was a spike.
    for ticks, level in [(7.0, 1), (7.001, 0), (7.002, 1)]:
        pins.pin(4).when_changed(ticks, level)
        late_clock.now += 100_000
    buttons.close()
    assert presses == [WiredPress(100_000, Button.OK)]


def test_importing_the_back_end_imports_no_hardware_library():
    program = (
        "import sys, companion.devices.pi, companion.devices.poller\n"
        "import companion.simulator.backends.mock\n"
        "print(sorted({'gpiozero', 'lgpio', 'mfrc522', 'RPi', 'spidev'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
