"""`companion enrol` through the Pi's real child process, with stand-in libraries."""

import os

import pytest

from companion.screen.app import App
from tests.devices.pretend_pi import become_a_pi


def test_the_simulated_table_needs_no_enrolment(companion):
    status, _, error = companion("enrol")
    assert (status, error.startswith("Enrolment is for real readers")) == (2, True)


@pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX")
def test_it_opens_on_real_wiring_with_one_games_pieces(companion, tmp_path, monkeypatch):
    become_a_pi(tmp_path, monkeypatch, {"slot": 5}, {})
    (tmp_path / "table.toml").write_text("wiring = 'spi'\n[select_pins]\nslot = 5")
    offered = []

    def look_and_leave(app, wait):
        offered.extend(c.name for c in app.frame.controls if c.name.startswith("enrol-"))
        app.running = False

    monkeypatch.setattr(App, "step", look_and_leave)
    arguments = ("--table", tmp_path / "table.toml", "--data", tmp_path)
    assert companion("enrol", "monkeyland", *arguments)[0] == 0
    assert offered == ["enrol-monkey-banana"]
