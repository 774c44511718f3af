"""The teacher's side of a vote."""

import pygame
import pytest

from companion.core.ballots import Ballot
from companion.screen import Go
from companion.screen.app import Canvas, Opening
from companion.sensing.signals import Button
from companion.session.commands import Vote
from companion.session.phones import Lobby
from tests.phones.pupils import at_the_first_vote
from tests.screen.proof import Proof
from tests.screen.tour import PretendPhones
from tests.support.lessons import lesson


@pytest.fixture
def teach(sit):
    def at_a_vote(game, pupils=0, **how):
        lobby = Lobby("table.invalid:1", pupils=frozenset(range(pupils)))
        phones = PretendPhones()
        phones.lobby = lobby
        simulation = at_the_first_vote(lesson(game, first=1))
        return sit(simulation=simulation, opening=Opening("match"), phones=phones, **how)

    return at_a_vote


def answer(people, *choices):
    for pupil, choice in enumerate(choices):
        people.link.send(Vote(Ballot(pupil, choice, 50)))
    people.wait()


def texts(people, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("companion.screen.app.Canvas", Proof)
        return [text for text, *_place in people.app._draw().canvas.texts]


def test_a_show_of_hands_takes_a_touch_for_each_choice_and_the_majority_moves(teach):
    people = teach("durian")
    people.click("hands", "hands-9", "hands-19", "percent-70", "close")
    assert "The class chooses: Ring the bell" in people.lines
    assert people.link.view.vote.result.counts == (9, 19)
    people.click("majority")
    assert people.game.check.ringer == 0


def test_the_screen_counts_the_answers_but_shows_no_choice_or_odds_until_the_close(
    teach, monkeypatch
):
    pictures = []
    for choices in ((0, 0, 1), (1, 1, 1)):
        people = teach("durian", pupils=5)
        assert "close" not in people.controls
        answer(people, *choices)
        pictures.append(people.pixels)
    assert pictures[0] == pictures[1]
    assert "3 / 5" in texts(people, monkeypatch)
    assert "odds" not in people.controls
    people.click("close")
    short = people.link.view.vote.result.chances[1]
    assert f"We guessed 50%, and the true odds are {short:.0%}." in texts(people, monkeypatch)
    assert "odds" in people.controls


def test_to_open_the_odds_first_gives_up_the_vote(teach):
    people = teach("durian", pupils=5)
    people.click("odds")
    answer(people, 1)
    assert ("next" in people.controls, people.link.view.vote.ballots) == (True, ())
    people.click("back")
    assert "pile" in people.controls


def test_ok_closes_the_vote_and_ok_moves_but_a_double_press_does_not_skip_the_result(teach):
    people = teach("monkeyland", pupils=3)
    answer(people, 2, 2, 0)
    liana = people.link.view.vote.question.choices[2].number
    for _press in range(2):
        people.simulation.press(Button.OK)
        people.wait(0.15)
    people.wait()
    assert (people.game.moves, "majority" in people.controls) == (0, True)
    people.press("ok")
    assert people.game.last_leap.source == liana
    assert people.link.view.vote.is_open


def test_hands_can_be_counted_with_three_buttons(teach):
    people = teach("monkeyland")
    people.press("ok")
    while (focus := people.app.focus.control) is None or focus.name != "hands-2":
        people.press("right")
    people.press("ok")
    people.press("ok")
    assert people.link.view.vote.result.counts == (2, 0, 0, 0, 0, 0)


def test_an_answer_that_comes_in_takes_nothing_from_under_the_teachers_finger(teach):
    people = teach("monkeyland", pupils=3)
    people.click("hands", "choice-1", "hands-4")
    answer(people, 0, 1)
    people.click("close")
    assert people.link.view.vote.result.counts[:2] == (1, 5)


def test_a_look_back_at_the_board_loses_no_hands_and_the_next_vote_starts_from_none(teach):
    people = teach("monkeyland")
    people.click("hands", "hands-3", "hands-11", "back", "hands", "hands-5", "close")
    assert people.link.view.vote.result.counts == (3, 11, 5, 0, 0, 0)
    people.click("majority")
    people.wait(5)
    people.click("hands", "hands-2", "close")
    counts = people.link.view.vote.result.counts
    assert counts[0] == sum(counts) == 2


def test_the_treat_stays_in_sight_while_hands_are_counted_and_beside_the_result(teach, monkeypatch):
    people = teach("monkeyland")
    (treat,), drawn = people.link.view.vote.question.pictures, []
    for clicks in (["hands"], ["hands-2", "close"]):
        people.click(*clicks)
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "picture", lambda _canvas, name, *_, **__: drawn.append(name))
            people.app._draw()
        assert treat in drawn
        drawn.clear()


def test_a_tie_is_told_and_the_teacher_may_move_otherwise(teach):
    people = teach("durian", pupils=2)
    answer(people, 0, 1)
    people.key(pygame.K_v)
    assert people.lines[-1].startswith("A tie!")
    people.click("board", "bell")
    assert people.game.check


def test_with_real_pieces_the_class_moves_the_monkey(teach):
    people = teach("monkeyland", pupils=1, real=True)
    answer(people, 0)
    people.click("close")
    assert "majority" not in people.controls
    state = people.simulation.session.referee.state
    people.put(state.seating[state.jumpers[0] - 1], f"liana-{state.free_liana}")
    assert (people.game.moves, "board" in people.controls) == (1, False)


def test_a_result_does_not_hide_a_notice(teach, monkeypatch):
    people = teach("monkeyland", pupils=1, real=True)
    answer(people, 0)
    people.click("close")
    people.tap("no-bananas")
    assert {"That is not a Monkeyland piece.", "Votes"} <= {*texts(people, monkeypatch)}


def test_an_undone_move_shows_the_board_and_not_the_old_result(teach):
    people = teach("durian", pupils=1)
    answer(people, 0)
    people.click("pile", "undo")
    assert {"pile", "odds"} <= people.controls.keys()


def test_a_vote_that_is_held_after_an_undo_shows_its_result(teach):
    people = teach("durian", pupils=1)
    people.click("pile", "undo")
    answer(people, 0)
    people.click("close")
    assert "majority" in people.controls


def test_the_line_up_after_a_lesson_is_for_the_same_class(teach):
    people = teach("durian")
    people.app._do(Go.LINE_UP)
    people.wait()
    people.click("play")
    assert [player.robot for player in people.match.players] == ["", "odds", "odds"]
    assert people.match.lesson
    assert "players" not in people.link.view.settings


def test_a_match_outside_class_mode_has_no_vote(sit):
    people = sit("monkeyland", options={"tokens": "screen"})
    people.click("ok")
    answer(people, 0)
    assert {"hands", "pupils"}.isdisjoint(people.controls)
    assert len(people.simulation.session.referee.match.records) == 1
