from contextlib import closing

import pytest

from companion.core.clock import SECOND
from companion.journal.journal import Journal
from companion.referee.inputs import Press
from companion.sensing.signals import SLOT, Button
from companion.session.commands import Enrol, SkipPiece, StopEnrolling, ThisIs
from companion.simulator.simulation import Simulation, tag_of
from tests.support.tables import durian, played

PIECES = ("monkey-banana", "monkey-coconut", "monkey-grape")
SHORT, USUAL, LONG = "A1B2C3D4", "0419EEB2757181", "0419EEB275718102030A"


def send(simulation, command):
    simulation.session.send(command)
    simulation.wait(0)
    return simulation.session.view.enrolment


def tap(simulation, uid):
    for deed in (lambda: simulation.world.put(uid, SLOT), lambda: simulation.world.lift(uid)):
        deed()
        simulation.disturb()
        simulation.wait(SECOND)
    return simulation.session.view.enrolment


@pytest.fixture
def simulation(tmp_path):
    with closing(Simulation(Journal(tmp_path), via="spi", enrolled=False)) as simulation:
        send(simulation, Enrol(PIECES))
        yield simulation


def test_enrolment_is_stored_tap_by_tap_and_can_be_continued(simulation):
    tap(simulation, SHORT)
    tap(simulation, USUAL)
    simulation.power_cut()
    assert send(simulation, Enrol(PIECES)).piece == "monkey-grape"
    assert tap(simulation, LONG).piece is None
    assert simulation.session.journal.tags == dict(zip((SHORT, USUAL, LONG), PIECES, strict=True))
    assert tap(simulation, USUAL).tapped == "monkey-coconut"


def test_a_taken_tag_is_refused_and_its_owner_shown(simulation):
    tap(simulation, USUAL)
    view = tap(simulation, USUAL)
    assert (view.piece, view.done) == ("monkey-coconut", 1)
    assert (view.tapped, view.notice) == ("monkey-banana", "That tag is already on another piece.")


@pytest.mark.parametrize("refused", [USUAL, "08A1B2C3"])
def test_a_refusal_in_a_quick_run_shifts_nothing(simulation, refused):
    for uid in (USUAL, refused, LONG):
        view = tap(simulation, uid)
    assert (view.piece, view.taps, bool(view.notice)) == ("monkey-coconut", 3, True)
    assert simulation.session.journal.tags == {USUAL: "monkey-banana"}
    send(simulation, Press(Button.OK))
    assert tap(simulation, SHORT).tapped == "monkey-coconut"


def test_a_tag_that_moves_leaves_a_piece_that_is_asked_for_next(simulation):
    tap(simulation, USUAL)
    tap(simulation, USUAL)
    view = send(simulation, ThisIs("monkey-coconut"))
    assert (view.piece, view.done, view.notice) == ("monkey-banana", 1, None)
    assert tap(simulation, SHORT).piece == "monkey-grape"
    assert simulation.session.journal.tags == {SHORT: "monkey-banana", USUAL: "monkey-coconut"}


@pytest.mark.parametrize("way", [Enrol(PIECES, replace=True), Enrol(())], ids=["Redo", "Whose"])
def test_two_pieces_that_are_the_wrong_way_round_swap_their_tags(simulation, way):
    for uid in (USUAL, SHORT, LONG):
        tap(simulation, uid)
    tags = simulation.session.journal.tags
    before = {**tags}
    send(simulation, way)
    assert tap(simulation, SHORT).tapped == "monkey-coconut"
    assert send(simulation, ThisIs("monkey-banana")).tapped == "monkey-banana"
    assert tags == dict(zip((SHORT, USUAL, LONG), PIECES, strict=True))
    assert not send(simulation, Press(Button.UNDO)).can_go_back
    assert tags == before


def test_a_phone_is_refused(simulation):
    assert "phones" in tap(simulation, "08A1B2C3").notice
    assert simulation.session.journal.tags == {}


def test_skip_and_undo(simulation):
    send(simulation, SkipPiece())
    tap(simulation, USUAL)
    assert send(simulation, Press(Button.UNDO)).piece == "monkey-coconut"
    assert simulation.session.journal.tags == {}


def test_a_lost_tag_is_replaced_in_mid_match_and_no_inventory_card_is_named():
    table = played(durian())
    send(table.simulation, Enrol(("grape1-banana2",), replace=True))
    table.simulation.session.journal.assign({"durian1-banana2": tag_of("durian1-banana2")})
    refusal = tap(table.simulation, tag_of("durian1-banana2"))
    assert (refusal.tapped, refusal.piece) == (None, "grape1-banana2")
    assert "durian" not in refusal.notice
    assert not send(table.simulation, ThisIs("grape1-banana2")).can_go_back
    send(table.simulation, Press(Button.OK))
    tap(table.simulation, USUAL)
    send(table.simulation, StopEnrolling())
    table.press("ok")
    table.tap(f"uid:{USUAL}")
    assert table.summary["held"] == "grape1-banana2"
