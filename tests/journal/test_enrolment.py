from contextlib import closing

import pytest

from companion.clock import SECOND
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.sensing.signals import SLOT, Button
from companion.session.commands import Enrol, SkipPiece, StopEnrolling
from companion.simulator.stage import Stage, tag_of
from tests.support.tables import durian, played

PIECES = ("monkey-banana", "monkey-coconut", "monkey-grape")
SHORT, USUAL, LONG = "A1B2C3D4", "0419EEB2757181", "0419EEB275718102030A"


def send(stage, command):
    stage.session.send(command)
    stage.wait(0)
    return stage.session.view.enrolment


def tap(stage, uid):
    for deed in (lambda: stage.world.put(uid, SLOT), lambda: stage.world.lift(uid)):
        deed()
        stage.disturb()
        stage.wait(SECOND)
    return stage.session.view.enrolment


@pytest.fixture
def stage(tmp_path):
    with closing(Stage(Journal(tmp_path), via="spi", enrolled=False)) as stage:
        send(stage, Enrol(PIECES))
        yield stage


def test_enrolment_is_stored_tap_by_tap_and_can_be_continued(stage):
    tap(stage, SHORT)
    tap(stage, USUAL)
    stage.power_cut()
    assert send(stage, Enrol(PIECES)).piece == "monkey-grape"
    assert tap(stage, LONG).piece is None
    assert stage.session.journal.tags == dict(zip((SHORT, USUAL, LONG), PIECES, strict=True))
    assert tap(stage, USUAL).tapped == "monkey-coconut"


def test_a_taken_tag_is_refused_by_its_owners_name(stage):
    tap(stage, USUAL)
    view = tap(stage, USUAL)
    assert (view.piece, view.done) == ("monkey-coconut", 1)
    assert "monkey-banana" in view.notice


def test_a_phone_is_refused(stage):
    assert "phones" in tap(stage, "08A1B2C3").notice
    assert stage.session.journal.tags == {}


def test_skip_and_undo(stage):
    send(stage, SkipPiece())
    tap(stage, USUAL)
    assert send(stage, Press(Button.UNDO)).piece == "monkey-coconut"
    assert stage.session.journal.tags == {}


def test_a_lost_tag_is_replaced_in_mid_match_and_no_inventory_card_is_named():
    table = played(durian())
    send(table.stage, Enrol(("grape1-banana2",), replace=True))
    table.stage.session.journal.assign({"durian1-banana2": tag_of("durian1-banana2")})
    refusal = tap(table.stage, tag_of("durian1-banana2"))
    assert (refusal.tapped, refusal.piece) == (None, "grape1-banana2")
    assert "durian" not in refusal.notice
    tap(table.stage, USUAL)
    send(table.stage, StopEnrolling())
    table.press("ok")
    table.tap(f"uid:{USUAL}")
    assert table.summary["held"] == "grape1-banana2"
