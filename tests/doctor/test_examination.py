"""The doctor on the chip model, with one thing wrong at a time."""

from contextlib import closing
from dataclasses import replace

import pytest

from companion.core.clock import SECOND
from companion.doctor.checkup import ReaderReport
from companion.doctor.examination import Examination
from companion.doctor.findings import diagnose
from companion.doctor.walk import PATIENCE
from companion.sensing.signals import READERS, Button, ChipTest, Poll, Status
from companion.session.commands import Examine, StopExamining, WalkRound
from companion.simulator.backends.base import table_with
from companion.simulator.simulation import VIAS, Simulation
from tests.support.tables import durian, played

pytestmark = pytest.mark.slow
STICKER = "04A1B2C3D4E5F6"
THREE = READERS[:3]
SOUND = ReaderReport(Status.EMPTY, None, 40, 0, (0x92,), 1)
DEAD = ReaderReport(Status.FAULT, None, 40, 1, (0,), 0)


@pytest.fixture(params=VIAS)
def simulation(request):
    with closing(Simulation(via=request.param, readers=THREE)) as simulation:
        simulation.wait(SECOND)
        simulation.session.send(Examine())
        yield simulation


def findings(simulation, seconds=1.5):
    simulation.wait(round(seconds * SECOND))
    assert simulation.session.view.checkup.ready
    return [(finding.kind, *finding.parts) for finding in simulation.session.view.checkup.findings]


def walk(simulation, readers, buttons):
    findings(simulation)
    simulation.session.send(WalkRound())
    simulation.wait(0)
    for reader in readers:
        simulation.world.put(STICKER, reader)
        simulation.wait(SECOND)
    for button in buttons:
        simulation.press(Button(button))
        simulation.wait(SECOND // 4)


def test_a_sound_table(simulation):
    simulation.world.put(STICKER, "liana-1")
    assert findings(simulation) == []
    assert simulation.session.view.checkup.readers == {
        "slot": SOUND,
        "liana-1": replace(SOUND, status=Status.TAG, uid=STICKER),
        "liana-2": SOUND,
    }


def test_a_dead_reader_is_not_a_dead_bus_and_the_finding_ends_with_the_fault(simulation):
    simulation.world.spots["liana-2"].unplug()
    assert findings(simulation) == [("dead-reader", "liana-2")]
    assert "GPIO 12" in simulation.session.view.checkup.findings[0].advice
    for reader in THREE:
        simulation.world.spots[reader].unplug()
    assert findings(simulation) == [("dead-bus", *THREE)]
    for reader in THREE:
        simulation.world.spots[reader].plug()
    assert findings(simulation) == []


@pytest.mark.parametrize(
    ("fault", "value", "expected"),
    [
        ("garble_rate", 0.6, ("poor-reads", "slot")),
        ("miss_rate", 0.5, ("poor-reads", "slot")),
        ("uids", (STICKER, "DEADBEEF"), ("several-tags", "slot")),
    ],
)
def test_trouble_with_a_tag(simulation, fault, value, expected):
    simulation.world.put(STICKER, "slot")
    setattr(simulation.world.spots["slot"], fault, value)
    assert findings(simulation) == [expected]


def test_one_tag_on_two_readers(simulation):
    simulation.world.put(STICKER, "liana-1")
    simulation.world.spots["liana-2"].overhears = "liana-1"
    assert findings(simulation) == [("shared-tag", "liana-1", "liana-2")]


def test_a_walk_round_a_sound_table(simulation):
    walk(simulation, THREE, Button)
    assert findings(simulation) == []
    assert simulation.session.view.checkup.passed == {*THREE, *Button}


def test_swapped_selects_and_swapped_buttons(simulation):
    walk(simulation, ["slot", "liana-2", "liana-1"], ["bell", "right", "left", "ok", "undo"])
    assert findings(simulation) == [("swapped", "liana-1", "liana-2"), ("swapped", "left", "right")]
    assert "liana-1 = 12" in simulation.session.view.checkup.findings[0].advice


def test_a_button_that_never_answers():
    with closing(Simulation(readers=THREE)) as simulation:
        simulation.session.send(Examine())
        walk(simulation, THREE, ["bell", "left", "right", "ok"])
        assert findings(simulation, PATIENCE / SECOND) == [("silent", "undo")]


@pytest.mark.parametrize(
    ("reports", "expected"),
    [
        ([SOUND, DEAD, DEAD], [("dead-bus", "liana-1", "liana-2")]),
        ([DEAD, SOUND, SOUND], [("dead-reader", "slot")]),
        ([replace(SOUND, versions=(0x12,)), SOUND, SOUND], []),
        ([replace(SOUND, versions=(0x92, 0x82)), SOUND, SOUND], [("bad-contact", "slot")]),
        ([replace(SOUND, status=Status.FAULT), SOUND, SOUND], [("weak-supply", "slot")]),
    ],
)
def test_two_buses_clones_and_bad_contacts(reports, expected):
    table = replace(table_with(THREE, "spi"), second_bus=frozenset(THREE[1:]))
    found = diagnose(dict(zip(THREE, reports, strict=True)), table)
    assert [(finding.kind, *finding.parts) for finding in found] == expected


def test_a_hub_that_drops_out_ends_the_walk_and_no_reader_is_blamed():
    examination = Examination(table_with(THREE, "hub"))

    def sweep(status, times):
        for reader in THREE * times:
            if status is Status.EMPTY:
                examination.note(ChipTest(0, reader, 0x92, True))
            examination.note(Poll(0, reader, status))
        return [finding.kind for finding in examination.checkup.findings]

    assert sweep(Status.EMPTY, 20) == []
    examination.begin_walk(0)
    assert sweep(Status.FAULT, 30) == ["no-link"]
    assert (examination.checkup.ready, examination.checkup.asking) == (True, None)
    assert sweep(Status.EMPTY, 1) == ["no-link"]
    assert examination.checkup.readers["slot"].error_rate == 0


def test_nothing_tried_at_the_doctors_reaches_the_match():
    with played(durian("tap grape1-banana2\npress left")) as table:
        table.simulation.session.send(Examine())
        for button in ("ok", "undo", "bell"):
            table.press(button)
        table.tap("banana1-grape2")
        table.simulation.session.send(StopExamining())
        table.wait(1)
        table.press("ok")
        summary = table.summary
        assert (summary["waiting_for"], summary["orders"]) == ("draw", [["grape", 1]])


@pytest.mark.parametrize(
    ("readers", "changes", "advice"),
    [
        (READERS[:1], {}, "write reset_pin = 25"),
        (THREE, {}, "write reset_pin = 25"),
        (READERS, {}, "a pin of its own"),  # GPIO 25 is a select there.
        (THREE, {"wiring": "hub"}, "a pin of its own"),
        (THREE, {"reset_pin": 24}, "RST must be on GPIO 24."),
    ],
)
def test_when_nothing_answers_the_reset_line_is_suspected(readers, changes, advice):
    table = replace(table_with(readers, "spi"), **changes)
    [finding] = diagnose(dict.fromkeys(readers, DEAD), table)
    assert advice in finding.advice


@pytest.mark.parametrize("via", ["spi", "hub"])
def test_a_contact_that_is_closed_at_rest_is_found_and_a_long_press_is_not(via):
    with closing(Simulation(via=via, readers=THREE)) as simulation:
        simulation.backend.set_contact(Button.BELL, True)
        simulation.wait(SECOND)
        simulation.session.send(Examine())
        assert findings(simulation) == [("closed", "bell")]
        simulation.backend.set_contact(Button.BELL, False)
        simulation.backend.set_contact(Button.OK, True)
        assert findings(simulation, seconds=2) == []
        assert findings(simulation, seconds=2) == [("closed", "ok")]
