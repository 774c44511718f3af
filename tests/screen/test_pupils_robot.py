"""A pupil's robot, from the line-up to its first move."""

from pathlib import Path

from companion.core.registry import GAMES
from companion.screen.app import Opening

TEMPLATE = Path(__file__).parents[2] / "docs/examples/robots/monkeyland/last_jump.py"


def test_a_robot_from_a_file_takes_a_seat_and_moves(sit):
    people = sit(opening=Opening("menu", GAMES["monkeyland"], robots=(str(TEMPLATE),)))
    people.click("player-0", "remove", "play", "mix")
    people.wait(3)
    people.click("ok")
    people.wait(15)
    assert [player.robot for player in people.match.players] == [str(TEMPLATE)]
    session = people.simulation.session
    assert session.referee.state.moves and session.view.warnings == ()
