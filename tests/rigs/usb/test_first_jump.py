"""From empty folders to a first jump of Monkeyland, with a new reader and six cups."""

import pytest

from companion.devices.table_file import default_table_path
from companion.journal import archive
from companion.journal.database import default_folder
from tests.rigs.usb.desktop import play, x_server
from tests.support.usb import until

CUPS = [f"00{48_261_930 + 1_117 * number}" for number in range(6)]


def first_jump(person):
    """Gives what it took before the jump, and the game after it."""
    person.sees("monkeyland")
    person.scan(CUPS[0])
    person.click("use-reader", "play")
    person.sees("guide")
    person.click("play")
    until(lambda: person.view.match)
    for cup in CUPS:
        revision = person.view.revision
        person.scan(cup)
        until(lambda revision=revision: person.view.revision != revision)
    person.click("ok")
    until(lambda: person.view.match.board.game.treat)
    spent = person.taps, person.touches
    person.scan(CUPS[2])
    until(lambda: person.view.match.board.game.leaps)
    return spent, person.view


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_a_jump_is_judged_after_seven_taps_and_at_most_six_touches(tmp_path, monkeypatch, layout):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    with x_server(layout, "800x480"):
        (taps, touches), view = play(first_jump)
    assert taps == 1 + len(CUPS)
    assert touches <= 6
    (leap,) = view.match.board.game.leaps
    assert (leap.source, leap.target, view.simulated) == (3, 7, False)
    assert default_table_path().read_text() == 'wiring = "keyboard"\n'
    assert archive.tags(default_folder()) == {}
