import pytest

from companion.referee.inputs import Enter, Press
from companion.referee.match_view import Decision
from companion.referee.readers import part_name
from companion.referee.rulings import ruling_on
from companion.sensing.events import Arrived, HealthChanged, Left
from companion.sensing.signals import SLOT, Button
from tests.support.tables import durian, played

ACCEPTED, REFUSED, NOTED = Decision


@pytest.mark.parametrize(
    ("steps", "event", "decision", "rule"),
    [
        ("", Enter("do-nothing"), ACCEPTED, "A card on the reader is drawn by the player on turn."),
        ("", Press(Button.UNDO), ACCEPTED, "Undo takes back the latest action."),
        ("", Press(Button.LEFT), REFUSED, "Draw a card first."),
        ("pause", Press(Button.BELL), REFUSED, "The match is paused. Press Resume first."),
        (
            "",
            Arrived(SLOT, "04A1B2C3", None),
            REFUSED,
            "The tag on the reader is not enrolled. Take it off, or enrol it.",
        ),
        (
            "",
            Enter("unreadable"),
            REFUSED,
            "Only a card that is being dealt can be left for later.",
        ),
        ("", HealthChanged(SLOT), NOTED, "Trouble with a reader never changes the score."),
        ("pause", Left(SLOT), NOTED, "Nothing is judged during a pause."),
        ("", Left(SLOT), NOTED, "Lifting a piece is never a move."),
        ("", Arrived("liana-1", "04A1B2C3", None), NOTED, "No rule makes this a move."),
    ],
)
def test_every_input_gets_a_ruling(steps, event, decision, rule):
    session = played(durian(steps)).simulation.session
    session.referee.handle(event, session.clock.now)
    assert ruling_on(event, session.referee) == (decision, rule)


def test_the_parts_of_the_table_have_names():
    assert [*map(part_name, [*Button, SLOT, "liana-9"])] == [
        "the bell",
        "the left button",
        "the right button",
        "the OK button",
        "the undo button",
        "the reader",
        "liana 9",
    ]
