from companion.classroom.printout import save
from companion.simulator.table import Table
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


def test_a_known_ringer_hears_whether_it_was_a_good_bet():
    table = played(durian("tap strawberry1-banana2\npress right\npress bell\nchoose Cy"))
    assert (
        review(table).chapters[0].remarks[-1] == "Cy rang at 54%: a good bet, but an unlucky one."
    )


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
    assert "no finished game" in companion("review", *out)[2]
    for steps in (TURNS + "press bell", TURNS):
        played(durian(steps), Table(data=tmp_path)).close()
    assert companion("review", *out)[0] == 0
    assert "Game 1" in (tmp_path / "review.html").read_text(encoding="utf-8")
    assert "no finished game to review in match 2" in companion("review", 2, *out)[2]
