"""A real table, rehearsed with nothing but the mouse."""

import re

import pytest

from companion.cli import main
from companion.core.registry import GAMES
from companion.core.sets import Sets
from companion.journal.journal import Journal
from companion.lights.palette import WAITING
from companion.lights.scene import lights_for
from companion.screen import app, lamps
from companion.sensing.signals import LIANAS, SLOT, Button
from companion.session.commands import Enrol, Remember
from companion.session.inside.moments import LookInside
from companion.simulator.rehearsal import rehearsal
from tests.screen.proof import Proof


@pytest.fixture
def people(sit, monkeypatch):
    monkeypatch.setattr(app, "Canvas", Proof)
    people = sit(real=True, simulation=rehearsal(Sets(), seed=1))
    people.view = lambda: people.simulation.session.view
    return people


def lying(people, reader=None):
    table = people.view().rehearsal
    kind = (piece for piece in table.pieces if piece.like == table.open_kind)
    return [piece.number for piece in kind if piece.reader == reader and not piece.tapped]


def carry(people, piece, reader):
    people.drag(f"rehearsal-piece-{piece}", people.place_of(f"rehearsal-plug-{reader}"))
    people.wait()


def tap_a_card(people):
    people.click(f"rehearsal-piece-{lying(people)[0]}")


def enrol(people, game):
    first = Sets().pieces(GAMES[game])[0]
    people.click("tags", f"enrol-{first}", "rehearsal-tap-all")
    people.wait(20)
    people.click("done", "back", game)


def deal(people):
    people.click("play")
    while people.match.phase in ("deal", "inventory"):
        tap_a_card(people)
    people.wait(2)


def words(people):
    return " ".join(text for text, *_place in people.app.frame.canvas.texts)


def test_the_doctors_walk(people):
    assert not people.view().simulated
    people.click("doctor")
    people.wait(3)
    people.click("walk")
    tag = lying(people)[0]
    for _part in range(len((SLOT, *LIANAS, *Button))):
        if (part := people.view().checkup.asking) in list(Button):
            people.click(f"rehearsal-{part}")
        else:
            carry(people, tag, part)
    assert "Everything works." in words(people)


def test_the_wrong_piece_is_refused_in_enrolment_and_stopping_stops_the_taps(people):
    people.click("tags", "enrol-monkey-banana", "rehearsal-piece-monkey-banana")
    people.wait(2)
    people.click("rehearsal-piece-monkey-banana")
    assert "already on" in people.view().enrolment.notice
    people.click("again", "rehearsal-tap-all", "stop")
    people.wait(1)
    assert 1 < len(people.view().enrolled) < 8
    assert not people.view().rehearsal.busy


def test_a_jump_and_a_repair(people):
    enrol(people, "monkeyland")
    people.click("play")
    for monkey, liana in zip(lying(people), LIANAS[:6], strict=False):
        carry(people, monkey, liana)
    people.click("rehearsal-ok")
    people.wait(3)
    carry(people, *lying(people, "liana-1"), "liana-7")
    people.wait(5)
    assert people.game.barred_liana == 7
    (stray,) = lying(people, "liana-7")
    carry(people, stray, "liana-1")
    people.wait(5)
    assert people.match.board.repair
    carry(people, stray, "liana-7")
    people.wait(5)
    assert not people.match.board.repair


def test_a_card_on_an_order_pad_is_ordered_and_leaves_the_pad_free(people):
    enrol(people, "durian")
    deal(people)
    carry(people, lying(people)[0], "liana-7")
    assert len(people.game.orders) == 1
    assert not people.simulation.world.spots["liana-7"].uids


def test_a_dead_slot_reads_nothing_until_it_is_plugged_in_again(people):
    enrol(people, "durian")
    deal(people)
    people.click("rehearsal-plug-slot")
    people.wait(3)
    revision = people.view().revision
    tap_a_card(people)
    assert "Reader not answering: main reader" in words(people)
    assert people.view().revision == revision
    people.click("rehearsal-plug-slot")
    people.wait(3)
    tap_a_card(people)
    assert people.view().revision > revision


def test_a_card_that_a_dead_slot_missed_is_looked_at_and_entered_by_hand(people):
    enrol(people, "durian")
    deal(people)
    people.click("rehearsal-plug-slot")
    tap_a_card(people)
    people.click("rehearsal-look", "hand", "pile")
    face = re.sub(r"-[b-z]$", "", people.view().rehearsal.face)
    people.click(f"{face}-any", "rehearsal-right")
    assert len(people.game.orders) == 1


def test_the_panels_buttons_move_the_focus_on(people):
    visited = set()
    for _press in range(3):
        people.click("rehearsal-right")
        visited.add(people.app.focus.control.name)
    assert len(visited) == 3


def test_a_face_is_shown_only_when_asked_for_and_only_until_the_next_move(people):
    first, second, *_rest = lying(people)
    carry(people, first, "liana-1")
    assert people.view().rehearsal.face is None
    people.click("rehearsal-look")
    assert people.view().rehearsal.face.startswith("monkey-")
    carry(people, second, "liana-2")
    assert people.view().rehearsal.face is None


def test_the_box_looks_the_same_however_it_is_shuffled(sit):
    pictures = set()
    for seed in (1, 2):
        people = sit(simulation=rehearsal(Sets(), seed))
        people.click("rehearsal-box-2")
        people.view = lambda people=people: people.link.view
        carry(people, lying(people)[0], "liana-1")
        pictures.add(people.pixels)
        people.link.send(Enrol(("no-bananas",)))
        people.wait()
        pictures.add(people.pixels)
    assert len(pictures) == 2


def test_the_inside_view_fits_beside_it(people):
    people.link.send(LookInside(True))
    people.wait()
    assert {"inside-step", "rehearsal-bell", "doctor"} <= people.controls.keys()
    assert not list(people.app.frame.canvas.faults())


def test_the_command_leaves_the_owners_files_alone(monkeypatch, tmp_path):
    for folder in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(folder, str(tmp_path))
    seen = []
    monkeypatch.setattr(app, "run", lambda session, *rest: seen.append(session))
    with pytest.raises(SystemExit, match="0"):
        main(["play", "--rehearse"])
    (session,) = seen
    assert session.view.rehearsal
    assert session.journal.folder is None
    assert not list(tmp_path.iterdir())


def test_the_settings_lead_into_a_rehearsal_and_back(monkeypatch, tmp_path):
    with Journal(tmp_path) as journal:
        journal.remember("language", "de")
        journal.assign({"monkey-banana": "04AABBCC"})
    views = []

    def run(session, sets, opening, machine):
        views.append(session.view)
        if len(views) == 1:
            machine.rehearse()
        elif session.view.rehearsal:
            session.send(Remember("language", "fr"))

    monkeypatch.setattr(app, "run", run)
    with pytest.raises(SystemExit, match="0"):
        main(["play", "--data", str(tmp_path)])
    assert [bool(view.rehearsal) for view in views] == [False, True, False]
    assert [view.settings["language"] for view in views] == ["de"] * 3
    assert not views[1].enrolled


def test_only_a_simulated_table_offers_a_rehearsal(sit):
    asked = []
    real = sit(real=True, rehearse=lambda: asked.append("real"))
    real.click("settings", "page-table")
    assert "rehearse" not in real.controls
    people = sit(rehearse=lambda: asked.append("simulated"))
    people.click("settings", "page-table", "builders", "rehearse")
    assert asked == ["simulated"]
    assert not people.app.running


def test_the_command_refuses_a_data_folder(capsys, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main(["play", "--rehearse", "--data", str(tmp_path)])
    assert "saves nothing" in capsys.readouterr().err


def test_the_lamps_show_the_lights(people, monkeypatch):
    lit, lamp = {}, lamps.lamp

    def noted(frame, reader, box):
        lit[reader] = lights_for(frame.view, frame.now).get(reader)
        lamp(frame, reader, box)

    enrol(people, "durian")
    monkeypatch.setattr("companion.screen.rehearsal.lamp", noted)
    people.click("play")
    assert lit == {SLOT: WAITING, **dict.fromkeys(LIANAS)}
