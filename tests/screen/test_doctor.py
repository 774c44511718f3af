from dataclasses import replace

import pytest

from companion.sensing.signals import READERS
from companion.simulator.simulation import Simulation


def test_the_buttons_that_the_doctor_asks_for_do_not_work_its_screen(sit):
    people = sit(real=True, simulation=Simulation(readers=READERS[:1]))
    people.click("settings", "page-table", "builders", "doctor")
    people.press("ok")
    people.put("no-triples", "slot")
    for button in ("bell", "left", "right", "ok", "undo"):
        assert people.link.view.checkup.asking == button
        people.press(button)
    assert (len(people.link.view.checkup.passed), people.link.view.checkup.findings) == (6, ())
    people.press("ok")
    assert people.link.view.checkup is None
    assert "doctor" in people.controls


def test_a_starters_order_pad_is_shown_and_tried(sit):
    people = sit(real=True, simulation=Simulation(readers=("slot", "pad-right")))
    people.click("settings", "page-table", "builders", "doctor", "walk")
    people.put("no-triples", "slot")
    assert people.link.view.checkup.asking == "pad-right"
    asking = people.pixels
    people.put("no-triples", "pad-right")
    assert people.link.view.checkup.passed == {"slot", "pad-right"}
    assert people.pixels != asking


@pytest.mark.parametrize("has_lights", [False, True])
def test_each_reader_has_a_dot_only_if_the_table_has_lights(sit, monkeypatch, has_lights):
    people, drawn = sit(real=True, simulation=Simulation()), set()
    modes = people.simulation.session._modes
    modes._table = replace(modes._table, light_pins={"data": 20, "clock": 21} if has_lights else {})
    monkeypatch.setattr("companion.screen.scenes.doctor.lamp", lambda _, at, box: drawn.add(at))
    people.click("settings", "page-table", "builders", "doctor")
    assert drawn == ({*READERS} if has_lights else set())
