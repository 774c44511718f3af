from dataclasses import replace

import pytest

from companion.classroom.printout import save
from companion.classroom.review import longest_run, review_of
from companion.games.durian.review import _ringing
from companion.games.durian.rules.odds import Odds
from companion.simulator.scripts.table import Table
from tests.support.matches import random_match
from tests.support.tables import durian, monkeyland, played

# Bananas: 3 in stock, of which Cy holds 2.
TURNS = """
    tap strawberry1-banana2
    press right
    tap grape1-banana2
    press right
    tap banana1-grape2
    press right
"""


def review(table):
    return table.simulation.session.view.review


def test_there_is_no_review_before_the_check_or_during_the_next_game():
    assert review(played(durian(TURNS))) is None
    assert review(played(durian(TURNS + "press bell\npress ok"))) is None


def test_a_durian_review():
    table = played(durian(TURNS + "press bell"))
    (chapter,) = review(table).chapters
    assert [(c.seat, c.title, bool(c.note)) for c in chapter.columns] == [
        (0, "2 bananas", False),
        (1, "2 bananas", True),
        (2, "2 grapes", False),
    ]
    last = [row[-1].part / row[-1].whole for row in chapter.rows]
    assert last == list(table.summary["checks"][0]["odds"].values())
    # Bo sees 3 bananas, and of 27 unseen cards 11 would add another.
    assert chapter.remarks[1] == (
        "The stock first broke with 2 bananas. It was a tight spot: "
        "Bo's chance of being safe was 11 in 27."
    )
    assert len(chapter.remarks) == 2  # One bell cannot tell who rang.


def test_a_childs_review_of_durian_covers_the_games_so_far():
    first = "tap strawberry1-banana2\npress right\ntap grape1-banana2\npress right\npress bell"
    table = played(durian(first))
    calm, *_others, orders = review(table).chapters[0].highlights
    assert (calm.picture, calm.seats, calm.figure) == ("manager-calm", (0, 2), 1)
    assert (orders.title, orders.seats, orders.figure) == ("Most orders taken", (0, 1), 1)


def test_a_childs_review_of_monkeyland_agrees_with_the_moves():
    match = random_match("monkeyland", 3)
    (chapter,) = review_of(match.header, match.state).chapters
    streak, memory, shown = chapter.highlights
    for seat, name in enumerate(match.header.names):
        own = "".join("-x"[s.leap.hit] for s in match.state.sightings if s.leap.seat == seat)
        assert "x" * (streak.figure + 1) not in own
        assert ("x" * streak.figure in own) == (seat in streak.seats)
        assert (own.count("-") == shown.figure) == (seat in shown.seats)
        praise = f"{name} found a monkey again after {memory.figure} moves."
        assert (praise in chapter.remarks) == (seat in memory.seats)


def test_the_longest_run():
    assert [longest_run(map(int, runs)) for runs in ("", "00", "1101110", "01")] == [0, 0, 3, 1]


def test_a_known_ringer_hears_whether_it_was_a_good_bet():
    table = played(durian("tap strawberry1-banana2\npress right\npress bell\nchoose Cy"))
    assert review(table).chapters[0].remarks[-1] == (
        "Cy rang at 54%: a gamble. It usually pays to wait until you are surer."
    )


@pytest.mark.parametrize(
    ("unsafe", "right", "words"),
    [
        (0, False, "0%: there was enough stock"),
        (1, False, "3%: a long shot, and it missed"),
        (14, True, "48%: a long shot, and it came off"),
        (15, True, "52%: a gamble, and it came off"),
        (25, False, "86%: a gamble."),
        (26, False, "90%: a good bet, but an unlucky one"),
        (29, True, "100%: a good bet, and it came off"),
    ],
)
def test_only_a_chance_that_wins_matches_is_called_a_good_bet(unsafe, right, words):
    assert words in _ringing("Cy", Odds(unsafe, 29), right)


@pytest.mark.parametrize("seed", range(4))
def test_an_unfinished_rounds_review_is_the_same_whatever_the_open_treat_and_the_seating(seed):
    match = random_match("monkeyland", seed)
    states = [state for state, _ in match.steps if state.sightings and state.treat]
    assert states
    for state in states:
        told = list(state.sightings)
        for move in reversed(range(len(told))):
            if told[move].leap.hit:
                break
            told[move] = told[move]._replace(treat="a fruit that nobody has shown")
        other = replace(state, sightings=tuple(told), seating=state.seating[::-1], seed=-1)
        (chapter,) = review_of(match.header, state).chapters
        assert review_of(match.header, other).chapters == (chapter,)
    assert any(cell for row in chapter.rows for cell in row)


def test_the_command_reviews_an_unfinished_round(companion, tmp_path):
    table = played(monkeyland(), Table(data=tmp_path))
    for token in ("token-banana", "token-banana-b"):
        table.tap(token)
        table.enter("monkey-banana")
        liana = table.simulation.session.referee.state.liana_of("monkey-banana")
        table.put("monkey-banana", f"liana-{liana}")
    table.close()
    assert companion("review", "--data", tmp_path, "--out", tmp_path / "review.html")[0] == 0
    page = (tmp_path / "review.html").read_text(encoding="utf-8")
    assert "1 of 1" in page and "banana" not in page


def test_a_monkeyland_review_has_a_good_word_for_everybody():
    table = played(monkeyland())
    for fruit in ("banana", "coconut", "grape", "mango", "orange", "pineapple"):
        for copy in ("", "-b", "-c"):
            table.tap(f"token-{fruit}{copy}")
            table.enter(f"monkey-{fruit}")
            table.put(
                f"monkey-{fruit}",
                f"liana-{table.simulation.session.referee.state.liana_of(f'monkey-{fruit}')}",
            )
    (chapter,) = review(table).chapters
    assert chapter.rows == (((12, 12, "12 of 12"), None, None, None), (None,) * 4)
    assert chapter.remarks == ("Ana found a monkey again after 1 move.", "Bo kept watch.")


def test_the_printable_file_keeps_names_as_text(tmp_path):
    script = durian(TURNS + "press bell").replace("Bo", "<b>Zoë</b>")
    save(review(played(script)), tmp_path / "review.html")
    page = (tmp_path / "review.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Zoë&lt;/b&gt;: 2 bananas (broke the stock)" in page
    assert "<b>" not in page


def test_the_command_finds_the_latest_finished_game(companion, tmp_path):
    out = ("--data", tmp_path, "--out", tmp_path / "review.html")
    assert "nothing to review" in companion("review", *out)[2]
    for steps in (TURNS + "press bell", TURNS):
        played(durian(steps), Table(data=tmp_path)).close()
    assert companion("review", *out)[0] == 0
    assert "Game 1" in (tmp_path / "review.html").read_text(encoding="utf-8")
    assert "nothing to review yet in match 2" in companion("review", 2, *out)[2]


def test_the_picture_and_the_figures_count_the_same_monkeys_shown():
    compared = 0
    for seed in range(20):
        match = random_match("monkeyland", seed)
        (chapter,) = review_of(match.header, match.state).chapters
        for seat, remark in enumerate(chapter.remarks):
            hits = [s.leap.hit for s in match.state.sightings if s.leap.seat == seat]
            assert ("kept watch" in remark) == (not hits)
            if "showing" in remark:
                assert f"showing {hits.count(False)} monkey" in remark
                compared += any(hits)
    assert compared
