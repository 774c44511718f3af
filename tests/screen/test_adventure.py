"""The crocodile, the adventure and Monkeyland's corrections, on the screen."""

import pytest

from companion.journal.journal import Journal
from companion.sensing.signals import SLOT
from companion.simulator.simulation import Simulation
from tests.screen.test_whole_matches import Buttons, Mouse
from tests.screen.tour import liana_to_jump

THINGS = [f"uid:04C0FFEE00000{n}" for n in range(4)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Mouse, Buttons])
def test_a_stormy_level_is_won_and_the_next_is_one_press_away(sit, kind):
    hands = kind(people := sit("monkeyland", options={"adventure": "5"}))
    while not people.match.over:
        hands.use(liana_to_jump(people) if people.match.phase == "move" else "ok")
        people.wait(4)
        assert people.match.notice is None
    assert len(people.game.storms) == people.ears.news().count("storm") == 3
    hands.use("ok")
    assert people.game.terms.level == 6


def test_a_monkey_snores_once_as_it_falls_asleep(sit):
    people = sit("monkeyland", options={"adventure": "3"})
    people.click("ok")
    for hit in (True, False, True):
        people.click(liana_to_jump(people, hit=hit))
        people.wait(4)
        assert people.ears.news().count("snore") == hit
    people.press("undo")
    people.wait(4)
    assert people.game.asleep
    assert "snore" not in people.ears.news()


def test_the_crocodile_is_heard_at_each_slip_and_a_lost_round_has_no_fanfare(sit):
    people = sit("monkeyland", options={"slips": "2", "tokens": "screen"})
    people.click("ok")
    while not people.match.over:
        people.click(liana_to_jump(people, hit=False))
        people.wait(1)
    people.wait(4)
    heard = people.ears.news()
    assert [heard.count(sound) for sound in ("step", "snap", "fanfare")] == [1, 1, 0]
    people.press("ok")
    assert (people.match.phase, people.game.slips_left) == ("setup", 2)


@pytest.mark.parametrize("kind", [Mouse, Buttons])
def test_with_one_reader_the_monkeys_are_seated_again_and_a_token_is_moved(sit, kind):
    options = {"tastes": "dealt", "monkeys": "any", "readers": "single"}
    simulation = Simulation(readers=(SLOT,), enrolled=False)
    hands = kind(people := sit("monkeyland", options=options, real=True, simulation=simulation))
    for thing in THINGS:
        people.tap(thing)
    hands.use("ok")
    for name in ("put-right", "free-2"):
        hands.use(name)
    for thing in reversed(THINGS):
        assert people.match.prompt.waiting_for == "repair"
        people.tap(thing)
    state = simulation.session.referee.state
    assert state.seating == (THINGS[3], None, THINGS[2], THINGS[1], THINGS[0])
    people.wait(1)
    people.tap(next(thing for thing in THINGS if state.taste_of(thing) == state.treat))
    people.wait(4)
    assert people.match.scores == (1, 0)
    for name in ("put-right", "seat-0", "move-token", "to-1", "done"):
        hands.use(name)
    assert (people.match.scores, people.match.paused) == ((0, 1), False)


@pytest.mark.parametrize("kind", [Mouse, Buttons])
def test_the_map_remembers_how_far_the_family_has_come(sit, kind, tmp_path):
    def open_levels(people):
        return [name for name in people.controls if name.startswith("level-")]

    with Journal(tmp_path) as journal:
        hands = kind(people := sit(simulation=Simulation(journal)))
        people.click("monkeyland", "way-adventure")
        assert open_levels(people) == ["level-1"]
        for name in ("level-1", "play", "ok"):
            hands.use(name)
        while not people.match.over:
            people.click(liana_to_jump(people))
    with Journal(tmp_path) as journal:
        people = sit(simulation=Simulation(journal))
        people.click("monkeyland", "way-adventure")
        assert open_levels(people) == ["level-1", "level-2"]
        people.press("ok")
        people.click("play")
        assert (people.game.terms.level, people.link.view.album) == (2, None)
