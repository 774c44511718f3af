"""One registration, and all of the companion works for a game that it has never heard of."""

import json
from contextlib import closing
from itertools import pairwise

import pypdfium2
import pytest

from companion.journal.journal import Journal
from companion.screen.app import Opening
from companion.simulator.simulation import Simulation
from tests.games.higher_or_lower.rules import DECK
from tests.screen.test_whole_matches import Buttons, Mouse

NAME = "higher-or-lower"
SCRIPT = """
game higher-or-lower
players Ana, Bo
cards 5
clock 30
tap number-9
expect notice That card is not in the pile. Take the top one.
tap number-3
tap number-5
expect face_up number-3
press right
expect scores.Ana 1
tap number-1
power-cut
expect waiting_for resume
press ok
expect waiting_for guess
wait 31
expect scores.Bo 1
press undo
press right
expect scores.Bo 0
enter number-2
press right
tap number-4
press right
expect scores {"Ana": 2, "Bo": 1}
expect winners ["Ana"]
"""

pytestmark = pytest.mark.usefixtures("third_game")


@pytest.fixture
def script(tmp_path):
    (tmp_path / "match.table").write_text(SCRIPT)
    return tmp_path / "match.table"


@pytest.mark.parametrize("via", ["mock", "spi"])
def test_it_plays_by_script_and_resumes_after_a_power_cut(companion, script, tmp_path, via):
    status, output, error = companion("run", script, "--via", via, "--json", "--data", tmp_path)
    assert (status, error, json.loads(output)["over"]) == (0, "", True)


def test_it_is_stored_told_and_reviewed(companion, script, tmp_path):
    companion("run", script, "--data", tmp_path)
    story = companion("history", 1, "--data", tmp_path)[1]
    assert "Higher or Lower" in story
    assert "A card is laid face down.\n  Ana says higher. It is 5: right." in story
    assert "Taken back: Bo says lower." in story
    assert companion("review", "--data", tmp_path, "--out", tmp_path / "review.html")[0] == 0
    page = (tmp_path / "review.html").read_text()
    assert all(words in page for words in ("How well did we guess?", "2 of 2", "1 of 2"))


def guess_higher(hands):
    hands.push("right") if isinstance(hands, Buttons) else hands.use("higher")
    hands.people.wait(1)


@pytest.mark.parametrize("kind", [Mouse, Buttons])
def test_it_is_played_from_the_menu_to_a_rematch(sit, kind):
    people = sit()
    hands = kind(people)
    for name in (NAME, "options", "cards", "done", "guide"):
        hands.use(name)
    assert "The cards run from 1 to 5." in people.lines[0]
    for name in ("next", "done", "play"):
        hands.use(name)
    people.wait(2)
    cards = [people.match.board.face_up]
    for _ in range(4):
        guess_higher(hands)
        cards.append(people.match.board.face_up)
    rises = [after > before for before, after in pairwise(cards)]
    assert sorted(cards) == [*DECK[:5]]
    assert people.match.scores == (sum(rises[::2]), sum(rises[1::2]))
    for name in ("review", "done", "ok"):
        hands.use(name)
    assert (people.match.scores, people.match.winners) == ((0, 0), ())


def test_its_robot_takes_its_own_turns(sit):
    people = sit()
    people.click(NAME, "player-1", "remove", "join-robot", "player-1", "counter", "play")
    assert [player.robot for player in people.match.players] == ["", "counter"]
    for _ in range(4):
        people.wait(4)
        assert people.match.turn == 0
        people.click("higher")
    people.wait(4)
    assert people.match.winners
    assert people.match.scores[1] > 0


def test_its_cards_are_enrolled_and_played_and_the_match_is_carried_on(sit, tmp_path):
    with closing(Simulation(Journal(tmp_path), via="spi", enrolled=False)) as simulation:
        people = sit(real=True, simulation=simulation)
        people.click("back", NAME, "options", "cards", "enrol")
        for card in DECK[:5]:
            assert people.link.view.enrolment.piece == card
            people.tap(card)
        people.click("done", "done", "play")
        people.tap("number-2")
        people.click("hand", "pile", "number-4")
    with closing(Simulation(Journal(tmp_path), enrolled=False)) as simulation:
        simulation.session.reopen_latest()
        people = sit(real=True, simulation=simulation)
        people.click("carry-on", "resume", "higher")
        people.tap("number-1")
        assert (people.match.scores, people.match.phase) == ((1, 0), "guess")


@pytest.mark.parametrize("scene", ["menu", "enrolment"])
def test_three_games_fit_on_the_screen(sit, scene):
    opening = Opening(scene)
    people = sit(real=scene != "menu", simulation=Simulation(enrolled=False), opening=opening)
    canvas = people.app.frame.canvas
    rects = [canvas.rect(control.box) for control in people.controls.values()]
    assert any(NAME in name or DECK[0] in name for name in people.controls)
    assert all(canvas.surface.get_rect().contains(rect) for rect in rects)
    assert all(len(rect.collidelistall(rects)) == 1 and min(rect.size) >= 24 for rect in rects)


def test_the_demo_plays_it(companion, tmp_path):
    status, output, _ = companion("demo", NAME, "--text", "--picture", tmp_path / "end.png")
    assert (status, output.count(" says "), (tmp_path / "end.png").exists()) == (0, 8, True)


def test_an_experiment_takes_its_flag_and_uses_worker_processes(companion, tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("companion.cli.classroom.find_spec", lambda name: None)  # No charts.
    status, output, _ = companion(
        "experiment", NAME, "--cards", 5, "--matches", 300, "--out", tmp_path
    )
    guesser, counter = (float(line.split()[-1]) for line in output.splitlines()[1:3])
    assert status == 0
    assert 0.8 < guesser < 1.2 < counter <= 2  # With five cards, each has two guesses.


def test_its_kit_is_printed(companion, tmp_path):
    status, output, _ = companion("print", tmp_path / "kit.pdf", "--game", NAME)
    pages = pypdfium2.PdfDocument((tmp_path / "kit.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert (status, output.startswith("Saved 8 pages")) == (0, True)
    assert "How to play Higher or Lower" in text
    assert {f"{number}." for number in range(1, 10)} <= {*text.split()}
