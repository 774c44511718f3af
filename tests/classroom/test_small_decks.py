"""No deck makes an experiment run for ever."""

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "robots", "complaint"),
    [("banana1-grape2,10", 7, "at least 14 cards"), ("do-nothing,10", 2, "no winner")],
)
def test_an_experiment_that_cannot_end_is_refused(companion, tmp_path, deck, robots, complaint):
    (tmp_path / "deck.csv").write_text(deck)
    table = ("--deck", tmp_path / "deck.csv", "--robots", ",".join(["odds"] * robots))
    status, _, error = companion("experiment", "durian", *table, "--matches", 1, "--out", tmp_path)
    assert (status, complaint in error) == (2, True)
