"""What a game's robots must do, and finding one."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from companion.classroom.pupils.contract import PUPILS
from companion.classroom.pupils.robot import PupilRobot
from companion.core.clock import SECOND
from companion.core.errors import CompanionError, one_of
from companion.core.game import Game
from companion.core.offers import Offer
from companion.core.options import Options
from companion.core.registry import Part
from companion.files.text import read_text


class Robot(Protocol):
    """A dataclass with one number, which `NAME:NUMBER` sets."""

    def choose(self, view: Any, seat: int, offers: Sequence[Offer], random: Random) -> Offer: ...


class RobotKind(NamedTuple):
    title: str
    robot: Robot


class Announcement(NamedTuple):
    """What a robot says before its move, and how long people get to follow it."""

    # `{name}` is the robot. For a gesture, it asks somebody to move the real piece.
    text: str = ""
    delay: int = 2 * SECOND


class Recall(NamedTuple):
    """A try at finding something that had last been seen so many moves ago."""

    seat: int
    moves_ago: int
    hit: bool


@dataclass(frozen=True)
class Robots:
    """A game's robots. Each function is given the game's own state or view."""

    # Weakest first.
    kinds: Mapping[str, RobotKind]
    # From the state to what a robot in that seat may know.
    view: Callable[[Any, int], Any]
    announce: Callable[[Any, Offer], Announcement]
    # For an experiment's tables.
    length: Callable[[Any], int]
    recalls: Callable[[Any], Iterable[Recall]] = lambda state: ()
    # For experiments only, and no fun to play against.
    controls: Mapping[str, Robot] = field(default_factory=dict)
    # For a match with nobody there to move pieces.
    options: Options = field(default_factory=dict)


ROBOTS = Part[Robots]("robots")


def kinds_of(game: Game) -> tuple[str, ...]:
    """Weakest first. Empty for a game with no robots."""
    return tuple(ROBOTS[game].kinds) if game in ROBOTS else ()


def fit_to_seats(game: Game, robots: Sequence[str], people: int = 0) -> tuple[str, ...]:
    """As many of those as have a seat. If they are too few, the weakest kind fills in."""
    weakest = next(iter(ROBOTS[game].kinds))
    least, most = game.player_counts[0] - people, game.player_counts[-1] - people
    return (*robots[:most], *[weakest] * (least - len(robots)))


def one_of_each_kind(game: Game) -> tuple[str, ...]:
    return fit_to_seats(game, kinds_of(game))


@lru_cache(maxsize=64)
def find_robot(game: Game, name: str) -> Robot:
    robots = ROBOTS[game]
    known = {**{name: kind.robot for name, kind in robots.kinds.items()}, **robots.controls}
    kind, colon, setting = name.partition(":")
    robot = known[one_of(kind.strip(), known, f"{game.name} robot")]
    if not colon:
        return robot
    try:
        if 0 <= (number := float(setting)) <= 1:
            return cast(Callable[[float], Robot], type(robot))(number)
    except ValueError:
        pass
    raise CompanionError(f"After '{kind}:' comes a number from 0 to 1, not '{setting[:20]}'.")


def is_file(robot: str) -> bool:
    """A pupil's robot is named by its file."""
    return robot.casefold().endswith(".py")


def robot_label(robot: str) -> str:
    return Path(robot).name if is_file(robot) else robot


def check_takes_files(game: Game) -> None:
    if game not in PUPILS:
        robots = "only its built-in" if game in ROBOTS else "no"
        raise CompanionError(f"{game.title} has {robots} robots.")


def robot_names(game: Game, listed: str, people: int = 0) -> tuple[str, ...]:
    """From a list typed with commas. A file that does not load is refused."""
    names = tuple(name.strip() for name in listed.split(",") if name.strip())
    if len(names) > (seats := game.player_counts[-1] - people):
        raise CompanionError(f"There are seats for {seats} robots, not {len(names)}.")
    robots = tuple(_checked(game, name) for name in names)
    # A pupil's robot that is named alone plays the weakest of ours.
    return fit_to_seats(game, robots, people) if any(map(is_file, robots)) else robots


def _checked(game: Game, name: str) -> str:
    if not is_file(name):
        try:
            find_robot(game, name.casefold())
        except CompanionError as error:
            if os.path.exists(name) or os.path.exists(f"{name}.py"):  # noqa: PTH110  It never raises.
                raise CompanionError(f"{error} Name your own by its file: mine.py.") from None
            raise
        return name.casefold()
    check_takes_files(game)
    read_text(path := Path(name).expanduser())
    with closing(PupilRobot(game, path.absolute(), may_print=False, hurried=False)) as robot:
        if robot.faults:
            raise CompanionError(str(robot.faults[0]))
    return str(path.absolute())
