"""A family with a reader plays on the screen, and then goes on with their real cups."""

from tests.rigs.usb.desktop import play, x_server
from tests.support.usb import until


def evening(person):
    person.click("play")
    person.sees("guide")
    person.click("play")
    until(lambda: person.view.match)
    person.scan("0048261930")
    until(lambda: person.view.match.records == 1)
    person.click("pause", "home", "durian", "on-screen")
    until(lambda: person.view.simulated)
    person.click("play")
    until(lambda: person.view.match and person.view.match.phase == "draw")
    person.click("pause", "home", "album", "unfinished", "carry-on-1", "resume")
    until(lambda: not person.view.match.paused)
    person.scan("0048261931")
    until(lambda: person.view.match.records == 2)
    return person.view


def test_each_match_goes_on_where_it_began(tmp_path):
    (table := tmp_path / "table.toml").write_text('wiring = "keyboard"')
    with x_server("us", "800x480"):
        view = play(evening, "--table", table, "--data", tmp_path)
    assert (view.simulated, view.match.game.name) == (False, "monkeyland")
    assert [match.simulated for match in view.unfinished] == [False, True]
