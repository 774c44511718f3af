"""A class's questions, points and chart, from a match's records alone."""

from collections import Counter, defaultdict
from random import Random
from statistics import fmean

import pytest

from companion.classroom.ballot_box import BallotBox
from companion.classroom.guesses import whole_review
from companion.classroom.questions import PERCENTS, QUIZZES
from companion.classroom.votes import HANDS, MOST_PUPILS, nickname
from companion.core.ballots import Ballot, CloseVote
from companion.core.corrections import EndMatch, Join
from companion.core.match import Match, Narrator, Undo
from companion.core.offers import Gesture
from companion.games.durian.rules.actions import Deal, Draw, DrawAndPlace, Ring
from companion.games.monkeyland.rules.actions import Begin, Jump
from companion.journal.journal import Journal
from tests.support.lessons import lesson

DRAW, RING = 0, 1
MONKEYS = [f"monkey-{fruit}" for fruit in ("banana", "grape", "mango", "orange")]


def durian(own="no-bananas"):
    """The class sees one banana in stock, and a robot has ordered two."""
    match = Match(lesson("durian", first=2))
    cards = iter(["banana1-grape2", "strawberry1-grape2"])
    for seat in match.state.holders:
        match.apply(Deal(own if seat == 0 else next(cards)))
    match.apply(DrawAndPlace("durian1-banana2", 1))
    return match


def monkeyland():
    match = Match(lesson("monkeyland", monkeys="4"))
    match.apply(Begin((*MONKEYS, None)))
    return match


def miss(match):
    state = match.state
    unseen = (state.seating[n - 1] for n in state.jumpers if not state.shown[n - 1])
    match.apply(Jump(next(m for m in unseen if m != f"monkey-{state.treat}")))


def voted(match, *notes):
    box = BallotBox(match)
    for note in notes:
        assert box.accepts(note)
        match.apply(note)
    return box


def questions(game, seeds, **options):
    """From random play: each question's state, its chances, and the state at the end."""
    for seed in seeds:
        random, header = Random(seed), lesson(game, seed, **options)
        state, asked = header.game.start(header), []
        while not state.over:
            if found := QUIZZES[header.game].ask(state):
                asked.append((state, *found))
            offers = state.offers()
            offer = random.choice(
                offers if random.random() < 0.3 or game != "durian" else offers[-1:]
            )
            state = state.apply(
                state.resolve(offer, random) if isinstance(offer, Gesture) else offer
            )
            if state.phase == "next-game":
                break
        yield from ((*each, state) for each in asked)


KINDS = [
    ("durian", {"mood": "changing"}),
    ("monkeyland", {"monkeys": "4"}),
    ("monkeyland", {"adventure": "12"}),
]


@pytest.mark.parametrize(("game", "options"), KINDS)
def test_the_best_answer_is_the_likeliest_choice_and_the_true_chance(game, options):
    asked = [*questions(game, range(4), **options)]
    assert len(asked) > 3
    for state, question, chances, _end in asked:
        assert {choice.offer for choice in question.choices} <= {*state.offers()}
        answers = [(choice, percent) for choice in range(len(chances)) for percent in PERCENTS]
        points = {answer: question.points(chances, *answer) for answer in answers}
        assert all(0 <= each <= 100 for each in points.values())
        likeliest = chances.index(max(chances))
        honest = 10 * round(10 * chances[question.estimated(likeliest)])
        assert points[likeliest, honest] == max(points.values()) == 100


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), KINDS)
def test_the_true_odds_come_true_that_often(game, options):
    quiz, by_chance = QUIZZES[lesson(game).game], defaultdict(list)
    for state, _question, chances, end in questions(game, range(120), **options):
        for chance, right in zip(chances, quiz.outcome(state, end), strict=True):
            by_chance[chance if chance in (0, 1) else "between", chance > 0.4].append(
                (chance, right)
            )
    assert len(by_chance) == 4
    for (kind, _high), cases in by_chance.items():
        said, happened = map(fmean, zip(*cases, strict=True))
        assert happened == pytest.approx(said, abs=0.06 if kind == "between" else 0)


def test_points_do_not_depend_on_the_card_that_the_class_happens_to_hold():
    notes = Ballot(0, RING, 60), Ballot(1, DRAW, 10), CloseVote()
    lucky, unlucky = (voted(durian(own), *notes) for own in ("no-bananas", "do-nothing"))
    assert lucky.view() == unlucky.view()
    short = lucky.view().result.chances[RING]
    assert lucky.view().totals == {
        n: round(100 - 100 * (q - short) ** 2) for n, q in enumerate((0.6, 0.1))
    }
    for box, happened in ((lucky, False), (unlucky, True)):
        assert [*box.guesses()] == []
        box.match.apply(Ring(0))
        assert [guess.happened for guess in box.guesses()] == [happened] * 2


def test_in_monkeyland_a_seen_monkey_has_no_chance_and_the_unseen_share_it():
    match = monkeyland()
    miss(match)
    miss(match)
    result = voted(match, CloseVote()).view().result
    assert sorted(result.chances) == [0, 0.5, 0.5]


def test_a_pupil_answers_once_and_only_while_the_vote_is_open():
    box = voted(durian(), Ballot(3, RING, 50))
    bad = [
        (3, DRAW, 0),
        (4, 2, 0),
        (4, -1, 0),
        (4, DRAW, 55),
        (4, DRAW, 110),
        (MOST_PUPILS, DRAW, 0),
    ]
    assert not any(box.accepts(Ballot(*each)) for each in bad)
    assert (box.view().totals, box.view().result) == ({}, None)
    box.match.apply(CloseVote())
    assert not any(map(box.accepts, (Ballot(4, DRAW, 0), CloseVote())))


def test_hands_add_to_the_devices_and_score_as_one():
    view = voted(durian(), Ballot(0, RING, 90), CloseVote((5, 3), 40)).view()
    assert (view.result.counts, view.result.chosen) == ((5, 4), DRAW)
    assert (view.totals.keys(), view.result.mean_estimates[RING]) == ({0, HANDS}, 0.65)


def test_a_move_closes_the_vote_and_undo_does_not_score_it_twice():
    box = voted(durian(), Ballot(0, RING, 60))
    box.match.apply(Draw("strawberry1-banana2"))
    totals = box.view().totals
    assert (totals.keys(), box.view().question) == ({0}, None)
    box.match.apply(Undo())
    assert (box.view().is_open, box.view().totals) == (False, totals)


def test_a_vote_goes_on_through_a_correction_and_is_not_scored_by_an_undo():
    box = voted(monkeyland(), Ballot(0, 1, 30))
    box.match.apply(Join("Team Frog"))
    assert (box.view().is_open, len(box.view().ballots)) == (True, 1)
    for _undo in range(2):
        box.match.apply(Undo())
    assert (box.view().question, box.view().totals) == (None, {})


def test_a_question_that_was_passed_over_can_be_asked_after_an_undo():
    box = voted(monkeyland())
    miss(box.match)
    box.match.apply(Undo())
    assert box.accepts(Ballot(0, 0, 30))


def test_there_is_no_vote_while_a_robots_card_is_unknown():
    match = Match(lesson("durian", first=2))
    for card in ("no-bananas", None, "strawberry1-grape2"):
        match.apply(Deal(card))
    match.apply(DrawAndPlace("durian1-banana2", 1))
    assert (match.state.turn, BallotBox(match).view().question) == (0, None)


def test_the_chart_waits_until_the_treats_monkey_is_found():
    match = monkeyland()
    right = MONKEYS.index(f"monkey-{match.state.treat}")
    answers = Ballot(0, right, 20), Ballot(1, right - 1 if right else 1, 30), Ballot(2, right, 100)
    voted(match, *answers)
    miss(match)
    assert not any(chapter.row_heads for chapter in whole_review(match).chapters)
    match.apply(Jump(MONKEYS[right]))
    chart = whole_review(match).chapters[-1]
    assert [[cell and cell.label for cell in row] for row in chart.rows] == [
        [None, "25%", None, None, "100%"],
        [None, "25%", None, None, "25%"],
        [None, "1 of 2", None, None, "1 of 1"],
    ]
    assert "Toucan 1 (100), Tiger 2 (100) and Frog 3 (72)" in chart.remarks[-1]


def test_stored_votes_are_in_the_saved_review_and_not_in_the_story(companion, tmp_path):
    match, journal = durian(), Journal(tmp_path)
    entry = journal.begin(match.header, simulated=True)
    notes = Ballot(1, RING, 60), Ballot(2, RING, 0), CloseVote((1, 2), 70), Ring(0), EndMatch()
    for action in (*(record.action for record in match.records), *notes):
        entry.match.apply(action)
    journal.save(entry)
    journal.close()
    assert companion("review", "--data", tmp_path, "--out", tmp_path / "r.html")[0] == 0
    page = (tmp_path / "r.html").read_text()
    assert all(words in page for words in ("It happened", "Tiger 2", "Show of hands", "0 of 1"))
    story = Narrator(match.header).catch_up(entry.match.records)
    assert len(story) == len(entry.match.records) - 2


def test_no_two_pupils_share_a_nickname():
    assert max(Counter(map(nickname, range(MOST_PUPILS))).values()) == 1
