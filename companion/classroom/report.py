"""An experiment's results, as CSV tables."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from companion.classroom.experiment import Standings, Trial
from companion.core.errors import CompanionError
from companion.files.spreadsheets import csv_lines, to_csv
from companion.files.text import write_csv, writing

_MATCHES = ("match", "seat", "player", "robot", "score", "win", "length")
_SUMMARY = ("player", "robot", "matches", "win_rate", "low_95", "high_95", "mean_score")
_RECALL = ("player", "robot", "moves_ago", "tries", "hit_rate", "low_95", "high_95")
_PLACES = 4


def write_tables(trials: Iterable[Trial], robots: Sequence[str], folder: Path) -> Standings:
    """Earlier results stay until the last match has been played."""
    standings = Standings(len(robots))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with writing(folder / "matches.csv") as file:
            file.write(codecs.BOM_UTF8 + to_csv(_MATCHES, ()).encode())
            for trial in trials:
                standings.add(trial)
                file.write(csv_lines(_match_rows(trial, robots)).encode())
        for stale in ("recall.csv", "wins.png", "recall.png"):
            (folder / stale).unlink(missing_ok=True)
    except OSError as error:
        raise CompanionError(f"{folder}: cannot take the results: {error.strerror}.") from error
    summary, recall = [], []
    for n, robot in enumerate(robots):
        figures = _rounded(*standings.win_rate(n), standings.mean_score(n))
        summary.append((n + 1, robot, standings.matches, *figures))
        for moves_ago, tries, share in standings.recall(n):
            recall.append((n + 1, robot, moves_ago, tries, *_rounded(*share)))
    write_csv(folder / "summary.csv", to_csv(_SUMMARY, summary))
    if recall:
        write_csv(folder / "recall.csv", to_csv(_RECALL, recall))
    return standings


def _match_rows(trial: Trial, robots: Sequence[str]) -> Iterator[tuple[object, ...]]:
    number, seating, result = trial
    for seat, player in enumerate(seating):
        win = round(result.share_of(seat), _PLACES)
        yield number, seat + 1, player + 1, robots[player], result.scores[seat], win, result.length


def _rounded(*numbers: float) -> list[float]:
    return [round(number, _PLACES) for number in numbers]
