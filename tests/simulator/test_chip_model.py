"""The model's own strictness, and two drivers that we did not write running on it."""

from importlib import import_module

import pytest

from companion.core.clock import SimulatedClock
from companion.portable import registers as reg
from companion.portable.iso14443 import GUARD_US, REST_US, crc_a
from companion.simulator.chip.board import Board
from companion.simulator.chip.stand_ins import standing_in
from companion.simulator.world import World

STICKER = "0419EEB2757181"


class Probe:
    """One chip on CE0, worked register by register."""

    def __init__(self):
        self.world = World()
        self.world.put(STICKER, "slot")
        self.clock = SimulatedClock()
        self.board = Board(self.world, self.clock, {"slot": 8})

    def transfer(self, *frame):
        self.board.drive(8, False)
        return self.board.transfer(0, frame, 1_000_000)

    def write(self, register, *values):
        self.transfer(register << 1, *values)

    def read(self, register):
        return self.transfer(reg.READ | register << 1, 0)[1]

    def power_tags(self, off_us=REST_US, on_us=GUARD_US):
        self.write(reg.TX_ASK, reg.FULL_ASK)
        self.write(reg.TX_CONTROL, reg.FIELD_OFF)
        self.clock.now += off_us
        self.write(reg.TX_CONTROL, reg.FIELD_ON)
        self.clock.now += on_us

    def send(self, text, wait_us=2_000):
        frame = bytes.fromhex(text)
        self.write(reg.COM_IRQ, reg.ALL_IRQS)
        self.write(reg.FIFO_DATA, *frame)
        self.write(reg.COMMAND, reg.TRANSCEIVE)
        self.write(reg.BIT_FRAMING, reg.START_SEND | (7 if len(frame) == 1 else 0))
        self.clock.now += wait_us
        reply = [self.read(reg.FIFO_DATA) for _ in range(self.read(reg.FIFO_LEVEL))]
        return bytes(reply).hex().upper()

    def stock_driver(self, package, name):
        with standing_in(self.board):
            driver = getattr(import_module(package), name)()
        self.clock.now += GUARD_US
        return driver


@pytest.fixture
def probe():
    return Probe()


@pytest.mark.parametrize(("data", "crc"), [("0000", "a01e"), ("1234", "26cf"), ("04", "da17")])
def test_crc_a(data, crc):
    assert crc_a(bytes.fromhex(data)).hex() == crc


def test_a_tag_is_selected_halted_and_woken(probe):
    probe.power_tags()
    assert probe.send("26") == "4400"
    assert probe.send("9320") == "880419EE7B"
    assert probe.send("9370880419EE7B53DC") == "04DA17"
    assert probe.send("9520") == "B275718137"
    assert probe.send("9570B27571813763F7") == "00FE51"
    assert probe.send("500057CD") == ""
    assert [probe.send(request) for request in ("26", "26", "52")] == ["", "", "4400"]


def test_a_select_with_a_wrong_crc_sends_the_tag_back(probe):
    probe.power_tags()
    frames = ("26", "9370880419EE7B0000", "9320", "26")
    assert [probe.send(frame) for frame in frames] == ["4400", "", "", "4400"]


def test_a_tag_is_deaf_before_its_guard_time(probe):
    probe.power_tags(on_us=GUARD_US - 500)
    assert [probe.send("26"), probe.send("26")] == ["", "4400"]


@pytest.mark.parametrize(("off_us", "reply"), [(REST_US, "4400"), (REST_US - 500, "")])
def test_a_tag_forgets_only_after_a_full_rest(probe, off_us, reply):
    probe.power_tags()
    probe.send("26")
    probe.power_tags(off_us)
    assert probe.send("26") == reply


def test_a_tag_needs_full_modulation(probe):
    probe.power_tags()
    probe.write(reg.TX_ASK, 0)
    assert probe.send("26") == ""


def test_a_reply_takes_its_time(probe):
    probe.power_tags()
    assert probe.send("26", wait_us=250) == ""
    probe.clock.now += 100
    assert probe.read(reg.FIFO_LEVEL) == 2


def test_the_timer_runs_out_only_in_silence(probe):
    probe.power_tags()
    probe.write(reg.TIMER_MODE, reg.TIMER_AUTO)
    probe.write(reg.PRESCALER, 0xA9)
    probe.write(reg.RELOAD_LOW, 0x27)
    probe.send("26")
    assert probe.read(reg.COM_IRQ) == reg.TX_IRQ | reg.RX_IRQ
    probe.send("26", wait_us=950)
    assert probe.read(reg.COM_IRQ) == reg.TX_IRQ
    probe.clock.now += 100
    assert probe.read(reg.COM_IRQ) == reg.TX_IRQ | reg.TIMER_IRQ


def test_a_collision_gives_its_first_bit(probe):
    probe.world.put("0419EAB2757181", "slot")
    probe.power_tags()
    probe.send("26")
    assert probe.read(reg.ERROR) == 0
    probe.send("9320")
    assert (probe.read(reg.ERROR), probe.read(reg.COLL)) == (reg.COLLISION, 27)


def test_hardware_crc_is_added_and_taken_off(probe):
    probe.power_tags()
    probe.send("26")
    probe.write(reg.TX_MODE, reg.HARDWARE_CRC)
    probe.write(reg.RX_MODE, reg.HARDWARE_CRC)
    assert probe.send("9370880419EE7B") == "04"


def test_the_fifo_overflows_at_64_bytes(probe):
    probe.write(reg.FIFO_DATA, *range(65))
    assert (probe.read(reg.FIFO_LEVEL), probe.read(reg.ERROR)) == (64, reg.OVERFLOW)


def test_a_power_cycle_restores_the_reset_values(probe):
    probe.power_tags()
    probe.world.spots["slot"].brown_out()
    assert (probe.read(reg.TX_ASK), probe.read(reg.TX_CONTROL)) == (0, reg.FIELD_OFF)


def test_a_chip_is_dead_while_rst_is_low_and_wakes_as_new(probe):
    chip = probe.board.chips["slot"]
    probe.power_tags()
    chip.set_reset(True)
    assert chip.antenna.on
    chip.set_reset(False)
    probe.write(reg.TX_CONTROL, reg.FIELD_ON)
    assert (probe.read(reg.VERSION), chip.antenna.on) == (0, False)
    chip.set_reset(True)
    assert (probe.read(reg.VERSION), probe.read(reg.TX_ASK)) == (0x92, 0)


def stock_mfrc522_poll(driver):
    if driver.MFRC522_Request(driver.PICC_REQIDL)[0] != driver.MI_OK:
        return None
    return bytes(driver.MFRC522_Anticoll()[1][:4]).hex().upper()


def test_stock_mfrc522_flickers_and_cuts_a_long_uid_short(probe):
    driver = probe.stock_driver("mfrc522", "MFRC522")
    assert [stock_mfrc522_poll(driver) for _ in range(4)] == ["880419EE", None] * 2


def test_stock_mfrc522_spins_through_an_empty_poll(probe):
    probe.world.lift(STICKER)
    driver = probe.stock_driver("mfrc522", "MFRC522")
    before = probe.board.transfers
    assert stock_mfrc522_poll(driver) is None
    assert probe.board.transfers - before == 2013


def test_stock_pi_rc522_reads_a_long_uid_and_flickers(probe):
    driver = probe.stock_driver("pirc522", "RFID")
    assert [driver.read_id(as_number=True) for _ in range(4)] == [int(STICKER, 16), None] * 2
