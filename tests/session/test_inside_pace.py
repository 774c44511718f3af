"""Slow motion and single steps."""

from companion.core.offers import TurnOver
from companion.session.inside.moments import (
    Pace,
    PlayTrick,
    SetPace,
    Settling,
    Station,
    StepThrough,
    Trick,
)
from tests.session.inside_classroom import Classroom


def stepping(game=None):
    """In single steps, past the opening sweep."""
    room = Classroom(game, dealer=True)
    room.wait(3)
    room.send(StepThrough())
    room.steps()
    return room


def test_the_first_steps_show_the_readers_taking_turns():
    room = Classroom()
    room.send(StepThrough())
    assert sorted(moment.source for moment in room.steps()) == sorted(room.session.view.readers)


def test_a_tag_goes_down_the_pipeline_a_step_at_a_time_and_then_leaves():
    room = stepping()
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    assert [(moment.reached.name, len(moment.exchanges)) for moment in room.steps()] == [
        ("FIELD", 0),
        *[("AIR", count) for count in (1, 2, 3)],
        *[(station, 3) for station in ("NUMBER", "SETTLING", "REFEREE")],
    ]
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    counted = [moment.tally.reads for moment in room.steps() if moment.tally]
    assert counted[:14] == [*range(1, 15)]


def test_the_table_and_its_turn_clock_wait_for_the_next_step():
    room = stepping("durian")
    room.send(TurnOver())
    held_at = room.session.clock.now
    room.wait(200)
    assert room.session.clock.now == held_at
    while room.moment.reached is not Station.REFEREE:
        assert room.session.view.match.phase == "draw"
        room.send(StepThrough())
    match = room.session.view.match
    assert match.phase == "side"
    assert match.seconds_left(room.session.clock.now) > 100


def test_slow_motion_shows_the_same_moments_unasked():
    by_hand, slow = stepping(), stepping()
    by_hand.send(PlayTrick(Trick.GHOST))
    slow.send(SetPace(Pace.SLOW))
    slow.panels.clear()
    slow.send(PlayTrick(Trick.GHOST), wait=10)
    assert [
        *dict.fromkeys(panel.moment for panel in slow.panels if panel.holding)
    ] == by_hand.steps()
    assert slow.moment.tally.settling is Settling.DISMISSED


def test_going_live_lets_the_table_go_on():
    room = stepping("durian")
    room.send(TurnOver())
    room.send(SetPace(Pace.LIVE))
    assert room.session.view.match.phase == "side"


def test_real_wiring_never_waits_and_is_stepped_through_afterwards():
    room = Classroom("durian", real=True)
    room.send(StepThrough())
    room.tap("no-triples", "banana1-grape2")
    assert room.session.view.match.records == 2
    first = room.moment
    assert (first.tally.settling, first.exchanges) == (Settling.ARRIVING, None)
    assert room.inside.ahead > 30
    room.send(StepThrough())
    assert "deal" in room.moment.ruling.rule
    room.send(StepThrough(back=True))
    assert room.moment == first


def test_real_wiring_has_no_tricks():
    room = Classroom(real=True)
    room.send(PlayTrick(Trick.UNPLUGGED))
    assert (room.inside.tricks, room.session.view.faults) == (None, ())
