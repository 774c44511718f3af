"""No match is stranded by starting another."""

import pytest

from companion.core.corrections import EndMatch
from companion.journal import archive
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.simulator.simulation import Simulation
from tests.screen.test_players import by_buttons, by_touch


@pytest.fixture
def people(sit, tmp_path):
    """Match 1 is Durian, with one order. Match 2, Monkeyland, is on the table."""
    simulation = Simulation(Journal(tmp_path))
    people = sit("durian", simulation=simulation)
    people.click("pile", "right", "pause", "home")
    people.click("monkeyland", "play", "pause", "home")
    yield people
    simulation.close()


@pytest.mark.parametrize("use", [by_touch, by_buttons])
def test_an_older_match_is_carried_on_and_then_the_newer_one(people, use):
    use(people, "album", "unfinished", "carry-on-1", "resume")
    assert (len(people.game.orders), people.match.turn) == (1, 1)
    use(people, "pause", "home", "album", "unfinished", "carry-on-2", "resume")
    assert (people.match.game.name, people.match.paused) == ("monkeyland", False)


@pytest.mark.parametrize("use", [by_touch, by_buttons])
def test_each_can_be_ended_and_the_history_says_so(people, use, tmp_path):
    use(people, "album", "unfinished", "end-1", "stay", "end-1", "confirm", "end-2", "confirm")
    assert [found.ended_early for found in archive.outcomes(tmp_path)] == [True, True]
    assert {"review-1", "review-2"} <= {*people.controls}
    assert "unfinished" not in people.controls


def test_a_power_cut_brings_back_the_match_that_was_carried_on(people):
    people.click("album", "unfinished", "carry-on-1")
    people.simulation.power_cut()
    assert people.simulation.session.view.match.game.name == "durian"


def test_undo_from_its_rematch_goes_back_to_the_match_that_was_carried_on(people):
    people.click("album", "unfinished", "carry-on-1", "resume")
    people.link.send(EndMatch())
    people.wait(3)
    people.link.send(Press(Button.OK))
    people.wait(0.05)
    people.link.send(Press(Button.UNDO))
    people.wait(0.05)
    assert (people.match.game.name, len(people.game.orders)) == ("durian", 1)


def test_a_long_list_has_pages(people):
    for _ in range(3):
        people.click("durian", "play", "pause", "home")
    people.click("album", "unfinished", "older", "end-2", "confirm", "end-1", "confirm")
    assert {"carry-on-5", "carry-on-4", "carry-on-3"} <= {*people.controls}
    assert not {"older", "newer"} & {*people.controls}
