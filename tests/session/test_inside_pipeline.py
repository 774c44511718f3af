"""What the panel says of each input, and of each fault."""

import sys

import pytest

from companion.core.offers import TurnOver
from companion.core.registry import GAMES
from companion.games.monkeyland.rules.actions import Carry
from companion.portable.iso14443 import crc_a
from companion.referee.base import REFEREES
from companion.referee.inputs import Pause, Press
from companion.referee.match_view import Decision, Ruling
from companion.sensing.signals import Button, Status
from companion.session.inside.moments import (
    TIMER,
    LookInside,
    Pace,
    PlayTrick,
    ReadCount,
    SetPace,
    Settling,
    Station,
    Trick,
)
from companion.simulator.workbench import PRACTICE_UID
from companion.simulator.world import Spot
from tests.session.inside_classroom import Classroom


def dealt():
    room = Classroom("durian", dealer=True)
    room.wait(2)
    return room


def test_the_frames_are_the_real_drivers_with_no_mfrc522_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "mfrc522", None)
    room = Classroom()
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    wake, ask, select = room.moment.exchanges
    assert (wake.sent, wake.reply) == (b"\x52", b"\x04\x00")
    assert (ask.sent, ask.reply[:4]) == (b"\x93\x20", bytes.fromhex(PRACTICE_UID))
    assert select.sent[2:7] == ask.reply
    assert crc_a(select.sent) == crc_a(select.reply) == b"\0\0"
    assert (room.moment.uid, room.moment.tally) == (PRACTICE_UID, ReadCount(Settling.ARRIVED, 2, 2))


def test_a_tapped_cards_ruling_stays_up_while_its_leaving_is_counted():
    room = dealt()
    room.send(TurnOver(), wait=3)
    assert room.moment.tally == ReadCount(Settling.LEFT, 14, 14)
    assert room.moment.ruling.decision is Decision.ACCEPTED
    assert "drawn" in room.moment.ruling.rule
    assert len(room.moment.exchanges) == 5


def test_a_jump_is_followed_to_the_liana_where_it_lands():
    room = Classroom("monkeyland", dealer=True)
    room.wait(0.5)
    room.send(Press(Button.OK))
    room.send(TurnOver(), wait=1)
    free = room.session.view.match.board.game.free_liana
    room.send(Carry(free % 7 + 1, free), wait=3)
    assert room.moment.source == f"liana-{free}"
    assert "is the move" in room.moment.ruling.rule


def test_a_refusal_gives_the_referees_own_reason_and_only_for_that_input():
    room = dealt()
    room.send(Press(Button.LEFT))
    assert room.moment.ruling == Ruling(Decision.REFUSED, room.session.view.match.notice)
    room.send(Pause())
    assert room.moment.ruling.decision is Decision.NOTED


def test_the_turn_clock_is_an_input_too():
    room = dealt()
    room.send(TurnOver(), wait=1)
    room.wait(120)
    assert (room.moment.source, room.moment.ruling.decision) == (TIMER, Decision.ACCEPTED)


def test_every_action_has_a_rule():
    for game in GAMES.values():
        assert set(game.actions) == REFEREES[game].rules.keys()


@pytest.mark.parametrize(
    ("trick", "status", "tally"),
    [
        (Trick.GHOST, Status.TAG, ReadCount(Settling.DISMISSED, 1, 2)),
        (Trick.TWO_TAGS, Status.SEVERAL, ReadCount(Settling.CROWDED, 3, 3)),
        (Trick.UNPLUGGED, Status.FAULT, ReadCount(Settling.DOWN, 2, 2)),
    ],
)
def test_a_fault_shows_and_changes_nothing_in_the_match(trick, status, tally):
    room = dealt()
    room.wait(2)
    revision = room.session.view.revision
    room.send(PlayTrick(trick), wait=2)
    assert (room.moment.status, room.moment.tally) == (status, tally)
    assert room.session.view.revision == revision


def test_a_bouncing_bell_rings_once():
    room = dealt()
    room.send(TurnOver(), wait=1)
    room.send(Press(Button.LEFT))
    revision = room.session.view.revision
    room.send(PlayTrick(Trick.BOUNCE))
    assert (room.moment.source, room.moment.tally) == ("bell", ReadCount(Settling.PRESSED, 5, 1))
    assert room.session.view.revision == revision + 1


@pytest.mark.parametrize(
    ("trick", "settling"), [(Trick.MISSES, Settling.LEAVING), (Trick.GARBLING, Settling.GARBLED)]
)
def test_noise_shows_at_a_pace_that_can_be_read_and_the_tag_stays(trick, settling):
    room = Classroom()
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    room.panels.clear()
    room.send(PlayTrick(trick), wait=6)
    seen = {panel.moment.tally.settling for panel in room.panels}
    assert settling in seen and Settling.LEFT not in seen
    assert len(room.panels) < 12
    assert {panel.moment.reached for panel in room.panels} <= {Station.SETTLING, Station.REFEREE}


def test_the_deal_goes_on_once_the_slot_is_plugged_back():
    room = Classroom(dealer=True)
    room.send(PlayTrick(Trick.UNPLUGGED))
    room.start("durian")
    room.wait(1)
    room.send(PlayTrick(Trick.UNPLUGGED), wait=4)
    assert room.session.view.match.phase == "draw"


def test_closing_clears_the_faults_and_lets_the_table_fall_idle():
    room = Classroom()
    room.send(SetPace(Pace.STEPS))
    for trick in Trick:
        room.send(PlayTrick(trick))
    room.send(LookInside(False), wait=2)
    assert room.simulation.world.spots["slot"] == Spot(power_cycles=1)
    assert (room.session.view.inside, room.session.view.faults) == (None, ())
    before = room.session.clock.now
    assert room.simulation.wait(1_000_000) is None
    assert room.session.clock.now == before + 1_000_000
