import re
from pathlib import Path

import pytest

from companion.core.errors import CompanionError
from companion.devices.table_file import TableFile, default_table_path, load_table_file
from companion.sensing.signals import Button

SPI = 'wiring = "spi"\n'
SLOT = "[select_pins]\nslot = 5\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "table.toml"
        path.write_bytes(text.encode(encoding))
        return load_table_file(path)

    return load


def test_the_wiring_alone_means_one_reader_on_the_usual_select(load):
    assert load(SPI) == TableFile("spi", {"slot": 8})
    assert load('wiring = "hub"').select_pins == {"slot": 17}


def test_every_setting(load):
    table = load(
        'wiring = "hub"\ngain_db = 43\nspi_speed_hz = 500_000\nsecond_bus = ["liana-2"]\n'
        'hub_port = "COM3"\nreset_pin = 22\n'
        "[select_pins]\nliana-2 = 8\nslot = 0\n[button_pins]\nbell = 28"
    )
    assert table == TableFile(
        "hub", {"slot": 0, "liana-2": 8}, {Button.BELL: 28}, 43, 500_000, {"liana-2"}, "COM3", 22
    )
    assert table.readers == ("slot", "liana-2")


@pytest.mark.parametrize(
    ("lines", "pads"),
    [
        ("liana-7 = 6", ()),
        ("liana-7 = 6\nliana-9 = 12", ("liana-7", "liana-9")),
        ("pad-right = 6", ("slot", "pad-right")),
        ("pad-left = 6", ("pad-left", "slot")),
        ("pad-right = 6\npad-left = 12\nliana-7 = 13\nliana-9 = 16", ("pad-left", "pad-right")),
        ('liana-1 = 6\n[Pads]\nRight = "slot"\nleft = " Liana-1"', ("liana-1", "slot")),
    ],
)
def test_which_readers_are_the_pads(load, lines, pads):
    assert load(SPI + SLOT + lines).order_pads == pads


def test_lights_have_two_pins(load):
    assert load(SPI + "[Light_Pins]\nCLOCK = 21\ndata = 20").light_pins == {"data": 20, "clock": 21}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SPI + "[light_pins]\ndata = 20", "clock: missing. Add a line such as clock = 21"),
        ('wiring = "hub"\n[light_pins]', "data: missing. Add a line such as data = 15"),
        (SPI + "data = 20", r"Move it under \[light_pins"),
        (SPI + "[light_pins]\ndata = 20\nclock = 20", "also used by light_pins.data"),
        (SPI + "[light_pins]\ndata = 10\nclock = 11", "reserved as the SPI bus's MOSI"),
        (SPI + "[light_pins]\ndata = 38\nclock = 40", "not a position on the header"),
        (
            f'{SPI}second_bus = ["slot"]\n{SLOT}[light_pins]\ndata = 20\nclock = 21',
            "reserved as the second SPI bus's MOSI",
        ),
        ('wiring = "pcsc"\n[light_pins]\ndata = 20', "light_pins: has no use"),
    ],
)
def test_lights_that_cannot_work_are_refused(load, text, complaint):
    with pytest.raises(CompanionError, match=complaint):
        load(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(load, encoding):
    text = ' Wiring\u00a0=\u3000" SPI "\r\n[ Select_Pins ]\r\n\t"Slot " = 5\u200b\r\nLIANA-1=6'
    assert load(text, encoding) == TableFile("spi", {"slot": 5, "liana-1": 6})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "wiring: missing"),
        ('wiring = "spy"', "wiring: 'spy' is not known. Did you mean 'spi'?"),
        ('wiring = "USB"', 'Write "keyboard" for a reader that types, "pcsc" for'),
        ("wiring = 3", "wiring: 3 is not known. Choose from: simulated, spi, hub, keyboard"),
        ('wirring = "spi"', "wirring: unknown key. Did you mean 'wiring'?"),
        (SPI + 'WIRING = "hub"', "wiring: given twice"),
        ("\nwiring = spi", ":2: 'wiring = spi' cannot be read"),
        (SPI + SLOT + "slot = 6", ":4: 'slot = 6' cannot be read"),
        (SPI + "a = " + "[" * 5000, "cannot be read"),
        (SPI + "gain_db = " + "9" * 5000, "cannot be read"),
        (SPI + "gain_db = 0x" + "F" * 5000, "gain_db: that number is not allowed"),
        (SPI + "gain_db = 40", "gain_db: 40 is not allowed. Write one of 18, 23, 33"),
        (SPI + "spi_speed_hz = 1e6", "spi_speed_hz: 1000000.0 is not allowed"),
        (SPI + "hub_port = 3", "hub_port: must name a port"),
        (SPI + 'reset_pin = "25"', "reset_pin: the pin number is in quotes. Drop the quotes"),
        (SPI + "reset_pin = false", "reset_pin: False is not a usable pin"),
        (SPI + "reset_pin = 7", "reset_pin: pin 7 is reserved as the SPI bus's CE1"),
        (SPI + "reset_pin = 5\n" + SLOT, "reset_pin: pin 5 is also used by select_pins.slot"),
        (SPI + SLOT + "reset_pin = 25", "select_pins.reset_pin: unknown key. Move it to the top"),
        ('wiring = "hub"\nreset_pin = 25', "reset_pin: 25 is not a usable pin. Write a Pico's"),
        (SPI + "select_pins = 5", "select_pins: must be a section"),
        (SPI + "slot = 5", "slot: unknown key. Move it under [select_pins]."),
        (SLOT + SPI, "select_pins.wiring: unknown key. Move it to the top"),
        (SPI + SLOT + "bell = 6", "select_pins.bell: unknown key. Move it under [button_pins]."),
        (SPI + SLOT + "liana_1 = 6", "select_pins.liana_1: unknown key. Did you mean 'liana-1'?"),
        (SPI + "[select_pins]\nliana-1 = 6", "select_pins: there is no slot reader"),
        (SPI + SLOT + "[button_pins]\nok = 5", "pins.ok: pin 5 is also used by select_pins.slot"),
        (SPI + SLOT + "liana-1 = 40", "liana-1: 40 is not a usable pin. Write a BCM number"),
        (SPI + SLOT + 'liana-1 = "6"', "liana-1: the pin number is in quotes. Drop the quotes"),
        (SPI + SLOT + 'liana-1 = "six"', "liana-1: 'six' is not a usable pin"),
        (SPI + SLOT + "liana-1 = true", "liana-1: True is not a usable pin"),
        (SPI + SLOT + "liana-1 = [6]", "liana-1: a list is not a usable pin"),
        (SPI + SLOT + "liana-1 = 10", "pin 10 is reserved as the SPI bus's MOSI"),
        (SPI + SLOT + "[button_pins]\nbell = 7", "pin 7 is reserved as the SPI bus's CE1"),
        (SPI + SLOT + "liana-1 = 8", "CE0, which cannot be mixed with other selects such as slot"),
        (SPI + 'second_bus = ["slot"]', "CE0, which cannot be used with second_bus"),
        (SPI + 'second_bus = "slot"', "second_bus: must be a list"),
        (SPI + 'second_bus = ["liana-1"]', "second_bus: liana-1 has no select pin"),
        (SPI + 'second_bus = ["slot"]\n' + SLOT + "liana-1 = 20", "the second SPI bus's MOSI"),
        ('wiring = "hub"\n' + SLOT + "liana-1 = 25", "Write a Pico's GP number"),
        (SPI + 'pads = ["slot"]', "pads: must be a section"),
        (SPI + '[pads]\nleft = "slot"', "pads.right: missing"),
        (SPI + '[pads]\nleft = "liana-1"', "pads.left: liana-1 is not fitted. Choose from: slot"),
        (SPI + "[pads]\nleft = 7", "pads.left: 7 is not known"),
        (SPI + '[pads]\nleft = "slot"\nright = "Slot"', "pads.right: slot is also the left pad"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(CompanionError, match=rf"table\.toml.*{re.escape(message)}") as caught:
        load(text)
    assert len(str(caught.value).partition("table.toml")[2]) < 300


def test_the_manuals_examples_load(load):
    manual = (Path(__file__).parents[2] / "docs/makers/table-file.md").read_text(encoding="utf-8")
    tables = [load(example) for example in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)]
    assert [table.readers for table in tables] == [("slot",), ("slot", "liana-1", "liana-2")]


def test_the_default_file_is_in_the_users_config_folder():
    assert default_table_path().parts[-2:] == ("companion", "table.toml")
