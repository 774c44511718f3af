"""Which tables are offered order pads."""

import pytest

from companion.sensing.signals import READERS
from companion.simulator.simulation import Simulation


@pytest.mark.parametrize(
    ("readers", "real", "orders"),
    [
        (READERS, True, "pads"),
        (("slot", "pad-right"), True, "pads"),
        (("slot",), True, "buttons"),
        (READERS, False, "buttons"),
    ],
)
def test_pads_are_the_default_wherever_real_cards_can_touch_them(sit, readers, real, orders):
    people = sit(real=real, simulation=Simulation(readers=readers))
    people.click("durian")
    people.click("options")
    assert ("orders" in people.controls) == (orders == "pads")
    people.click("done")
    people.click("play")
    assert people.match.options["orders"] == orders


def test_buttons_can_be_chosen_and_are_remembered(sit):
    people = sit(real=True)
    people.click("durian", "options", "orders", "done", "play", "pause", "home", "durian", "play")
    assert people.match.options["orders"] == "buttons"


def test_the_picture_guide_teaches_the_pads(sit):
    people = sit(real=True)
    people.click("durian", "guide", *["next"] * 4)
    assert sum("on the pad with" in line for line in people.ears.news()) == 2
