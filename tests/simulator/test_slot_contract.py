"""What every back end's slot must do, USB readers included, as sensing sees it."""

import pytest

from companion.sensing.events import Arrived, Left
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, ChipTest, Poll
from companion.session.timeline import Inbox
from companion.simulator.backends.hub import SimulatedHub
from companion.simulator.backends.mock import MockBackend, SimulatedTypist
from companion.simulator.backends.spi import SimulatedPi
from tests.support.chip_bench import Bench
from tests.support.usb import SimulatedPcsc

ONE, OTHER = "04A1B2C3D4E5F6", "DEADBEEF"
POLLED = [MockBackend, SimulatedPi, SimulatedHub, SimulatedPcsc]


class Slot(Bench):
    def __init__(self, make_rig):
        super().__init__(make_rig, (SLOT,), {})
        self.spot, self.sensor = self.world.spots[SLOT], Sensor([SLOT], {})
        self.show(seconds=0.3)

    def show(self, *uids, seconds=1.0):
        """Have just these on the slot for a while. Gives what was sensed."""
        self.spot.uids, inbox = uids, Inbox()
        self.signals.clear()
        self.run(seconds)
        for signal in self.signals:
            inbox.put(signal)
        polls = [signal for signal in inbox.take() if isinstance(signal, Poll)]
        return [event for poll in polls for event in self.sensor.feed(poll)]

    def arrivals(self, *uids, seconds=1.0):
        return [e.uid for e in self.show(*uids, seconds=seconds) if isinstance(e, Arrived)]


@pytest.fixture(params=[*POLLED, SimulatedTypist])
def slot(request):
    slot = Slot(request.param)
    yield slot
    slot.backend.close()


@pytest.mark.parametrize("uid", [ONE, OTHER, "04112233445566778899"])
def test_a_resting_tag_arrives_once_and_soon_with_its_whole_uid(slot, uid):
    assert slot.arrivals(uid, seconds=0.06) == [uid]
    assert slot.arrivals(uid) == []


def test_a_tag_that_was_taken_away_has_left_and_can_arrive_again(slot):
    assert slot.show(ONE, seconds=0.2) + slot.show() == [Arrived(SLOT, ONE, None), Left(SLOT)]
    if isinstance(slot.backend, SimulatedTypist):
        slot.show(seconds=1.5)  # Any sooner, it may only be repeating a resting tag.
    assert slot.arrivals(ONE, seconds=0.2) == [ONE]


def test_one_tag_straight_after_another_arrives(slot):
    assert [slot.arrivals(uid, seconds=0.1) for uid in (ONE, OTHER, ONE)] == [[ONE], [OTHER], [ONE]]


def test_a_reader_that_is_plugged_in_again_reads_again(slot):
    slot.spot.unplug()
    assert slot.arrivals(ONE, seconds=0.3) == []
    slot.spot.plug()
    assert slot.arrivals(ONE) == [ONE]


def test_an_examined_reader_passes_its_test(slot):
    slot.backend.examine(True)
    slot.show(seconds=0.2)
    assert {test.reads_back for test in slot.signals if isinstance(test, ChipTest)} == {True}


@pytest.mark.parametrize("slot", POLLED, indirect=True)
def test_a_polled_reader_says_that_it_is_down_and_its_tag_does_not_arrive_twice(slot):
    slot.show(ONE, seconds=0.2)
    slot.spot.unplug()
    slot.show(ONE, seconds=0.6)
    assert not slot.sensor.can_see(SLOT)
    slot.spot.plug()
    assert slot.arrivals(ONE) == []
    assert slot.sensor.can_see(SLOT)
