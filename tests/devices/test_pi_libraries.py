"""What a Pi's libraries do. This runs on our stand-ins, and the pins rig runs it on the real ones.

A reader's select is on CE0, and its RST on GPIO 25.
"""

import os
from contextlib import ExitStack, closing
from importlib import import_module

import pytest
from gpiozero import InputDevice, OutputDevice
from gpiozero.exc import PinSetInput

from companion.core.clock import MonotonicClock
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import BoardPins, standing_in
from companion.simulator.world import World

READ_VERSION, VERSION = (0xEE, 0), [0, 0x92]


@pytest.fixture
def pins():
    with ExitStack() as stack:
        if "FAKE_PI" in os.environ:
            factory = import_module("gpiozero.pins.lgpio").LGPIOFactory()
        else:
            factory = BoardPins(Board(World(), MonotonicClock(), {"slot": 8}, reset_pin=25))
            stack.enter_context(standing_in(factory.board))
        yield stack.enter_context(closing(factory))


@pytest.fixture
def gpio(pins):
    module = import_module("RPi.GPIO")
    yield module
    module.cleanup()


@pytest.fixture
def spi(pins):
    with closing(import_module("spidev").SpiDev()) as device:
        device.open(0, 0)
        device.mode, device.max_speed_hz = 0, 1_000_000
        yield device


@pytest.fixture
def awake(pins):
    with OutputDevice(25, initial_value=True, pin_factory=pins):
        yield


def test_xfer2_overwrites_a_list_with_the_reply(spi, awake):
    frame = list(READ_VERSION)
    assert spi.xfer2(frame) is frame
    assert frame == VERSION


def test_xfer2_answers_a_tuple_with_a_tuple_and_bytes_with_a_list(spi, awake):
    assert spi.xfer2(READ_VERSION) == tuple(VERSION)
    for frame in (bytes(READ_VERSION), bytearray(READ_VERSION)):
        assert (spi.xfer2(frame), tuple(frame)) == (VERSION, READ_VERSION)


def test_xfer2_cuts_each_number_to_a_byte(spi, awake):
    assert spi.xfer2([0x1EE, -256]) == VERSION


@pytest.mark.parametrize(
    ("frame", "error"),
    [([], TypeError), ([1.0], TypeError), ("ab", TypeError), ([0] * 4097, OverflowError)],
)
def test_xfer2_refuses_what_is_no_frame(spi, frame, error):
    with pytest.raises(error):
        spi.xfer2(frame)


@pytest.mark.parametrize(("setting", "value"), [("mode", 3), ("max_speed_hz", 125_000_000)])
def test_the_chip_is_deaf_to_a_bus_that_is_set_wrongly(spi, awake, setting, value):
    setattr(spi, setting, value)
    assert spi.xfer2(list(READ_VERSION)) == [0, 0]


@pytest.mark.parametrize(
    ("setting", "value", "error"),
    [("mode", 4, TypeError), ("max_speed_hz", 1e6, TypeError), ("speed", 1, AttributeError)],
)
def test_a_bad_setting_is_refused(spi, setting, value, error):
    with pytest.raises(error):
        setattr(spi, setting, value)


def test_a_closed_bus_can_only_be_closed_again_or_opened(spi):
    spi.close()
    spi.close()
    with pytest.raises(OSError, match="Bad file"):
        spi.xfer2([0])
    with pytest.raises(OSError, match="Bad file"):
        spi.max_speed_hz = 500_000
    with pytest.raises(FileNotFoundError):
        spi.open(0, 2)


@pytest.mark.parametrize(("mode", "channel"), [("BOARD", 22), ("BCM", 25)])
def test_a_channel_is_read_by_the_numbering_mode(gpio, spi, mode, channel):
    gpio.setmode(getattr(gpio, mode))
    gpio.setup(channel, gpio.OUT)
    for level, reply in [(0, [0, 0]), (1, VERSION)]:
        gpio.output(channel, level)
        assert spi.xfer2(list(READ_VERSION)) == reply


def test_there_is_one_numbering_mode_from_setmode_to_cleanup(gpio):
    assert gpio.getmode() is None
    with pytest.raises(RuntimeError):
        gpio.setup(22, gpio.OUT)
    gpio.setmode(gpio.BOARD)
    gpio.setup(22, gpio.OUT)
    assert gpio.getmode() == gpio.BOARD
    with pytest.raises(ValueError):
        gpio.setmode(gpio.BCM)
    with pytest.raises(ValueError):
        gpio.setup(1, gpio.OUT)  # 3.3 V
    gpio.cleanup()
    assert gpio.getmode() is None


def test_a_channel_does_only_what_it_was_set_up_for(gpio):
    gpio.setmode(gpio.BCM)
    gpio.setup(17, gpio.IN, pull_up_down=gpio.PUD_UP)
    gpio.setup(5, gpio.OUT)
    for misuse, channel, value in [
        (gpio.output, 6, 1),
        (gpio.output, 17, 1),
        (gpio.add_event_detect, 5, gpio.FALLING),
    ]:
        with pytest.raises(RuntimeError):
            misuse(channel, value)
    with pytest.raises(ValueError):
        gpio.setup(6, gpio.OUT, pull_up_down=gpio.PUD_UP)


@pytest.mark.parametrize("select", [7, 8])
def test_the_kernels_selects_cannot_be_claimed(pins, gpio, select):
    gpio.setmode(gpio.BCM)
    gpio.setup(5, gpio.OUT)
    with pytest.raises(Exception, match="GPIO busy"):
        gpio.setup(select, gpio.IN)
    with pytest.raises(Exception, match="GPIO busy"):
        OutputDevice(select, pin_factory=pins)


def test_an_input_cannot_be_written(pins):
    with InputDevice(17, pull_up=True, pin_factory=pins) as button:
        assert button.pin.state
        with pytest.raises(PinSetInput):
            button.pin.state = False
