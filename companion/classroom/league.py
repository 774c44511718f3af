"""A league: the robots in a folder play each other, and the best of them meet in a final."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.art import BADGES
from companion.classroom.cast import Cast
from companion.classroom.experiment import Share, play_trial, workers
from companion.classroom.pupils.robot import Fault
from companion.classroom.robots import is_file
from companion.core.errors import CompanionError
from companion.core.game import Header, shuffled
from companion.core.names import MAX_NAME_LENGTH, tidy_name, without_overrides
from companion.core.roster import Player

MOST_FILES = 200
# A whole class. Each robot has a process, so a larger league plays in groups.
LARGEST_GROUP = 48


class Row(NamedTuple):
    # Named by its file within the folder, or by its kind.
    player: Player
    wins: Share
    mean_score: float
    faults: Sequence[Fault]

    @property
    def built_in(self) -> bool:
        return not is_file(self.player.robot)

    @property
    def label(self) -> str:
        """For the projector."""
        name = self.player.name if self.built_in else self.player.name[: -len(".py")]
        return tidy_name(without_overrides(name))[:MAX_NAME_LENGTH]


class League(NamedTuple):
    # Best first.
    rows: Sequence[Row]
    # Of the files that did not load, and so did not play.
    refusals: Sequence[Fault]

    def place_of(self, row: Row) -> int:
        """Equal shares have the same one."""
        return 1 + sum(other.wins.value > row.wins.value for other in self.rows)

    def finalists(self, seats: int) -> list[Player]:
        """The best pupils' robots, then built-in ones. A fault would show on the big screen."""
        best = sorted((row for row in self.rows if not row.faults), key=lambda row: row.built_in)
        return [
            Player(row.label, badge, row.player.robot)
            for row, badge in zip(best[:seats], BADGES, strict=False)
        ]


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
    """A name from an old zip file may be no UTF-8."""
    names = {path: path.relative_to(folder).as_posix() for path in _files_in(folder)}
    return {
        os.fsencode(name).decode(errors="backslashreplace"): path for path, name in names.items()
    }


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


def play_league(header: Header, entrants: Mapping[str, str], matches: int, mixed: bool) -> League:
    """If `mixed`, the entrants meet each other. If not, each meets the header's other players."""
    players = [Player(name, robot=entrants[name]) for name in shuffled(entrants, str(header.seed))]
    count = ceil(len(players) / LARGEST_GROUP) if mixed else len(players)
    groups = [players[first::count] for first in range(count)]
    with workers(min(count, os.cpu_count() or 1)) as pool:
        parts = pool.map(partial(_play_group, header, matches), groups, chunksize=1)
    rows = [row for part in parts for row in part.rows]
    rows.sort(key=lambda row: (-row.wins.value, row.player.name))
    return League(rows, sorted(fault for part in parts for fault in part.refusals))


def _play_group(header: Header, matches: int, group: Sequence[Player]) -> League:
    wins: dict[Player, float] = defaultdict(float)
    points: dict[Player, int] = defaultdict(int)
    with closing(Cast(hurried=True)) as cast:

        def faults(player: Player) -> list[Fault]:
            told = cast.faults_of(header.game, player)
            return [fault._replace(file=player.name) for fault in told]

        refusals = [fault for player in group for fault in faults(player)]
        ready = [player for player in group if not faults(player)]
        for number in range(matches):
            for table in draw_tables(header, ready, number):
                _number, seating, result = play_trial(replace(header, players=table), cast, number)
                for seat, player in enumerate(seating):
                    wins[table[player]] += result.share_of(seat)
                    points[table[player]] += result.scores[seat]
        rows = [
            Row(each, Share.of(wins[each], matches), points[each] / matches, faults(each))
            for each in ready
        ]
    return League(rows, refusals)


def draw_tables(
    header: Header, group: Iterable[Player], number: int
) -> Iterator[tuple[Player, ...]]:
    """One round, in which each plays once. The header's own players take any seats left over."""
    players, seats = [*group], len(header.players)
    Random(f"{header.seed}/round/{number}").shuffle(players)
    for first in range(0, len(players), seats):
        yield fill_seats(header, players[first : first + seats])


def fill_seats(header: Header, players: Sequence[Player]) -> tuple[Player, ...]:
    return (*players, *header.players[len(players) :])
