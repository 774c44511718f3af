"""The robots by name. A name may end in `:NUMBER`, for its threshold or its retention."""

from functools import lru_cache

from companion.classroom.durian_robots import Beginner, Reckoner, Sharp
from companion.classroom.memory import Rememberer
from companion.core.errors import CompanionError, one_of
from companion.core.words import _
from companion.games import GAMES

Robot = Beginner | Reckoner | Rememberer

# Each game's, weakest first.
ROBOTS: dict[str, dict[str, Robot]] = {
    "monkeyland": {
        "forgetful": Rememberer(0.6),
        "fair": Rememberer(0.9),
        "perfect": Rememberer(1),
    },
    "durian": {"beginner": Beginner(), "odds": Reckoner(), "sharp": Sharp()},
}
# A control for experiments, and no fun to play against.
_CONTROLS: dict[str, dict[str, Robot]] = {"durian": {"never": Reckoner(threshold=1)}}
TITLES = {
    "forgetful": _("Forgetful"),
    "fair": _("Fair memory"),
    "perfect": _("Perfect memory"),
    "beginner": _("Beginner"),
    "odds": _("Knows the odds"),
    "sharp": _("Sharp"),
}


@lru_cache(maxsize=64)
def find_robot(game: str, name: str) -> Robot:
    known = ROBOTS[game] | _CONTROLS.get(game, {})
    kind, colon, setting = name.partition(":")
    robot = known[one_of(kind.strip(), known, f"{game} robot")]
    if not colon:
        return robot
    try:
        if 0 <= (number := float(setting)) <= 1:
            return type(robot)(number)
    except ValueError:
        pass
    raise CompanionError(f"After '{kind}:' comes a number from 0 to 1, not '{setting[:20]}'.")


def robot_names(game: str, listed: str, people: int = 0) -> tuple[str, ...]:
    """From a list typed with commas, checked."""
    names = tuple(name.strip().casefold() for name in listed.split(",") if name.strip())
    if len(names) > (seats := GAMES[game].player_counts[-1] - people):
        raise CompanionError(f"There are seats for {seats} robots, not {len(names)}.")
    for name in names:
        find_robot(game, name)
    return names
