"""The worksheets' questions are put to the program, which must give the printed answers."""

import re
import runpy
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

from companion.classroom.experiment import Share
from companion.classroom.review import review_of
from companion.classroom.robots import find_robot
from companion.core.clock import MILLISECOND
from companion.core.registry import GAMES
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.durian.review import _ringing
from companion.games.durian.rules.cards import DECK, FRUITS, NO_BANANAS, card_named
from companion.games.durian.rules.check import Order, weigh
from companion.games.durian.rules.moods import Mood
from companion.games.durian.rules.odds import Outlook
from companion.games.monkeyland.rules.actions import Begin, Jump, TurnToken
from companion.screen.inside import wording
from companion.sensing.events import Arrived, Left
from companion.sensing.sensor import Sensor
from companion.sensing.signals import SLOT, Poll, Status
from companion.session.inside.moments import PlayTrick, Trick
from tests.session.inside_classroom import Classroom

DOCS = Path(__file__).parents[2] / "docs"


def sheet(lesson):
    """The text of each element that has an id. For a row, its cells after the heading."""
    page = (DOCS / f"teachers/lessons/worksheets/{lesson}.html").read_text(encoding="utf-8")
    rows = re.findall(r'<tr id="(.+?)">(.*)', page)
    cells = {name: re.findall(r"<t[dh]>([^<]*)", row)[1:] for name, row in rows}
    return dict(re.findall(r' id="(.+?)">([^<\n]*)', page)) | cells


def first_read_with(kind, reads):
    sensor = Sensor([SLOT], {})
    for number, read in enumerate(reads, start=1):
        answer = (Status.TAG, read * 8) if read.isdigit() else (Status.EMPTY,)
        events = sensor.feed(Poll(number * 100 * MILLISECOND, SLOT, *answer))
        if any(isinstance(event, kind) for event in events):
            return number
    return "never"


def interval(wins, matches):
    share = Share.of(int(wins), int(matches))
    return f"{share.low:.0%} to {share.high:.0%}"


def test_rfid():
    says, room = sheet("rfid"), Classroom()
    room.send(PlayTrick(Trick.PRACTICE_TAG))
    assert says["dialogue"] == " ".join(wording.dialogue(e)[1] for e in room.moment.exchanges)
    for row in "abc":
        assert says[f"arrives-{row}"] == str(first_read_with(Arrived, says[f"reads-{row}"]))
    silences = first_read_with(Left, "77" + "-" * 30) - 2
    room.send(PlayTrick(Trick.MISSES))
    one_in = round(1 / room.simulation.world.spots[SLOT].miss_rate)
    assert says["silences"] == str(silences)
    printed = [says[name] for name in ("miss", "two-misses", "three-misses", "all-misses")]
    assert printed == [f"{one_in**run:,}" for run in (1, 2, 3, silences)]
    assert says["stations"] == ", ".join(wording.TITLES.values())


def test_memory():
    says, game = sheet("memory"), GAMES["monkeyland"]
    header = make_header(game, [Player("Ana"), Player("Bo")])
    seating = tuple(None if fruit == "free" else f"monkey-{fruit}" for fruit in says["before"])
    state = game.start(header).apply(Begin(seating)).apply(TurnToken("token-mango"))
    assert says["guess"] == str(len(state.offers()))
    for liana in says["jumps"].split(","):
        state = state.apply(Jump(state.seating[int(liana) - 1]))
    after = ((monkey or "free").removeprefix("monkey-") for monkey in state.seating)
    assert says["after"] == ", ".join(after)
    assert says["spans"] == [
        column.title for column in review_of(header, state).chapters[0].columns
    ]
    for robot in ("forgetful", "fair"):
        for moves in (1, 2, 3):
            assert says[f"{robot}-{moves}"] == f"{find_robot(game, robot).retention ** moves:.0%}"


def test_probability():
    says = sheet("probability")

    def card(name):
        return card_named(re.sub(r"1 (\w+), (\d) (\w+)s", r"\g<1>1-\3\2", says[name]))

    held, drawn = [card("held-1"), card("held-2")], [card("drawn-1"), card("drawn-2")]
    orders = [Order(each, 1, 0) for each in drawn]
    tally, outlook = weigh(held, orders, Mood.CALM), Outlook(DECK, held, drawn, (), Mood.CALM)
    assert says["ordered"] == str(tally.ordered["banana"])
    assert says["in-sight"] == str(tally.stock["banana"])
    kinds = Counter(
        face if face == NO_BANANAS else dict(card_named(face).halves).get("banana", 0)
        for face in Counter(outlook.unseen).elements()
    )
    assert says["unseen"] == [str(kinds[kind]) for kind in (0, 1, 2, 3, NO_BANANAS)]
    odds = outlook.odds(orders)
    assert says["chance"] == f"{odds.unsafe} in {odds.unseen}, which is {odds.chance:.0%}"
    assert says["called"] in _ringing("Ana", odds, right=False)
    for robot in ("few", "many"):
        wins, matches, printed = says[robot]
        assert printed == interval(wins, matches)
        assert says[f"{robot}-rate"] == f"{int(wins) / int(matches):.0%}"


def test_robots():
    says, view = sheet("robots"), SimpleNamespace()
    for name in ("stock", "ordered"):
        setattr(view, name, dict(zip(FRUITS, map(int, says[name]), strict=True)))
    files = (DOCS / "examples/robots/durian").glob("*.py")
    robots = {file.stem: runpy.run_path(str(file)) for file in files}
    for side in ("left", "right"):
        amount, fruit = says[side].replace("berries", "berry").split()
        setattr(view, side, half := (fruit, int(amount)))
        assert says[f"spare-{side}"] == str(robots["safer_side"]["spare"](view, half))
    for name in ("always_left", "safer_side"):
        assert says[name] == robots[name]["choose"](view, ["left", "right"])
    ringer = robots["ringer"]["choose"]
    for nerve in (1, 2):
        ringer.__globals__["NERVE"] = nerve
        assert says[f"nerve-{nerve}"] == ringer(view, ["draw", "ring"])
    for robot in "ab":
        assert says[robot] == interval(says[f"{robot}-wins"], says["matches"])
