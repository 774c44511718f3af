"""A league: each entrant plays the same seeded matches against the same built-in robots."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from companion.art.colours import SPROUT
from companion.classroom.cast import Cast
from companion.classroom.experiment import Share, Standings, play_trial, workers
from companion.classroom.pupils.robot import Fault
from companion.classroom.robots import is_file
from companion.core.errors import CompanionError
from companion.core.game import Header
from companion.core.words import _
from companion.files.spreadsheets import to_csv
from companion.files.text import write_csv, writing

MOST_FILES = 200


class Row(NamedTuple):
    robot: str
    built_in: bool
    wins: Share
    mean_score: float
    faults: tuple[Fault, ...]
    # If not, chance made all its choices.
    loaded: bool


def _files_in(folder: Path) -> Iterator[Path]:
    """Subfolders too. Hidden files, such as macOS leaves, and Python's own are no robots."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    except OSError as error:
        raise CompanionError(f"{folder}: cannot be read as a folder: {error.strerror}.") from error
    for path in paths:
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _files_in(path)


def _named_files(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in _files_in(folder)}


def misnamed_files(folder: Path) -> list[str]:
    """Such as mine.py.txt, which Notepad makes and Windows shows as mine.py."""
    return [name for name in _named_files(folder) if ".py" in name.casefold() and not is_file(name)]


def robot_files(folder: Path) -> dict[str, str]:
    """By their names within the folder, as two pupils' folders may each hold a mine.py."""
    named = _named_files(folder)
    files = {name: str(path.absolute()) for name, path in named.items() if is_file(name)}
    if not 1 <= len(files) <= MOST_FILES:
        raise CompanionError(
            f"{folder} has {len(files)} files that end in .py. A league takes 1 to {MOST_FILES}."
        )
    return files


def play_league(header: Header, entrants: Mapping[str, str], matches: int) -> Iterator[Row]:
    """Each entrant in turn takes the place of the header's first player."""
    with workers(min(len(entrants), os.cpu_count() or 1)) as pool:
        yield from pool.imap_unordered(partial(_row, header, matches), entrants.items())


def ranked(rows: Iterable[Row]) -> list[tuple[int, Row]]:
    """With each row's place. Equal shares have the same one."""
    table = sorted(rows, key=lambda row: (-row.wins.value, row.robot))
    return [(1 + sum(other.wins.value > row.wins.value for other in table), row) for row in table]


def _row(header: Header, matches: int, entrant: tuple[str, str]) -> Row:
    name, robot = entrant
    first, *opponents = header.players
    header = replace(header, players=(replace(first, robot=robot), *opponents))
    standings = Standings(len(header.players))
    with closing(Cast(hurried=True)) as cast:
        loaded = not cast.load(header)
        for number in range(matches):
            standings.add(play_trial(header, cast, number))
        figures = standings.win_rate(0), standings.mean_score(0)
        faults = tuple(fault._replace(file=name) for fault in cast.faults)
        return Row(name, not is_file(robot), *figures, faults, loaded)


Table = Sequence[tuple[int, Row]]

_COLUMNS = ("place", "robot", "matches", "win_rate", "low_95", "high_95", "mean_score", "fault")
# More rows than this go in two columns, so that a whole class fits the screen.
_ONE_COLUMN = 14
_STYLE = f"""
body {{ font: 2.7vh sans-serif; color: #3A2317; background: #FFF8E7; margin: 2vh 3vw }}
h1 {{ font-size: 1.7em; margin: 0 }}
p {{ margin: .4em 0 .7em }}
main {{ column-gap: 4vw }}
.row {{ display: grid; grid-template-columns: 1.6em 5fr 6fr 2.6em; gap: .6em; align-items: center;
  padding: .2em 0; break-inside: avoid }}
.row > b {{ text-align: right }}
.name {{ overflow: hidden; white-space: nowrap; text-overflow: ellipsis }}
.track {{ position: relative; height: 1.1em; background: #EADFC4 }}
.track > * {{ position: absolute; box-sizing: border-box; print-color-adjust: exact }}
.bar {{ height: 100%; background: {SPROUT} }}
.ours .bar {{ background: #B49B74 }}
.ours .name {{ font-style: italic }}
.interval {{ top: 42%; height: 16%; background: #3A2317 }}
"""


def save_league(table: Table, game: str, matches: int, folder: Path) -> None:
    lines = []
    for place, row in table:
        figures = [round(figure, 4) for figure in (*row.wins, row.mean_score)]
        lines.append((place, row.robot, matches, *figures, " ".join(map(str, row.faults))))
    write_csv(folder / "league.csv", to_csv(_COLUMNS, lines))
    players = ranked(row for _place, row in table if row.loaded)
    with writing(folder / "league.html") as file:
        file.write("\n".join(_page(players, game)).encode())


def _page(table: Table, game: str) -> Iterator[str]:
    title = escape(_("Robot league: {game}").format(game=_(game)))
    yield f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    yield f"<h1>{title}</h1><p>"
    yield escape(_("A bar is the share of matches won. Its dark line is the 95% interval."))
    yield f'<main style="columns: {2 if len(table) > _ONE_COLUMN else 1}">'
    longest = max(row.wins.high for _place, row in table)
    for place, row in table:
        share, low, high = (figure / longest for figure in row.wins)
        kind = "ours" if row.built_in else ""
        name = row.robot if row.built_in else row.robot[: -len(".py")]
        yield (
            f'<div class="row {kind}"><b>{place}</b><bdi class="name">{escape(name)}</bdi>'
            f'<div class="track"><div class="bar" style="width: {share:.1%}"></div>'
            f'<div class="interval" style="left: {low:.1%}; width: {high - low:.1%}"></div></div>'
            f"<b>{row.wins.value:.0%}</b></div>"
        )
    yield "</main>"
