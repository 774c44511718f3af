"""A league: each entrant plays the same seeded matches against the same built-in robots."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.classroom.cast import Cast
from companion.classroom.experiment import Share, Standings, play_trial, workers
from companion.classroom.pupils.robot import Fault
from companion.classroom.robots import is_file, robot_label
from companion.core.errors import CompanionError
from companion.core.game import Header

MOST_FILES = 200


class Row(NamedTuple):
    robot: str
    built_in: bool
    wins: Share
    mean_score: float
    faults: tuple[Fault, ...]


def _visible(folder: Path) -> list[Path]:
    """Hidden files, such as those that macOS leaves on a memory stick, are no robots."""
    try:
        return [path for path in folder.iterdir() if not path.name.startswith((".", "_"))]
    except OSError as error:
        raise CompanionError(f"{folder}: cannot be read as a folder: {error.strerror}.") from error


def misnamed_files(folder: Path) -> list[str]:
    """Such as mine.py.txt, which Notepad makes and Windows shows as mine.py."""
    names = (path.name for path in _visible(folder))
    return sorted(name for name in names if ".py" in name.casefold() and not is_file(name))


def robot_files(folder: Path) -> list[str]:
    paths = _visible(folder)
    files = sorted(str(path.absolute()) for path in paths if is_file(path.name) and path.is_file())
    if not 1 <= len(files) <= MOST_FILES:
        raise CompanionError(
            f"{folder} has {len(files)} files that end in .py. A league takes 1 to {MOST_FILES}."
        )
    return files


def play_league(header: Header, entrants: Sequence[str], matches: int) -> Iterator[Row]:
    """Each entrant in turn takes the place of the header's first player."""
    with workers(min(len(entrants), os.cpu_count() or 1)) as pool:
        yield from pool.imap_unordered(partial(_row, header, matches), entrants)


def ranked(rows: Iterable[Row]) -> list[tuple[int, Row]]:
    """With each row's place. Equal shares have the same one."""
    table = sorted(rows, key=lambda row: (-row.wins.value, row.robot))
    return [(1 + sum(other.wins.value > row.wins.value for other in table), row) for row in table]


def _row(header: Header, matches: int, entrant: str) -> Row:
    first, *opponents = header.players
    header = replace(header, players=(replace(first, robot=entrant), *opponents))
    standings = Standings(len(header.players))
    with closing(Cast(hurried=True)) as cast:
        for number in range(matches):
            standings.add(play_trial(header, cast, number))
        figures = standings.win_rate(0), standings.mean_score(0)
        return Row(robot_label(entrant), not is_file(entrant), *figures, tuple(cast.faults))
