import csv
from collections import Counter

import pytest

from companion.classroom import experiment
from companion.classroom.experiment import Share


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def run(companion, tmp_path, monkeypatch):
    """With no matplotlib, as in a base install."""
    monkeypatch.setattr("companion.cli.classroom.find_spec", lambda name: None)
    return lambda out, *arguments: companion("experiment", *arguments, "--out", tmp_path / out)


@pytest.mark.slow
def test_one_seed_gives_the_same_tables_on_any_number_of_cores(run, tmp_path, monkeypatch):
    arguments = ("durian", "--matches", 24, "--robots", "Beginner, odds:0.5,never")
    assert "For charts too, run: " in run("alone", *arguments)[2]
    run("other-seed", *arguments, "--seed", 1)
    monkeypatch.setattr(experiment, "_BATCH", 5)
    run("pooled", *arguments)
    alone, pooled, other = (
        rows(tmp_path / n / "matches.csv") for n in ("alone", "pooled", "other-seed")
    )
    assert alone == pooled != other
    seatings = [tuple(row["player"] for row in alone[n : n + 3]) for n in range(0, 72, 3)]
    assert Counter(seating[0] for seating in seatings) == {"1": 8, "2": 8, "3": 8}
    assert len(set(seatings)) == 6  # Every order, so no robot keeps its neighbours.
    summary = rows(tmp_path / "alone/summary.csv")
    assert sum(float(row["win_rate"]) for row in summary) == pytest.approx(1, abs=1e-3)


@pytest.mark.slow
def test_a_better_memory_wins_and_is_charted(companion, tmp_path):
    assert companion("experiment", "monkeyland", "--matches", 60, "--out", tmp_path)[0] == 0
    forgetful, _, perfect = rows(tmp_path / "summary.csv")
    assert float(forgetful["high_95"]) < float(perfect["low_95"])
    assert {r["hit_rate"] for r in rows(tmp_path / "recall.csv") if r["robot"] == "perfect"} == {
        "1.0"
    }
    assert {path.name for path in tmp_path.glob("*.png")} == {"wins.png", "recall.png"}


def test_an_interrupted_experiment_leaves_the_last_one_whole(run, tmp_path, monkeypatch):
    def interrupt(header, random, cast):
        raise KeyboardInterrupt

    run("out", "durian", "--matches", 2, "--robots", "odds,odds")
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    monkeypatch.setattr(experiment, "play_out", interrupt)
    assert "Stopped" in run("out", "durian", "--matches", 2)[2]
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_wilsons_interval():
    assert Share.of(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["durian", "--robots", "odds,shrap"], "Did you mean 'sharp'?"),
        (["durian", "--robots", "odds"], "2 to 7 players, not 1"),
        (["durian", "--robots", "odds,odds:nan"], "a number from 0 to 1"),
        (["durian", "--matches", "0"], "from 1 to 1,000,000"),
        (["monkeyland", "--rules", "boxed"], "no option 'rules'"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, tmp_path, arguments, complaint):
    status, _, error = run("out", *arguments)
    assert (status, (tmp_path / "out").exists()) == (2, False)
    assert complaint in error
