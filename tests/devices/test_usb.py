"""USB readers, over stand-ins for Linux's devices and for the smart card service."""

import json
import os
import sys

import pytest

from companion.cli.tables import open_table
from companion.core.clock import SECOND, SimulatedClock
from companion.core.errors import CompanionError
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.sets import Sets
from companion.core.setup import make_header
from companion.devices import pcsc
from companion.devices.pcsc import PcscReaders, PcscService
from companion.devices.table_file import TableFile, load_table_file
from companion.devices.typing_readers import INPUT_EVENT, TypingReaders
from companion.journal.journal import Journal
from companion.sensing.signals import Obstacle, Scan
from companion.session.commands import Start
from companion.simulator.world import World
from tests.support.usb import Scard, input_events, plug_into_sockets, until

UID = "04A1B2C3D4E5F6"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has input devices")


@pytest.fixture
def table_file(tmp_path):
    def write(text):
        (tmp_path / "table.toml").write_text(text)
        return tmp_path / "table.toml"

    return write


@pytest.fixture
def world():
    return World()


@pytest.fixture
def scard(world):
    scard = Scard(world, ["liana-1", "liana-2"])
    with scard.installed():
        yield scard


@pytest.mark.parametrize("wiring", ["keyboard", "pcsc"])
def test_the_wiring_alone_is_a_slot_and_a_second_reader_makes_pads(table_file, wiring):
    alone = load_table_file(table_file(f'wiring = "{wiring}"'))
    assert (alone.readers, alone.order_pads) == (("slot",), ())
    two = load_table_file(table_file(f'wiring = "{wiring}"\n[Devices]\nPad-Right = " Usb 1 "'))
    assert (two.order_pads, two.devices) == (("slot", "pad-right"), {"pad-right": "Usb 1"})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('wiring = "pcsc"\n[button_pins]\nbell = 17', "button_pins: has no use"),
        ('wiring = "spi"\n[devices]\nslot = "A"', "devices: has no use"),
        ('wiring = "pcsc"\n[devices]\nslot = 1', "devices.slot: must name a device"),
        ('wiring = "pcsc"\n[devices]\nslot = "A"\npad-left = "A"', "that device is also slot"),
        ('wiring = "pcsc"\n[devices]\nliana-1 = "A"', "liana-1: unknown key"),
        ('wiring = "spi"\n[button_pins]\nbell = "17"', r"bell: .* Drop the quotes: write 17\."),
        ('wiring = "spi"\nreset_pin = " 25"', r"Drop the quotes: write 25\."),
        ('wiring = "spi"\ngain_db = "33"', r"Drop the quotes: write 33\."),
    ],
)
def test_a_mistake_is_named(table_file, text, complaint):
    with pytest.raises(CompanionError, match=complaint):
        load_table_file(table_file(text))


@on_linux
def test_a_named_typing_reader_is_grabbed_and_heals_when_plugged_in(tmp_path, monkeypatch):
    grabs, device = [], tmp_path / "event-kbd"
    monkeypatch.setattr("fcntl.ioctl", lambda file, *request: grabs.append(request))
    table = TableFile("keyboard", {}, devices={"pad-right": str(device)})
    readers = TypingReaders(table, SimulatedClock())
    assert readers.look() == ({"slot": "empty", "pad-right": Obstacle.UNPLUGGED}, [])
    os.mkfifo(device)
    assert readers.look() == ({"slot": "empty", "pad-right": "empty"}, [])
    device.write_bytes(input_events("00AF-9\n"))
    assert [(scan.reader, scan.uid) for scan in readers.look()[1]] == [
        ("pad-right", "typed:00AF-9")
    ]
    assert grabs == [(0x40044590, 1)]
    readers.close()


DROPPED = INPUT_EVENT.pack(0, 0, 0, 3, 0)
ENTER_LET_GO = input_events("\n")[INPUT_EVENT.size :]


@pytest.fixture
def typed_on_a_pad(tmp_path, monkeypatch):
    """Gives the UIDs that come of these events, with a stall of ten seconds after each part."""
    monkeypatch.setattr("fcntl.ioctl", lambda file, *request: None)
    os.mkfifo(device := tmp_path / "event-kbd")
    clock = SimulatedClock()
    readers = TypingReaders(TableFile("keyboard", {}, devices={"pad-right": str(device)}), clock)
    readers.look()

    def typed(*parts):
        scans = []
        for part in parts:
            device.write_bytes(part)
            scans += readers.look()[1]
            clock.now += 10 * SECOND
            scans += readers.look()[1]
        return [scan.uid for scan in scans]

    yield typed
    readers.close()


@on_linux
def test_a_stall_does_not_cut_a_named_readers_id(typed_on_a_pad):
    parts = ["04B1A2", "C3D4E5F6\n", "04B1A2C3D4", "E5F7\n"]
    assert typed_on_a_pad(*map(input_events, parts)) == ["04B1A2C3D4E5F6", "04B1A2C3D4E5F7"]


@on_linux
@pytest.mark.parametrize(
    "damaged",
    [
        [DROPPED + input_events("C3D4E5F6\n")],
        [DROPPED + input_events("C3D4E5F6\n")] * 2,
        [input_events("04B1") + DROPPED + input_events("E5F6\n")],
        [DROPPED, input_events("A2C3D4E5F6\n")],
        [DROPPED + input_events("A2C3D4E5F6"), input_events("\n")],
        [input_events("04B1A2C3") + DROPPED + ENTER_LET_GO],
    ],
)
def test_an_id_that_has_lost_keys_is_no_scan_and_the_next_one_is(typed_on_a_pad, damaged):
    assert typed_on_a_pad(*damaged, input_events("04B1A2C3D4E5F6\n")) == ["04B1A2C3D4E5F6"]


@on_linux
def test_a_named_reader_with_no_enter_recovers_from_lost_keys(typed_on_a_pad):
    whole, tail = input_events("04B1A2C3D4E5F6"), DROPPED + input_events("C3D4E5F6")
    assert typed_on_a_pad(whole, tail, tail, whole) == ["04B1A2C3D4E5F6"] * 2


@on_linux
def test_two_typing_readers_are_order_pads(tmp_path, monkeypatch):
    monkeypatch.setattr("fcntl.ioctl", lambda file, *request: None)
    os.mkfifo(device := tmp_path / "event-kbd")
    cards = ["banana1-strawberry2", "strawberry1-grape2", "durian1-grape2", "grape1-banana2"]
    journal = Journal()
    journal.assign({card: f"typed:0000{n}" for n, card in enumerate([*cards, "banana1-grape2"])})
    table = TableFile("keyboard", {}, devices={"pad-right": str(device)})
    with open_table(table, journal, Sets()) as session:
        players = [Player("Ana"), Player("Bo")]
        session.send(Start(make_header(GAMES["durian"], players, {"orders": "pads"})))
        for number in range(len(cards)):
            session.report(Scan(session.clock.now, "slot", f"typed:0000{number}"))
        until(lambda: session.view.match and session.view.match.board.game.orders)
        device.write_bytes(input_events("00004\n"))
        until(lambda: len(session.view.match.board.game.orders) == 2)
        assert session.referee.facts()["orders"] == [["grape", 1], ["grape", 2]]


def pcsc_readers(clock, **devices):
    return PcscReaders(TableFile("pcsc", {}, devices=devices), clock, PcscService(clock))


def test_a_slot_that_is_not_named_is_any_device_that_is_no_pad(world, scard):
    world.put(UID, "liana-2")
    assert pcsc_readers(SimulatedClock()).look()[0] == {"slot": UID}
    with_pad = pcsc_readers(SimulatedClock(), **{"pad-right": "liana-2"})
    assert with_pad.look()[0] == {"slot": "empty", "pad-right": UID}


@pytest.mark.parametrize(("status", "answer"), [([0x6D, 0], "empty"), ([0x63, 0], "garbled")])
def test_a_security_key_is_no_tag_and_a_failed_read_is_garbled(world, scard, status, answer):
    world.put(UID, "liana-1")
    scard.status = status
    assert pcsc_readers(SimulatedClock()).look()[0] == {"slot": answer}


def test_a_pad_that_is_named_by_its_socket_stays_whatever_was_plugged_in_first(
    world, scard, tmp_path, monkeypatch
):
    monkeypatch.setattr(pcsc, "USB_DEVICES", tmp_path)
    plug_into_sockets(tmp_path, {"1-1": 5, "1-2.4": 6})
    world.put(UID, "liana-2")
    heard = []
    for scard.addresses in ({"liana-1": 5, "liana-2": 6}, {"liana-1": 6, "liana-2": 5}):
        heard.append(pcsc_readers(SimulatedClock(), **{"pad-right": "usb-1-2.4"}).look()[0])
    assert heard == [{"slot": "empty", "pad-right": UID}, {"slot": UID, "pad-right": "empty"}]


def test_a_laptops_card_slot_does_not_hide_the_kernels_driver(world, scard, tmp_path, monkeypatch):
    monkeypatch.setattr(pcsc, "KERNEL_DRIVER", tmp_path)
    (tmp_path / "1-1:1.0").touch()
    readers = pcsc_readers(SimulatedClock())
    assert readers.look()[0] == {"slot": Obstacle.KERNEL_DRIVER}
    world.put(UID, "liana-1")  # So that was a tag reader after all.
    assert readers.look()[0] == {"slot": UID}
    world.lift(UID)
    assert readers.look()[0] == {"slot": "empty"}


def test_a_service_that_has_just_restarted_gets_time_to_find_the_resting_tag(world, scard):
    clock = SimulatedClock()
    readers = pcsc_readers(clock)
    world.put(UID, "liana-1")
    answers = []
    for refusal in (0, scard.SCARD_E_NO_SERVICE, 0, 0):
        scard.refusal = refusal
        answers.append(readers.look()[0]["slot"])
        world.lift(UID)
        clock.now += SECOND // 2
    assert answers == [UID, Obstacle.NO_SERVICE, Obstacle.NO_SERVICE, "empty"]


@pytest.mark.parametrize(
    ("refusal", "bound", "kind", "cure"),
    [
        (Scard.SCARD_E_NO_SERVICE, "module", "no-pcscd", "apt install pcscd"),
        (Scard.SCARD_W_SECURITY_VIOLATION, "module", "polkit", "50-companion-pcsc.rules"),
        (Scard.SCARD_E_NO_READERS_AVAILABLE, "1-1:1.0", "kernel-driver", "companion-nfc.conf"),
        (Scard.SCARD_E_NO_READERS_AVAILABLE, "module", "unplugged", "Plug it in"),
    ],
)
def test_the_doctor_names_the_cause_and_its_cure(
    companion, table_file, scard, tmp_path, monkeypatch, refusal, bound, kind, cure
):
    scard.refusal = refusal
    (tmp_path / bound).touch()
    monkeypatch.setattr(pcsc, "KERNEL_DRIVER", tmp_path)
    monkeypatch.setattr("companion.devices.usb.TICK_SECONDS", 0.001)
    _, output, _ = companion("doctor", "--json", "--table", table_file('wiring = "pcsc"'))
    (finding,) = json.loads(output)["findings"]
    assert finding["kind"] == kind
    assert cure in finding["advice"]


def test_without_pyscard_the_error_says_how_to_get_it(companion, table_file, monkeypatch):
    monkeypatch.setitem(sys.modules, "smartcard", None)
    status, _, complaint = companion("doctor", "--table", table_file('wiring = "pcsc"'))
    assert (status, "./setup.sh install pcsc" in complaint) == (2, True)


def test_the_doctor_does_not_vouch_for_a_reader_that_it_cannot_hear(companion, table_file):
    _, output, _ = companion("doctor", "--table", table_file('wiring = "keyboard"'))
    assert "only by the game's window" in output
    assert "passed" not in output
    assert "answers" not in output


def test_a_walk_that_nobody_could_finish_is_refused(companion, table_file):
    status, _, complaint = companion("doctor", "--walk")
    assert (status, "this table is simulated" in complaint) == (2, True)
    status, _, complaint = companion("doctor", "--walk", "--table", table_file('wiring="keyboard"'))
    assert (status, "Try each" in complaint) == (2, True)


def test_typed_ids_survive_export_and_import(companion, tmp_path):
    ids = ["typed:0012345678", "typed:08123456", "typed:123,45678", "typed:=1E5 X", "00:12:34:56"]
    monkeys = [f"monkey-{fruit}" for fruit in ("banana", "coconut", "grape", "mango", "orange")]
    rows = "".join(f'{monkey},"{uid}"\n' for monkey, uid in zip(monkeys, ids, strict=True))
    (tmp_path / "in.csv").write_text("piece,uid\n" + rows)
    companion("tags", "import", tmp_path / "in.csv", "--data", tmp_path / "one")
    companion("tags", "export", tmp_path / "out.csv", "--data", tmp_path / "one")
    companion("tags", "import", tmp_path / "out.csv", "--data", tmp_path / "two")
    _, listed, _ = companion("tags", "export", "--data", tmp_path / "two")
    assert [line.split(",", 1)[1].strip('"') for line in listed.splitlines()[1:]] == ids
