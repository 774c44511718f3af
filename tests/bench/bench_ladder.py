"""How hard each level of the adventure is, for robots that play it alone."""

from itertools import pairwise
from statistics import median

from companion.classroom.cast import Cast
from companion.classroom.experiment import Share, play_trial
from companion.core.roster import Player
from companion.core.setup import make_header
from companion.games.monkeyland import GAME
from companion.games.monkeyland.rules.adventure import LEVELS
from tests.bench.figures import Figure

SEED = 2
ROBOTS = ("fair:0", "forgetful", "fair", "perfect")
TARGETS = {
    (1, "fair:0"): {"at_most": 40},
    (1, "forgetful"): {"at_least": 80},
    (12, "fair"): {"at_most": 20},
    (12, "perfect"): {"at_least": 95},
}


def results(level, robot, rounds):
    players, options = [Player("Ana", robot=robot)], {"adventure": str(level)}
    header = make_header(GAME, players, options, seed=SEED)
    return [play_trial(header, Cast(), number).result for number in range(rounds)]


def measure(rounds=1_000):
    played = {(n, robot): results(n, robot, rounds) for robot in ROBOTS for n in LEVELS}
    wins = {
        key: Share.of(sum(bool(result.winners) for result in each), rounds)
        for key, each in played.items()
    }
    for (level, robot), share in wins.items():
        if robot in ("forgetful", "fair") or (level, robot) in TARGETS:
            label = f"`{robot}` wins level {level}"
            yield Figure(label, 100 * share.value, "%", **TARGETS.get((level, robot), {}))
    easier = sum(
        wins[later, robot].low > wins[level, robot].high
        for robot in ROBOTS
        for level, later in pairwise(LEVELS)
    )
    yield Figure("Levels that any of the robots finds easier than the last", easier, at_most=0)
    for level in (1, 2, 3):
        moves = median(result.length for result in played[level, "forgetful"])
        yield Figure(f"Moves that `forgetful` takes in level {level}, median", moves, at_most=30)
