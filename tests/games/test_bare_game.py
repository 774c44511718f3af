"""A game needs only rules, a referee and a screen. All else has a default, or is left out."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pygame
import pytest

from companion.core.corrections import EndMatch, HandOver, Leave
from companion.core.errors import CompanionError
from companion.core.registry import GAMES, register
from companion.screen.lineup import Lineup
from companion.screen.paint.canvas import Canvas
from companion.sensing.signals import SLOT
from companion.simulator.simulation import Simulation
from companion.testing import Table
from tests.games import higher_or_lower
from tests.games.test_third_game import NAME, SCRIPT

ORIGINAL = Path(higher_or_lower.__file__).parent
ONE_KIND_OF_ROBOT = (ORIGINAL / "robots.py").read_text() + 'del ROBOTS.kinds["counter"]\n'
ENTRY = (ORIGINAL / "__init__.py").read_text().replace("range(1, 5)", "range(2, 3)")
RULES = (ORIGINAL / "rules.py").read_text()
PUPILS = """
from companion.classroom.pupils.contract import Question

PUPILS = lambda view, seat, offers: Question({}, dict(enumerate(offers)))
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Registers a copy of Higher or Lower for two, with its three parts and any that are given."""
    folder = tmp_path / "games" / tmp_path.name

    def install(**parts):
        left_out = shutil.ignore_patterns("kit.py", "review.py", "robots.py", "__pycache__")
        shutil.copytree(ORIGINAL, folder, ignore=left_out)
        for name, source in {"__init__": ENTRY, **parts}.items():
            (folder / f"{name}.py").write_text(source)
        monkeypatch.syspath_prepend(folder.parent)
        return register(folder.name)

    monkeypatch.chdir(tmp_path)
    with patch.dict(GAMES):
        yield install


@pytest.fixture
def bare_game(install):
    return install()


@pytest.fixture
def words(monkeypatch):
    """All that is written on the screen."""
    written, write = set(), Canvas.text

    def text(canvas, words, *how, **more):
        written.add(words)
        return write(canvas, words, *how, **more)

    monkeypatch.setattr(Canvas, "text", text)
    return written


def play_a_match(people):
    people.wait(2)
    cards = [people.match.board.face_up]
    for _ in people.match.board.unseen:
        people.click("higher")
        people.wait(1)
        cards.append(people.match.board.face_up)
    assert people.match.winners
    return cards


def test_it_is_played_from_the_menu_to_the_album(bare_game, sit, words):
    people = sit()
    people.click(NAME, "player-1", "remove")
    assert {"2 players", "Higher or Lower is for 2 players, not 1."} <= words
    assert "join-robot" not in people.controls
    people.click("join-frog", "options", "cards", "done", "play")
    people.key(pygame.K_ESCAPE)
    assert {"resume", "guide", "home"} <= {*people.controls}
    assert not {"review", "players"} & {*people.controls}
    people.click("resume")
    assert sorted(play_a_match(people)) == [*bare_game.contents[:5]]
    assert "review" not in people.controls
    people.click("home", "album", "matches")
    assert [match.game for match in people.link.view.album.matches] == [bare_game]
    assert not any(name.startswith("review") for name in people.controls)


def test_its_cards_pass_over_the_slot_and_an_undo_brings_the_same_one(bare_game, sit):
    people = sit(NAME)
    session = people.simulation.session
    face_down = session.referee.state.face_down
    people.press("undo")
    people.wait(3)
    assert session.referee.state.face_down is None
    people.simulation.world.spots[SLOT].miss_rate = 1
    people.click("pile")
    assert session.referee.state.face_down is None
    people.simulation.world.spots[SLOT].miss_rate = 0
    people.click("pile")
    people.wait(1)
    assert face_down and session.referee.state.face_down == face_down


def test_a_class_has_no_more_teams_than_there_are_seats(bare_game, sit):
    people = sit()
    people.click(NAME, "options", "class", "done", "play")
    assert (people.match.lesson, len(people.match.players)) == (True, 2)


@pytest.fixture
def with_corrections(bare_game):
    GAMES[NAME] = replace(bare_game, actions=(*bare_game.actions, EndMatch, HandOver, Leave))


def test_the_pause_menu_lends_no_seat_to_a_robot(with_corrections, sit, words):
    people = sit(NAME)
    people.key(pygame.K_ESCAPE)
    people.click("players", "seat-0")
    assert "leave" in people.controls
    assert not any("robot" in line for line in words)


def test_a_script_cannot_hand_a_seat_over(with_corrections):
    with Table() as table, pytest.raises(CompanionError, match="Higher or Lower has no robots"):
        table.start(NAME, "Ana, Bo")
        table.hand_over("Bo")


@pytest.mark.parametrize(
    ("parts", "robots"), [({}, [""]), ({"robots": ONE_KIND_OF_ROBOT}, ["", "guesser"])]
)
def test_another_games_robot_sits_out_or_plays_as_well_as_it_can(install, parts, robots):
    view = Simulation().session.view
    durian = Lineup(GAMES["durian"], view)
    durian.play_against(["sharp"])
    view = replace(view, settings={"players": durian.remember()[0].value})
    lineup = Lineup(install(**parts), view)
    assert [player.robot for player in lineup.players] == robots


def test_play_opens_its_line_up_with_its_flag(bare_game, companion, sit, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "companion.screen.app.run", lambda link, sets, opening, machine: opened.append(opening)
    )
    assert companion("play", NAME, "--cards", 5, "--data", "data")[0] == 0
    people = sit(opening=opened[0])
    people.click("play")
    assert len(play_a_match(people)) == 5


def test_a_script_is_run_and_stored_but_has_no_review(bare_game, companion):
    Path("match.table").write_text(SCRIPT)
    status, output, error = companion("run", "match.table", "--json", "--data", "data")
    assert (status, error, json.loads(output)["winners"]) == (0, "", ["Ana"])
    assert "Ana says higher. It is 5: right." in companion("history", 1, "--data", "data")[1]
    assert companion("review", 1, "--data", "data") == (2, "", "Higher or Lower has no review.\n")
    assert companion("review", "--data", "data")[2] == "There is nothing to review yet in data.\n"


@pytest.mark.parametrize(
    ("command", "part"),
    [
        (["demo", NAME, "--text"], "robots"),
        (["experiment", NAME], "robots"),
        (["league", NAME, "."], "robots"),
        (["play", NAME, "--robots", "guesser"], "robots"),
        (["play", NAME, "--robots", "mine.py"], "robots"),
        (["print", "kit.pdf", "--game", NAME], "kit"),
    ],
)
def test_a_command_names_the_part_that_it_lacks(bare_game, companion, command, part):
    assert companion(*command) == (2, "", f"Higher or Lower has no {part}.\n")


@pytest.mark.slow
def test_the_other_games_kits_are_printed_as_ever(install, companion):
    before = companion("print", "kit.pdf"), Path("kit.pdf").read_bytes()
    install()
    assert (companion("print", "kit.pdf"), Path("kit.pdf").read_bytes()) == before
    assert before[0][0] == 0


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"rules": RULES.replace("[TurnOver()]", "[Gesture()]")},
        {"rules": RULES.replace("[TurnOver()]", "[Lay(self.unseen[0])]")},
        {"__init__": ENTRY.replace("owns=", "pieces=lambda contents: (), owns=")},
    ],
    ids=["a piece", "another gesture", "a plain action", "no pieces"],
)
def test_a_demo_needs_one_kind_of_robot_and_no_dealer_however_cards_come(install, companion, parts):
    install(robots=ONE_KIND_OF_ROBOT, **parts)
    status, output, _ = companion("demo", NAME, "--text")
    assert (status, output.count("Ana says"), output.count("Bo says")) == (0, 4, 4)


def test_one_kind_of_robot_will_do_for_an_experiment_and_a_league(install, companion, monkeypatch):
    install(robots=ONE_KIND_OF_ROBOT, pupils=PUPILS)
    monkeypatch.setattr("companion.cli.classroom.find_spec", lambda name: None)  # No charts.
    status, output, _ = companion("experiment", NAME, "--matches", 10)
    assert (status, output.count("guesser")) == (0, 2)
    Path("mine.py").write_text("def choose(view, choices):\n    return choices[0]\n")
    status, output, _ = companion("league", NAME, ".", "--matches", 2)
    assert (status, output.count("mine.py"), output.count("guesser")) == (0, 1, 1)
