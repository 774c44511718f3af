"""A missed or garbled read lasts a hundredth of a second, and a class must see it."""

import pytest

from companion.screen.inside.pipeline import has_failed
from companion.sensing.signals import Status
from companion.session.inside.moments import PlayTrick, Trick
from tests.session.inside_classroom import Classroom


@pytest.mark.parametrize(
    ("trick", "failure"), [(Trick.MISSES, Status.EMPTY), (Trick.GARBLING, Status.GARBLED)]
)
def test_live_failed_reads_and_good_ones_take_turns_on_the_panel(trick, failure):
    room, shown = Classroom(), []
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    room.send(PlayTrick(trick), wait=1)
    for _ in range(8):
        room.wait(0.8)
        shown.append(room.moment)
    failed = [moment for moment in shown if has_failed(moment)]
    assert 3 <= len(failed) <= 5
    assert {(moment.status, moment.uid) for moment in failed} == {(failure, None)}
    assert {read for moment in shown for read in moment.patchy_reads} == {Status.TAG, failure}


def test_a_tag_that_is_lifted_and_laid_again_was_never_missed():
    room = Classroom()
    room.tap("banana1-strawberry2", "banana1-strawberry2")
    room.wait(2)
    moments = [panel.moment for panel in room.panels if panel and panel.moment]
    assert moments
    assert not any(moment.patchy_reads or has_failed(moment) for moment in moments)
