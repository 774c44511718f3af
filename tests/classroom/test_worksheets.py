"""The worksheets' questions are put to the program, which must give the printed answers."""

import csv
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.core.clock import MILLISECOND
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.lessons import probability, robots
from companion.games.durian.rules.cards import card_named
from companion.games.monkeyland import lessons as memory
from companion.games.monkeyland.rules.actions import Begin, Jump, TurnToken
from companion.lessons import rfid
from companion.lessons.questions import Gap, Table
from companion.screen.inside import wording
from companion.sensing.events import Arrived, Left
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Poll, Status
from companion.session.inside.moments import PlayTrick, Trick
from tests.session.inside_classroom import Classroom

MINE, ANSWERS = robots.LESSON.starters


def answers(lesson, number):
    """What the teacher's copy has in that question's gaps. A tick or another picture is True."""
    (table,) = (part for part in lesson.questions()[number - 1].parts if isinstance(part, Table))
    gaps = [cell.answer for row in table.rows for cell in row if isinstance(cell, Gap)]
    return [answer if isinstance(answer, str) else True for answer in gaps]


def first_read_with(kind, reads):
    sensor = Sensor([SLOT], {})
    for number, read in enumerate(reads, start=1):
        answer = (Status.TAG, read * 8) if read.isdigit() else (Status.EMPTY,)
        events = sensor.feed(Poll(number * 100 * MILLISECOND, SLOT, *answer))
        if any(isinstance(event, kind) for event in events):
            return number
    return "–"


def test_rfid():
    room = Classroom()
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    assert wording.origin(room.moment) == "The reader switches its field on."
    assert answers(rfid, 2) == [wording.dialogue(each)[1] for each in room.moment.exchanges]
    assert answers(rfid, 3) == [*wording.TITLES.values()]
    assert answers(rfid, 5) == [str(first_read_with(Arrived, row)) for row in rfid.READS]
    assert answers(rfid, 7) == [str(first_read_with(Left, "77" + "-" * 30) - 2)]
    room.send(PlayTrick(Trick.MISSES))
    one_in = round(1 / room.simulation.world.spots[SLOT].miss_rate)
    assert answers(rfid, 8) == [f"1 in {one_in**run}" for run in (2, 3, 4)]


def test_memory():
    def seating(fruits):
        return tuple(fruit and f"monkey-{fruit}" for fruit in fruits)

    game = GAMES["monkeyland"]
    state = game.start(make_header(game, [Player("Ana"), Player("Bo")]))
    state = state.apply(Begin(seating(memory.BEFORE))).apply(TurnToken("token-mango"))
    assert answers(memory, 7) == [f"1 in {len(state.offers())}"]
    for liana in memory.JUMPS:
        state = state.apply(Jump(state.seating[liana - 1]))
    assert state.seating == seating(memory.AFTER)
    assert answers(memory, 6) == ["60", "36", "90", "81"]


def test_probability():
    assert answers(probability, 1) == ["3", "4"]
    assert answers(probability, 2) == [True, "", "", "", ""]
    assert answers(probability, 3) == ["16", "27", "59"]


def test_robots():
    left, right = card_named(robots.HELD).halves
    view = SimpleNamespace(stock=robots.STOCK, ordered=robots.ORDERED, left=left, right=right)
    ideas = runpy.run_path(str(ANSWERS))
    assert answers(robots, 1) == [str(ideas["spare"](view, fruit)) for fruit in view.stock]
    assert answers(robots, 2) == [f'"{ideas["careful"](view)}"']
    for nerve, printed in enumerate(answers(robots, 3), 1):
        exec(robots.RINGING, code := {"NERVE": nerve})
        assert printed == str(code["should_ring"](view))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ringing", "side"), [("too_many", "parrot"), ("long_list", "careful"), ("gambler", "trap")]
)
def test_each_idea_makes_a_robot_that_beats_the_starter(companion, tmp_path, ringing, side):
    source = MINE.read_text(encoding="utf-8").replace("return False", f"return {ringing}(view)")
    source = source.replace('return "left"', f"return {side}(view)")
    (path := tmp_path / "idea.py").write_text(ANSWERS.read_text(encoding="utf-8") + source)
    flags = ("--robots", f"{path},{MINE}", "--matches", 40, "--out", tmp_path)
    assert ".py:" not in companion("experiment", "durian", *flags)[1]
    with Path(tmp_path, "summary.csv").open(encoding="utf-8-sig") as file:
        assert float(next(csv.DictReader(file))["low_95"]) > 0.5
